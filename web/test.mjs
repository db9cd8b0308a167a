// Drives the built folder in headless Chromium, served from a sub-path. `.ci/web` runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
const [WALL, PATH] = [0x2b3247, 0xffd12e];
const SCENE = "assets/lessons/greedy-trap.gridwalk";

const server = createServer((request, response) => {
  const name = request.url.match(/^\/some\/class\/([\w.-]*)$/)?.[1];
  try {
    const body = readFileSync(`${process.env.DIST ?? "dist"}/${name === "" ? "index.html" : name}`);
    response.writeHead(200, { "content-type": TYPES[extname(name || ".html") || ".html"] }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const address = `http://127.0.0.1:${server.address().port}/some/class/`;
const link = `${address}#v1.${deflateSync(readFileSync(SCENE)).toString("base64url")}`;
after(() => server.close());

// An emulated scale does not reach the canvas's own pixels, so each test starts a browser at its real one.
async function open(context, url, { scale = 1, prepare = () => {}, ...options } = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${scale}`],
  });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1024, height: 640 }, deviceScaleFactor: scale, ...options });
  page.setDefaultTimeout(60_000);
  await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

const status = (page, text) => page.waitForFunction((text) => document.getElementById("status").textContent.includes(text), text);

/** Waits until the pixels of one colour pass a test, and returns how many there are and their bounds. */
async function pixels(page, color, passes) {
  for (let tries = 0; tries < 60; tries++) {
    const { data, width } = PNG.sync.read(await page.screenshot());
    const found = { count: 0, left: width, right: 0 };
    for (let place = 0; place < data.length / 4; place++) {
      if (data.readUIntBE(4 * place, 3) !== color) continue;
      [found.count, found.left, found.right] = [found.count + 1, Math.min(found.left, place % width), Math.max(found.right, place % width)];
    }
    if (passes(found)) return found;
    await page.waitForTimeout(500);
  }
  assert.fail(`the picture never had the expected #${color.toString(16)}`);
}

test("a link's search gives the native program's counters, and downloads", async (context) => {
  const native = JSON.parse(execFileSync(process.env.GRIDWALK, ["solve", SCENE, "--output", "json"]));
  const page = await open(context, link);
  await status(page, "Greedy: Ready");
  await page.keyboard.press("1");
  await page.keyboard.press("o");
  await page.keyboard.press("o");
  await page.keyboard.press("Space");
  await status(page, `Greedy: Cost ${native.cost}, Path length ${native.steps}, Visited: ${native.visited}`);
  await pixels(page, PATH, ({ count }) => count > 3_000);

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.match(readFileSync(await download.path(), "utf8"), /title = "Greedy in a trap"/);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
  await chooser.setFiles("tests/cases/no-goal.txt");
  await status(page, "No goal");
});

test("touch draws and pinches at double scale, and the work survives a reload and a link", async (context) => {
  const page = await open(context, address, { hasTouch: true, scale: 2, viewport: { width: 400, height: 700 } });
  await status(page, "Ready");
  const before = await pixels(page, WALL, ({ count }) => count > 100_000);
  assert.equal(await page.evaluate(() => document.getElementById("gridwalk").width), 800);
  assert.ok(before.left > 0 && before.right < 799, "the whole map is in view");
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await page.waitForTimeout(400);
  };
  await touch("touchStart", [170, 305]);
  await touch("touchMove", [250, 345]);
  await touch("touchEnd");
  const drawn = await pixels(page, WALL, ({ count }) => count > before.count + 3_000);
  await page.waitForFunction(() => document.title.includes("•") && Object.keys(localStorage).some((key) => key.endsWith(".json")));

  await touch("touchStart", [100, 320], [300, 320]);
  await touch("touchMove", [130, 320], [270, 320]);
  await touch("touchEnd");
  await pixels(page, WALL, ({ left, right }) => right - left < 0.8 * (before.right - before.left));

  await page.reload();
  await pixels(page, WALL, ({ count }) => Math.abs(count - drawn.count) < 500);
  await page.goto(link);
  await status(page, "Greedy: Ready");
  await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"is_set_aside":true')));
});

test("without WebGL2 the page says so", async (context) => {
  const page = await open(context, address, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await page.getByText("needs WebGL2").waitFor();
});

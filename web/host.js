// What the program needs from its page. `src/app/platform/browser.rs` is the other side.
globalThis.gridwalkHost = (() => {
  const PREFIX = "gridwalk/";
  const MAX_FILE_BYTES = 256 << 20;
  const element = (id) => document.getElementById(id);
  const attempt = (action, otherwise) => { try { return action(); } catch { return otherwise; } };
  let hasStopped = false;

  // Files and links that wait to be opened. The window sleeps until there is input, so nudge it.
  const arrivals = [];
  const arrive = (name, bytes) => {
    arrivals.push({ name, bytes });
    element("gridwalk")?.dispatchEvent(new PointerEvent("pointerover", { pointerType: "mouse" }));
  };
  const arriveFile = async (file) => {
    if (file?.size > MAX_FILE_BYTES) alert(`${file.name} is larger than the limit of 256 MB.`);
    else if (file) arrive(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  // A link leaves the address bar once it is read, so that a reload keeps the work done since.
  const arriveLink = () => {
    if (!location.hash.startsWith("#v")) return;
    arrive("This link", new TextEncoder().encode(location.href));
    history.replaceState(null, "", location.pathname + location.search);
  };
  arriveLink();
  addEventListener("hashchange", arriveLink);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => { event.preventDefault(); arriveFile(event.dataTransfer.files[0]); });

  // The browser keeps the keys for the clipboard, reloading, its address bar, tabs and tools.
  addEventListener("keydown", (event) => {
    const isOurs = event.ctrlKey || event.metaKey ? /^[aegkopsyz=+-]$/i.test(event.key) : /^(F[1-5]|Tab|Backspace|\/|')$/.test(event.key);
    if (isOurs && !hasStopped) event.preventDefault();
  }, true);
  for (const kind of ["contextmenu", "wheel"]) addEventListener(kind, (event) => hasStopped || event.preventDefault(), { passive: false });

  // Web Locks tell which drafts other tabs have open. Only secure pages have them.
  const releases = new Map();
  let heldElsewhere = new Set();
  const ownLock = `tab-${Math.random()}`;
  navigator.locks?.request(ownLock, () => new Promise(() => { refreshLocks(); setInterval(refreshLocks, 500); }));
  async function refreshLocks() {
    const { held } = await navigator.locks.query();
    const ownId = held.find((lock) => lock.name === ownLock).clientId;
    heldElsewhere = new Set(held.filter((lock) => lock.clientId !== ownId).map((lock) => lock.name));
  }

  return {
    read: (name) => attempt(() => localStorage.getItem(PREFIX + name), null),
    write: (name, text) => attempt(() => (localStorage.setItem(PREFIX + name, text), true), false),
    remove: (name) => attempt(() => localStorage.removeItem(PREFIX + name)),
    names: () => attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)),
    claim(name) {
      if (heldElsewhere.has(name) || releases.has(name)) return false;
      const held = new Promise((release) => releases.set(name, release));
      navigator.locks?.request(name, () => held);
      return true;
    },
    release(name) {
      releases.get(name)?.();
      releases.delete(name);
    },
    address: () => location.href,
    download(name, bytes) {
      const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    },
    pickFile() {
      const input = Object.assign(document.createElement("input"), { type: "file", onchange: () => arriveFile(input.files[0]) });
      input.click();
    },
    nextName: () => arrivals[0]?.name,
    takeBytes: () => arrivals.shift().bytes,
    // The status line is repeated outside the canvas, for screen readers.
    announce(title, status) {
      if (hasStopped) return;
      element("cover").hidden = true;
      if (document.title !== title) document.title = title;
      if (element("status").textContent !== status) element("status").textContent = status;
    },
    stop(message) {
      if (hasStopped) return;
      hasStopped = true;
      element("cover").hidden = false;
      element("message").textContent = message;
      document.querySelector("progress").hidden = true;
    },
    fail(message) {
      console.error(message);
      gridwalkHost.stop(`gridwalk has stopped. Reload the page to get your work back. ${message}`);
    },
  };
})();

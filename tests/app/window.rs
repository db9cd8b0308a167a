//! The real program in a real window, under Xvfb. It needs `Xvfb`, `xdotool`, ImageMagick's `import`
//! and a Vulkan driver.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use gridwalk::picture::{Color, Theme};
use image::RgbImage;
use tempfile::TempDir;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    display: String,
    folder: TempDir,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .spawn()
            .map(Running)
            .unwrap();
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), folder: tempfile::tempdir().unwrap(), _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", self.folder.path())
            .current_dir(&self.folder);
        command
    }

    fn launch(&self, arguments: &[&str]) -> Running {
        let program = self.command(env!("CARGO_BIN_EXE_gridwalk")).args(arguments).spawn().map(Running).unwrap();
        self.wait_for("the window", |screen| count(screen, Theme::Light.palette().accent) > 500);
        self.xdotool("search --onlyvisible --name gridwalk windowmove 0 0 windowfocus");
        program
    }

    fn xdotool(&self, arguments: &str) {
        assert!(self.command("xdotool").args(arguments.split(' ')).status().unwrap().success(), "{arguments}");
    }

    fn wait_for(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(90) {
            let shot = self.command("import").args(["-window", "root", "bmp3:-"]).output().unwrap().stdout;
            if let Some(screen) = Some(image::load_from_memory(&shot).unwrap().into_rgb8()).filter(&test) {
                return screen;
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        panic!("never saw {what}");
    }
}

fn count(screen: &RgbImage, color: Color) -> usize {
    screen.pixels().filter(|pixel| pixel.0 == color.0).count()
}

/// Where a map that has walls all round it lies on the screen.
struct Board {
    corner: [u32; 2],
    cell: u32,
}

impl Board {
    fn find(desktop: &Desktop, columns: u32) -> Self {
        let wall = Theme::Light.palette().wall;
        let screen = desktop.wait_for("the map", |screen| count(screen, wall) > 50_000);
        let walls = || {
            screen
                .enumerate_pixels()
                .filter(|&(x, y, pixel)| pixel.0 == wall.0 && (251..1000).contains(&x) && (45..640).contains(&y))
        };
        let ((left, top, _), right) = (walls().next().unwrap(), walls().map(|(x, ..)| x).max().unwrap());
        Self { corner: [left, top], cell: (right + 1 - left) / columns }
    }

    fn pixel(&self, [x, y]: [u32; 2], eighths: u32) -> [u32; 2] {
        [
            self.corner[0] + x * self.cell + self.cell * eighths / 8,
            self.corner[1] + y * self.cell + self.cell * eighths / 8,
        ]
    }

    fn move_to(&self, cell: [u32; 2]) -> String {
        format!("mousemove {} {}", self.pixel(cell, 4)[0], self.pixel(cell, 4)[1])
    }

    /// Whether a cell has a colour, so many eighths of the way from its top left to its bottom right.
    fn has(&self, screen: &RgbImage, cell: [u32; 2], eighths: u32, color: Color) -> bool {
        let [x, y] = self.pixel(cell, eighths);
        screen.get_pixel(x, y).0.iter().zip(color.0).all(|(seen, wanted)| seen.abs_diff(wanted) <= 2)
    }
}

#[test]
#[ignore = "needs a display"]
fn draw_place_run_crash_recover_save_and_play() {
    let (desktop, palette) = (Desktop::new(), Theme::Light.palette());
    let room = ["#########\n", &"#.......#\n".repeat(5), "#########\n"].concat();
    std::fs::write(desktop.folder.path().join("room.txt"), room).unwrap();
    let converted =
        desktop.command(env!("CARGO_BIN_EXE_gridwalk")).args(["convert", "room.txt", "room.gridwalk"]).status();
    assert!(converted.unwrap().success());

    let program = desktop.launch(&["room.gridwalk", "--algorithm", "bfs"]);
    let board = Board::find(&desktop, 9);
    desktop.xdotool(&format!("{} mousedown 1 {} mouseup 1", board.move_to([4, 1]), board.move_to([4, 4])));
    desktop.xdotool(&format!(
        "{} click 3 {} click 3 mousemove 5 715 key space",
        board.move_to([1, 1]),
        board.move_to([7, 1])
    ));
    let is_drawn = |screen: &RgbImage| {
        (1..5).all(|y| board.has(screen, [4, y], 4, palette.wall))
            && board.has(screen, [1, 1], 2, palette.start)
            && board.has(screen, [7, 1], 2, palette.goal)
    };
    desktop.wait_for("the path round the new wall", |screen| {
        is_drawn(screen)
            && board.has(screen, [4, 5], 4, palette.path)
            && board.has(screen, [2, 2], 1, palette.visited[0])
    });

    let has_draft = || {
        desktop.folder.path().join("gridwalk").read_dir().unwrap().any(|entry| {
            std::fs::read_to_string(entry.unwrap().path()).is_ok_and(|text| text.contains("goal = [7, 1]"))
        })
    };
    desktop.wait_for("the draft", |_| has_draft());
    drop(program);
    let _program = desktop.launch(&[]);
    desktop.wait_for("the recovered work", is_drawn);
    desktop.xdotool("key ctrl+s");
    desktop.wait_for("the saved file", |_| {
        std::fs::read_to_string(desktop.folder.path().join("room.gridwalk")).unwrap().contains("#...#...#")
    });

    desktop.xdotool("key --delay 400 4 m Down Down Down Down Right Right Right Right Up Up Up Up Right Right Right");
    desktop.wait_for("the finishing card's stars", |screen| {
        count(screen, palette.path.mix(palette.series[1], 0.35)) > 200
    });
}

#[test]
#[ignore = "needs a display"]
fn with_no_gpu_it_says_what_to_install() {
    let desktop = Desktop::new();
    let output = desktop
        .command(env!("CARGO_BIN_EXE_gridwalk"))
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && errors.contains("mesa-vulkan-drivers") && !errors.contains("panicked"),
        "{errors}"
    );
}

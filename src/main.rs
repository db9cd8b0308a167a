//! The `gridwalk` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    gridwalk::cli::run(open_window)
}

#[cfg(feature = "app")]
use gridwalk::app::run as open_window;

#[cfg(not(feature = "app"))]
fn open_window(_: gridwalk::cli::Opening) -> anyhow::Result<()> {
    anyhow::bail!("this gridwalk was built without its window: use a subcommand (see --help), or build it with the app feature")
}

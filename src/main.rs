//! The `gridwalk` program.

use std::process::ExitCode;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> ExitCode {
    gridwalk::cli::run(open_window)
}

/// A browser has no command line.
#[cfg(target_arch = "wasm32")]
fn main() -> ExitCode {
    open_window(Default::default()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(feature = "app")]
use gridwalk::app::run as open_window;

#[cfg(not(feature = "app"))]
fn open_window(_: gridwalk::cli::Opening) -> anyhow::Result<()> {
    anyhow::bail!(
        "this gridwalk was built without its window: use a subcommand (see --help), or build it with the app feature"
    )
}

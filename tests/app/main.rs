//! The app's real plugins and panels, on a manual clock and with no GPU. `window` uses a real one.

mod explore;
mod files;
mod harness;
mod lessons;
mod play;
mod shake;
mod units;
#[cfg(target_os = "linux")]
mod window;

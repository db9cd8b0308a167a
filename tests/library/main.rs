//! The library, tested against independent answers.

mod crowd;
mod editing;
mod formats;
mod grading;
mod mazes;
#[cfg(feature = "files")]
mod pictures;
mod queries;
mod reference;
mod scenarios;
mod search;
mod teaching;
#[cfg(feature = "files")]
mod tiled;

use gridwalk::{
    Level,
    scene::{self, ReadOptions},
};
use proptest::test_runner::{Config, RngSeed};

/// Every property test runs the same cases every time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn level(text: &str) -> Level {
    scene::read(text.as_bytes(), &ReadOptions::default()).unwrap().scene.level
}

//! Times gridwalk beside its peers in one run, and prints how many times faster it is.
//!
//! `cargo bench --no-default-features --bench peers [-- WORD]` runs the rows whose name holds WORD.
//! The rows for the timing set need the corpus folder in `GRIDWALK_CORPUS`.

mod crowd;
mod peer;
mod search;

use std::time::{Duration, Instant};

fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).find(|argument| !argument.starts_with('-')).is_none_or(|word| name.contains(&word))
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (began.elapsed(), result)
}

/// Each side's best time in so many rounds. They take turns, so a busy machine slows both alike.
fn best_of(rounds: usize, mut round: impl FnMut() -> [Duration; 2]) -> [Duration; 2] {
    (0..rounds).map(|_| round()).fold([Duration::MAX; 2], |best, times| [best[0].min(times[0]), best[1].min(times[1])])
}

fn main() {
    search::timing_set();
    search::other_maps();
    crowd::against_dodgy();
}

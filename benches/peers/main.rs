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

/// The best of three runs, and what the last one returned.
fn best_of_three<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let runs = [(); 3].map(|()| {
        let began = Instant::now();
        let result = std::hint::black_box(work());
        (began.elapsed(), result)
    });
    runs.into_iter().reduce(|(best, _), (time, result)| (best.min(time), result)).expect("there are three")
}

fn main() {
    search::timing_set();
    search::other_maps();
    crowd::against_dodgy();
}

//! The rival. It takes wrong turns as a person does, at a pace that a person can beat.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::walker::Walker;
use crate::grid::{Direction, Grid, Movement, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Off,
    #[default]
    Easy,
    Medium,
    Hard,
}

pub struct Rival {
    pub walker: Walker,
    /// Its whole walk, the next step last.
    steps: Vec<Direction>,
    speed: f32,
    /// When it reaches the goal.
    pub seconds: f32,
}

impl Rival {
    /// `par` is the seconds that a flawless run takes, with any allowance for fog.
    pub(super) fn new(grid: &Grid, best: &[Pos], par: f32, difficulty: Difficulty) -> Option<Self> {
        let (strays, seconds) = match difficulty {
            Difficulty::Off => return None,
            Difficulty::Easy => (0.5, 4.0 * par + 7.0),
            Difficulty::Medium => (0.3, 2.6 * par + 4.0),
            Difficulty::Hard => (0.1, 1.7 * par + 2.0),
        };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(best.len() as u64);
        let mut is_trodden = vec![false; grid.size().area()];
        for &pos in best {
            is_trodden[grid.size().offset(pos)] = true;
        }
        let mut walk = Vec::new();
        for &pos in best {
            let mut detour = vec![pos];
            // Open ground is all junctions, so it strays less there.
            let chance =
                if grid.steps_from(pos, Movement::EIGHT).any(Direction::is_diagonal) { strays / 8.0 } else { strays };
            for _ in 0..if pos != best[best.len() - 1] && random.random_bool(chance) { 6 } else { 0 } {
                let end = detour[detour.len() - 1];
                let fresh: Vec<Pos> = grid
                    .steps_from(end, Movement::FOUR)
                    .map(|way| end.step(way))
                    .filter(|&next| !is_trodden[grid.size().offset(next)])
                    .collect();
                detour.extend(fresh.choose(&mut random).inspect(|&&next| is_trodden[grid.size().offset(next)] = true));
            }
            walk.extend(detour.iter().chain(detour.iter().rev().skip(1)));
        }
        let length: f32 = walk[1..].iter().map(|&pos| f32::from(grid.get(pos).drag())).sum();
        let steps = walk.windows(2).rev().filter_map(|pair| Direction::between(pair[0], pair[1])).collect();
        Some(Self { walker: Walker::at(best[0]), steps, speed: length / seconds, seconds })
    }

    pub(super) fn advance(&mut self, grid: &Grid, seconds: f32) {
        self.walker.walk(grid, self.speed * seconds, |_, _| self.steps.pop());
    }
}

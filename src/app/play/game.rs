//! One walk through one maze.

use super::{Difficulty, rival::Rival, walker::Walker};
use crate::{
    grid::{Cell, Direction, Grid, Level, Movement, Pos, cells_on_line},
    picture::{Color, Palette},
    search::DistanceField,
};

/// Cells a second on plain ground.
const SPEED: f32 = 9.0;
/// How far the player sees in fog, in cells.
const SIGHT: i32 = 6;
pub const HINT_PENALTY: f32 = 3.0;
const HINT_SECONDS: f32 = 3.0;
const HINT_STEPS: usize = 14;

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Unseen,
    Remembered,
    InView,
}

pub struct Game {
    pub level: Level,
    pub goal: Pos,
    pub player: Walker,
    pub rival: Option<Rival>,
    /// The clock, which starts with the first step and includes the hints' penalties.
    pub seconds: f32,
    pub hints: u32,
    pub best_steps: usize,
    pub best_seconds: f32,
    /// The way from the start to the player, without the detours that it came back from.
    pub trail: Vec<Pos>,
    /// Names the maze in the table of records.
    pub fingerprint: String,
    to_goal: DistanceField,
    /// The turn that the player has asked for and not made yet.
    wish: Option<Direction>,
    hint_left: f32,
    is_trodden: Vec<bool>,
    /// Empty if there is no fog.
    sight: Vec<Sight>,
}

impl Game {
    /// `None` unless the level has a start and another cell as its goal, with a way between them.
    pub(super) fn new(level: Level, has_fog: bool, rival: Difficulty) -> Option<Self> {
        let (start, goal) = level.ends().filter(|(start, goal)| start != goal)?;
        let size = level.grid.size();
        let as_walked = Grid::from_fn(size, |pos| match level.grid.get(pos) {
            Cell::WALL => Cell::WALL,
            ground => Cell::ground_capped(ground.drag()),
        });
        let to_goal = DistanceField::toward(&as_walked, &[goal], Movement::FOUR).ok()?;
        let best_seconds = to_goal.cost(start)? as f32 / SPEED;
        let best: Vec<Pos> = std::iter::successors(Some(start), |&pos| to_goal.next(pos)).collect();

        let mut game = Self {
            goal,
            player: Walker::at(start),
            rival: Rival::new(&level.grid, &best, best_seconds * if has_fog { 1.5 } else { 1.0 }, rival),
            seconds: 0.0,
            hints: 0,
            best_steps: best.len() - 1,
            best_seconds,
            trail: Vec::new(),
            fingerprint: fingerprint(&level, has_fog),
            to_goal,
            wish: None,
            hint_left: 0.0,
            is_trodden: vec![false; size.area()],
            sight: vec![Sight::Unseen; if has_fog { size.area() } else { 0 }],
            level,
        };
        game.enter(start);
        Some(game)
    }

    pub fn has_fog(&self) -> bool {
        !self.sight.is_empty()
    }

    pub fn is_won(&self) -> bool {
        self.player.cell == self.goal
    }

    pub fn is_running(&self) -> bool {
        (self.seconds > 0.0 || self.player.is_moving()) && !self.is_won()
    }

    pub(super) fn steer(&mut self, direction: Direction) {
        let is_reversal = self.player.is_moving() && direction == self.player.facing.opposite();
        if is_reversal && self.player.cell.step(self.player.facing) != self.goal {
            self.player.turn_back();
        }
        self.wish = Some(direction).filter(|_| !is_reversal);
    }

    pub(super) fn ask_for_hint(&mut self) {
        if self.hint_left == 0.0 && !self.is_won() {
            (self.hint_left, self.hints, self.seconds) = (HINT_SECONDS, self.hints + 1, self.seconds + HINT_PENALTY);
            if let Some(rival) = &mut self.rival {
                rival.advance(&self.level.grid, HINT_PENALTY);
            }
        }
    }

    /// The next few cells of the best way from here, while a hint is showing.
    pub fn hint(&self) -> Vec<Pos> {
        let shown = if self.hint_left > 0.0 && !self.is_won() { HINT_STEPS } else { 0 };
        std::iter::successors(Some(self.player.cell), |&pos| self.to_goal.next(pos)).take(shown).collect()
    }

    pub(super) fn advance(&mut self, seconds: f32, held: Option<Direction>) {
        if self.is_won() {
            return;
        }
        let (grid, mut entered) = (self.level.grid.clone(), Vec::new());
        let unused = self.player.walk(&grid, SPEED * seconds, |walker, has_just_arrived| {
            entered.extend(has_just_arrived.then_some(walker.cell));
            let is_open = |way: &Direction| grid.is_open(walker.cell.step(*way));
            let mut onward =
                Direction::STRAIGHT.into_iter().filter(|way| is_open(way) && *way != walker.facing.opposite());
            // In a corridor there is nothing to decide, so the player runs on, round corners too.
            let only_way = onward.next().filter(|_| has_just_arrived && onward.next().is_none());
            let asked = self.wish.take_if(|wish| is_open(wish) || only_way.is_none()).filter(is_open);
            let held = held.filter(|way| is_open(way) && !(has_just_arrived && *way == walker.facing.opposite()));
            asked.or(only_way).or(held).filter(|_| walker.cell != self.goal)
        });
        for pos in entered {
            self.enter(pos);
        }
        if self.is_running() || self.is_won() || self.player.steps > 0 {
            self.seconds += seconds - if self.is_won() { unused / SPEED } else { 0.0 };
            self.hint_left = (self.hint_left - seconds).max(0.0);
            if let Some(rival) = &mut self.rival {
                rival.advance(&grid, seconds);
            }
        }
    }

    fn enter(&mut self, pos: Pos) {
        let grid = &self.level.grid;
        if std::mem::replace(&mut self.is_trodden[grid.size().offset(pos)], true) {
            self.trail.truncate(self.trail.iter().rposition(|&earlier| earlier == pos).unwrap_or(usize::MAX));
        }
        self.trail.push(pos);
        let around = |reach| {
            pos.ahead(Direction::UpLeft, reach)
                .box_to(pos.ahead(Direction::DownRight, reach))
                .filter(|&cell| grid.size().contains(cell))
        };
        for cell in around(SIGHT + 3).filter(|_| !self.sight.is_empty()).collect::<Vec<_>>() {
            let sight = &mut self.sight[grid.size().offset(cell)];
            *sight = if *sight == Sight::Unseen { Sight::Unseen } else { Sight::Remembered };
        }
        // Seeing a cell shows the walls and openings round it too.
        let in_line = around(SIGHT).filter(|&cell| {
            cell.distance(pos) <= SIGHT.into() && cells_on_line(pos, cell).all(|between| grid.is_open(between))
        });
        for cell in in_line
            .flat_map(|cell| cell.step(Direction::UpLeft).box_to(cell.step(Direction::DownRight)))
            .filter(|&cell| grid.size().contains(cell))
        {
            if let Some(sight) = self.sight.get_mut(grid.size().offset(cell)) {
                *sight = Sight::InView;
            }
        }
    }

    /// A cell's colour under the player's tracks and the fog.
    pub fn veil(&self, pos: Pos, color: Color, palette: &Palette) -> Color {
        let place = self.level.grid.size().offset(pos);
        let color = if self.is_trodden[place] { color.mix(palette.visited[0], 0.45) } else { color };

        match self.sight.get(place).filter(|_| !self.is_won()) {
            Some(Sight::Unseen) => palette.fog,
            Some(Sight::Remembered) => color.mix(palette.fog, 0.45),
            Some(Sight::InView) | None => color,
        }
    }
}

/// FNV-1a, which unlike the standard hashers gives the same number in every release.
fn fingerprint(level: &Level, has_fog: bool) -> String {
    let cells = level.grid.size().positions().map(|pos| level.grid.get(pos).cost().map_or(-1, i32::from));
    let rest = level.markers().flat_map(|(_, pos)| [pos.x, pos.y]).chain([level.grid.size().width(), has_fog.into()]);
    let hash = cells
        .chain(rest)
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, value| (hash ^ value as u64).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

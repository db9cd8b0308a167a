//! Grading a student's answer: a character map with the path drawn in arrows.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use super::{
    ReadError,
    characters::{self, cell_of, marker_of},
    decode,
    spelling::ARROWS,
    text::{lines, unfenced},
};
use crate::{
    grid::{Direction, Level, Marker, Movement, Pos},
    search::{DistanceField, Path, cost_text},
};

/// What an answer is worth.
#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    /// No path costs less; or there is no path, and none is drawn.
    Shortest,
    /// A valid path that is this many steps too long.
    TooLong(usize),
    /// A valid path that costs this much too much, where steps differ in cost.
    TooDear(f64),
    /// The arrows fail at this cell.
    Broken(Pos),
    /// The answer is not drawn on the maze that was set.
    MapAltered(String),
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shortest => f.write_str("shortest"),
            Self::TooLong(steps) => write!(f, "valid but {steps} steps too long"),
            Self::TooDear(cost) => write!(f, "valid but costs {} too much", cost_text(*cost)),
            Self::Broken(pos) => write!(f, "broken at {pos}"),
            Self::MapAltered(how) => write!(f, "map altered: {how}"),
        }
    }
}

/// An answer's grade, and its path as far as it could be followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    /// What it is worth.
    pub grade: Grade,
    /// The cells from the start on.
    pub walk: Vec<Pos>,
}

/// Judges answers to one maze. Any of several shortest paths is right.
pub struct Grader {
    level: Level,
    start: Pos,
    goal: Pos,
    movement: Movement,
    to_goal: DistanceField,
    best: Option<Path>,
}

fn arrow_of(character: char) -> Option<Direction> {
    let other_spellings = || "↑↓←→".chars().position(|arrow| arrow == character).or((character == 'V').then_some(1));
    ARROWS.iter().position(|&arrow| arrow == character).or_else(other_spellings).map(|place| Direction::ALL[place])
}

impl Grader {
    /// A grader for a maze that has both of its markers.
    pub fn new(level: Level, movement: Movement) -> Result<Self, ReadError> {
        let (start, goal) = level.ends().ok_or_else(|| ReadError::invalid("the maze needs a start and a goal"))?;
        let to_goal = DistanceField::toward(&level.grid, &[goal], movement)?;
        let walk = || std::iter::successors(Some(start), |&pos| to_goal.next(pos)).collect();
        let best = to_goal.cost(start).map(|_| Path::of_steps(&*level.grid, walk()));
        Ok(Self { level, start, goal, movement, to_goal, best })
    }

    /// A grader for the maze under an answer's arrows, or `None` if these bytes are no answer.
    pub fn for_answer(answer: &[u8]) -> Option<Self> {
        let text = decode(answer);
        let arrows = || text.chars().filter_map(arrow_of);
        arrows().next()?;
        let movement = if arrows().any(Direction::is_diagonal) { Movement::EIGHT } else { Movement::FOUR };
        let (level, _) = characters::read(&text.replace(|found| arrow_of(found).is_some(), ".")).ok()?;
        Self::new(level, movement).ok()
    }

    /// The maze.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The movement rule that answers are held to.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// A shortest path, if there is any path.
    pub fn best(&self) -> Option<&Path> {
        self.best.as_ref()
    }

    /// Whether there is exactly one shortest path.
    pub fn is_unique(&self) -> bool {
        let Some(best) = &self.best else { return false };
        let place_on_best: HashMap<Pos, usize> = best.points().iter().copied().zip(0..).collect();
        // Look for a way that leaves the best path and rejoins it further on, wasting nothing.
        let mut seen = HashSet::new();
        best.points().windows(2).enumerate().all(|(place, pair)| {
            let mut detour: Vec<Pos> = self.cheapest_steps(pair[0]).filter(|&next| next != pair[1]).collect();
            while let Some(pos) = detour.pop() {
                match place_on_best.get(&pos) {
                    Some(&rejoined) if rejoined > place => return false,
                    None if seen.insert(pos) => detour.extend(self.cheapest_steps(pos)),
                    _ => {}
                }
            }
            true
        })
    }

    /// The neighbours through which a cheapest path from `pos` can go.
    fn cheapest_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let steps = self.level.grid.steps_from(pos, self.movement);
        steps.filter(move |&way| self.to_goal.is_downhill(&self.level.grid, pos, way)).map(move |way| pos.step(way))
    }

    /// Judges the bytes of one answer.
    pub fn mark(&self, answer: &[u8]) -> Marking {
        let mut arrows = match self.arrows(&decode(answer)) {
            Ok(arrows) => arrows,
            Err(how) => return Marking { grade: Grade::MapAltered(how), walk: Vec::new() },
        };
        let is_blank = arrows.is_empty();
        let walk = self.follow(&mut arrows);
        let end = walk[walk.len() - 1];
        let stray = arrows.into_keys().min_by_key(|pos| (pos.y, pos.x));
        let grade = match (&self.best, stray) {
            (None, _) if is_blank => Grade::Shortest,
            (Some(best), None) if end == self.goal => {
                let own = Path::of_steps(&*self.level.grid, walk.clone());
                if own.cost() <= best.cost() {
                    Grade::Shortest
                } else if self.level.grid.is_weighted() || self.movement.has_diagonals() {
                    Grade::TooDear(own.cost() - best.cost())
                } else {
                    Grade::TooLong(own.steps() - best.steps())
                }
            }
            (_, Some(stray)) if end == self.goal => Grade::Broken(stray),
            _ => Grade::Broken(end),
        };
        Marking { grade, walk }
    }

    /// The answer's arrows, or how it differs from the maze apart from them.
    fn arrows(&self, text: &str) -> Result<HashMap<Pos, Direction>, String> {
        // The maze says how wide a row is, so spaces beyond that are only padding.
        let width = self.level.grid.size().width() as usize;
        let unpadded = lines(unfenced(text)).map(|line| match line.text.char_indices().nth(width) {
            Some((end, _)) if line.text[end..].trim().is_empty() => &line.text[..end],
            _ => line.text,
        });
        let text = unpadded.collect::<Vec<_>>().join("\n");
        let (size, rows) = characters::rows(&text).map_err(|error| error.to_string())?;
        if size != self.level.grid.size() {
            return Err(format!("it is {size}, not {}", self.level.grid.size()));
        }
        let mut arrows = HashMap::new();
        for (pos, character) in size.positions().zip(rows.iter().flat_map(|row| row.text.chars())) {
            let marker = self.level.marker_at(pos);
            let is_unchanged = match marker {
                Some(_) => marker_of(character) == marker,
                None => marker_of(character).is_none() && cell_of(character) == Some(self.level.grid.get(pos)),
            };
            if !is_unchanged {
                // Some solvers draw their first arrow over the start.
                let arrow = arrow_of(character).filter(|_| marker != Some(Marker::Goal));
                arrows.insert(pos, arrow.ok_or_else(|| format!("cell {pos} differs"))?);
            }
        }
        Ok(arrows)
    }

    /// Walks from the start for as long as the arrows allow, and removes those it uses.
    fn follow(&self, arrows: &mut HashMap<Pos, Direction>) -> Vec<Pos> {
        let steps_from = |pos| self.level.grid.steps_from(pos, self.movement);
        if !arrows.contains_key(&self.start) {
            // The path begins at the neighbour to which no other arrow leads.
            let is_led_to =
                |pos: Pos| Direction::ALL.iter().any(|way| arrows.get(&pos.step(way.opposite())) == Some(way));
            let first = steps_from(self.start).filter_map(|way| {
                let next = self.start.step(way);
                let is_goal = next == self.goal;
                (is_goal || arrows.contains_key(&next)).then(|| ((is_led_to(next), is_goal), way))
            });
            let first = first.min_by_key(|&(rank, _)| rank).map(|(_, way)| (self.start, way));
            arrows.extend(first.filter(|_| self.start != self.goal));
        }
        let onward = |&pos: &Pos| {
            let way = arrows.remove(&pos)?;
            steps_from(pos).any(|legal| legal == way).then(|| pos.step(way))
        };
        std::iter::successors(Some(self.start), onward).collect()
    }
}

//! Our own format: a whole scene as versioned TOML.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::{
    ReadError, Scene, Setup,
    characters::{self, character_of},
    text::{lines, measure},
};
use crate::{
    crowd::Plan,
    grid::{Cell, Grid, Level, Pos},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    gridwalk: u32,
    map: Map,
    #[serde(default)]
    setup: Setup,
    #[serde(default, skip_serializing_if = "Plan::is_empty")]
    crowd: Plan,
}

/// The cells are a character map or, if some cost has no digit, numbers with `#` for a wall.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Map {
    start: Option<Pos>,
    goal: Option<Pos>,
    cells: Option<String>,
    costs: Option<String>,
}

/// The version that a text declares, if it is one of our files. Nothing else in it need be valid,
/// so that a newer file is refused for being newer.
pub(super) fn version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Header {
        gridwalk: u32,
    }
    let before_tables = lines(text).take(200).take_while(|line| !line.text.starts_with('['));
    let mut candidates = before_tables.filter(|line| line.text.trim_start().starts_with("gridwalk"));
    candidates.find_map(|line| toml::from_str::<Header>(line.text).ok()).map(|header| header.gridwalk)
}

pub(super) fn read(text: &str) -> Result<Scene, ReadError> {
    match version(text) {
        Some(VERSION) => {}
        Some(other) => {
            return Err(ReadError::Invalid(format!(
                "this file is in format version {other}, and this gridwalk reads version {VERSION}: update gridwalk to open it"
            )));
        }
        None => {
            return Err(ReadError::Invalid(format!("a .gridwalk file begins with the line 'gridwalk = {VERSION}'")));
        }
    }
    let File { map, setup, crowd, .. } = toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        ReadError::Invalid(format!("line {}, column {column}: {}", before.matches('\n').count() + 1, error.message()))
    })?;
    let level = match (&map.cells, &map.costs) {
        (Some(cells), None) => characters::read(cells).map(|(level, _)| level),
        (None, Some(costs)) => read_costs(costs).map(Level::from),
        _ => Err(ReadError::invalid("give either cells or costs")),
    };
    let level = level.map_err(|error| ReadError::Invalid(format!("in [map]: {error}")))?;
    let level = Level { start: map.start.or(level.start), goal: map.goal.or(level.goal), ..level };
    for (_, pos) in level.markers() {
        level.grid.check(pos)?;
    }
    check(&setup).map_err(|problem| ReadError::Invalid(format!("in [setup]: {problem}")))?;
    crowd.check(level.grid.size()).map_err(|problem| ReadError::Invalid(format!("in [crowd]: {problem}")))?;
    Ok(Scene { level, crowd, setup })
}

fn check(setup: &Setup) -> Result<(), String> {
    if setup.speed.is_nan() || setup.speed < 1.0 {
        return Err("speed must be at least 1".into());
    } else if !Setup::RACERS.contains(&setup.racers.len()) {
        return Err(format!("a race has {} to {} racers", Setup::RACERS.start(), Setup::RACERS.end()));
    } else if setup.challenge.is_some_and(|challenge| !(0.0..1e6).contains(&challenge.seconds)) {
        return Err("a challenge's seconds must be from 0 to a million".into());
    }
    setup.racers.iter().chain([&setup.search]).try_for_each(|search| search.check().map_err(|error| error.to_string()))
}

fn read_costs(text: &str) -> Result<Grid, ReadError> {
    let rows = lines(text).filter(|line| !line.is_blank());
    let size = measure(rows.clone(), |row| row.text.split_ascii_whitespace().count())?;
    let mut cells = Vec::with_capacity(size.area());
    for field in rows.flat_map(|row| row.text.split_ascii_whitespace().map(move |field| row.part(field))) {
        let ground = || Cell::ground(field.text.parse().ok()?).ok();
        let cell = if field.text == "#" { Some(Cell::WALL) } else { ground() };
        cells.push(cell.ok_or_else(|| field.error(format_args!("{} is neither # nor a cost", field.quoted())))?);
    }
    Ok(Grid::from_fn(size, |pos| cells[size.offset(pos)]))
}

fn write_costs(grid: &Grid) -> String {
    let mut text = String::new();
    for pos in grid.size().positions() {
        match grid.get(pos).cost() {
            Some(cost) => _ = write!(text, "{cost}"),
            None => text.push('#'),
        }
        text.push(if pos.x == grid.size().width() - 1 { '\n' } else { ' ' });
    }
    text
}

pub(super) fn write(Scene { level, crowd, setup }: &Scene) -> String {
    let grid = &level.grid;
    let has_digits = grid.cheapest() >= 1 && grid.dearest() <= 9;
    let map = Map {
        start: level.start,
        goal: level.goal,
        cells: has_digits
            .then(|| characters::write(grid.size(), |pos| character_of(grid.get(pos), '#').unwrap_or('.'))),
        costs: (!has_digits).then(|| write_costs(grid)),
    };
    let file = File { gridwalk: VERSION, map, setup: setup.clone(), crowd: crowd.clone() };
    toml::to_string(&file).expect("a scene holds nothing that TOML cannot")
}

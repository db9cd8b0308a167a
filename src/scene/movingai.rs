//! The `.map` and `.scen` files of the Moving AI benchmarks
//! (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{
    ReadError, Spelling, characters,
    text::{Line, decode, lines, measure},
};
use crate::grid::{Cell, Grid, Level, Pos, Size};

fn keyword<'a>(line: &Line<'a>, name: &str) -> Option<Line<'a>> {
    let mut words = line.text.split_whitespace();
    words.next().filter(|first| first.eq_ignore_ascii_case(name))?;
    Some(line.part(words.next().unwrap_or(line.text)))
}

fn number<T: FromStr>(field: Line) -> Result<T, ReadError> {
    field.text.parse().map_err(|_| field.error(format_args!("{} is not the number that belongs here", field.quoted())))
}

pub(super) fn is_map(text: &str) -> bool {
    let header = || lines(text).filter(|line| !line.is_blank()).take(3);
    ["type", "height"].iter().all(|name| header().any(|line| keyword(&line, name).is_some()))
}

pub(super) fn read(text: &str) -> Result<(Level, Spelling), ReadError> {
    let filled = lines(text).filter(|line| !line.is_blank());
    let header = |name: &str| {
        let value = filled.clone().take(4).find_map(|line| keyword(&line, name));
        value.ok_or_else(|| ReadError::Invalid(format!("the header has no '{name}' line")))
    };
    let claimed = Size::new(number(header("width")?)?, number(header("height")?)?)?;
    header("map")?;
    let rows = filled.skip(4).map(|line| line.part(line.text.trim_end()));
    let size = measure(rows.clone(), |row| row.text.chars().count())?;
    if size != claimed {
        return Err(ReadError::Invalid(format!("the header says {claimed}, but the rows make {size}")));
    }
    let mut cells = Vec::with_capacity(size.area());
    for row in rows.clone() {
        for (offset, character) in row.text.char_indices() {
            cells.push(match character.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Cell::OPEN,
                '@' | 'O' | 'T' | 'W' => Cell::WALL,
                _ => {
                    let stray = row.part(&row.text[offset..offset + character.len_utf8()]);
                    return Err(
                        stray.error(format_args!("{} is not one of . G S (open) or @ O T W (wall)", stray.quoted()))
                    );
                }
            });
        }
    }
    let level = Level::from(Grid::from_fn(size, |pos| cells[size.offset(pos)]));
    let spelling = Spelling::new(rows.map(|row| row.text.to_owned()).collect(), None, &level);
    Ok((level, spelling))
}

pub(super) fn write(grid: &Grid) -> String {
    let size = grid.size();
    let rows = characters::write(size, |pos| if grid.is_open(pos) { '.' } else { '@' });
    format!("type octile\nheight {}\nwidth {}\nmap\n{rows}", size.height(), size.width())
}

/// A `.scen` file: queries on one map, with their published answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The map's file, as the scenario names it.
    pub map: String,
    /// The map's size, as the scenario gives it.
    pub size: Size,
    /// The queries, in order.
    pub queries: Vec<ScenarioQuery>,
}

/// One row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScenarioQuery {
    /// Where the path begins.
    pub start: Pos,
    /// Where it ends.
    pub goal: Pos,
    /// Its published length: 8-way, with no corner cut.
    pub length: f64,
}

impl ScenarioQuery {
    /// Whether a cost agrees with the published length, which some files round to two decimals.
    pub fn matches(&self, cost: Option<f64>) -> bool {
        cost.is_some_and(|cost| (cost - self.length).abs() <= 0.01)
    }
}

impl Scenario {
    /// Reads a scenario file's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes);
        let mut scenario: Option<Self> = None;
        for line in lines(&text).filter(|line| !line.is_blank() && keyword(line, "version").is_none()) {
            // The map's name may hold spaces, so count the other fields from the end.
            let fields: Vec<_> = line.text.split_whitespace().take(64).map(|field| line.part(field)).collect();
            let [_bucket, name @ .., width, height, x, y, goal_x, goal_y, length] = &fields[..] else {
                return Err(
                    line.error("a scenario row has 9 fields: bucket, map, width, height, x, y, goal x, goal y, length")
                );
            };
            let map = name.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
            let size = Size::new(number(*width)?, number(*height)?).map_err(|error| width.error(error))?;
            let [start, goal] = [(x, y), (goal_x, goal_y)].map(|(x, y)| {
                let pos = Pos::new(number(*x)?, number(*y)?);
                if size.contains(pos) { Ok(pos) } else { Err(x.error(format_args!("{pos} is outside the {size} map"))) }
            });
            let scenario = scenario.get_or_insert_with(|| Self { map: map.clone(), size, queries: Vec::new() });
            if scenario.map != map {
                return Err(line.error("this row names another map than the first: a scenario is for one map"));
            }
            scenario.queries.push(ScenarioQuery { start: start?, goal: goal?, length: number(*length)? });
        }
        scenario.ok_or_else(|| ReadError::invalid("the scenario has no queries"))
    }

    /// Where the map is: at the path named, from the scenario's folder, or else right beside it.
    pub fn map_path(&self, scenario_path: &Path) -> PathBuf {
        let named = scenario_path.with_file_name(&self.map);
        let file_name = self.map.rsplit(['/', '\\']).next().unwrap_or_default();
        if named.is_file() { named } else { scenario_path.with_file_name(file_name) }
    }
}

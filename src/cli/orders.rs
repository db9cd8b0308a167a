//! The orders file of `gridwalk simulate`: a table with a row for each unit.

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::{
    crowd::{Order, Plan, PlannedUnit, Profile, middle_of},
    grid::{Grid, Pos},
    scene::decode,
};

const COLUMNS: [&str; 6] = ["x", "y", "goalx", "goaly", "radius", "speed"];

/// "Goal X", "goal_x" and "goal-x" are one name.
fn column_named(name: &str) -> Option<usize> {
    let letters = name.to_lowercase().replace(|found: char| !found.is_alphanumeric(), "");
    COLUMNS.iter().position(|&column| column == letters.trim_start_matches("start"))
}

pub(super) fn read(bytes: &[u8], grid: &Grid) -> Result<Vec<PlannedUnit>> {
    let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    // The header is the first row that names the columns, and it shows the separator.
    let header = text.lines().zip(1..).find_map(|(line, number)| {
        let names_them = |&separator: &char| line.split(separator).filter_map(column_named).count() >= 2;
        Some((number, [',', ';', '\t', '|', ' '].into_iter().find(names_them)?))
    });
    let (header_line, separator) = header.context("no row names the columns: begin with x,y,goal_x,goal_y")?;
    // The CSV reader miscounts lines after empty ones, so leave none empty.
    let body = text.splitn(header_line, '\n').last().unwrap_or_default().replace('\n', " \n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(body.as_bytes());
    let mut places = [None; 6];
    for (place, name) in reader.headers()?.iter().enumerate() {
        match column_named(name) {
            Some(column) => ensure!(
                places[column].replace(place).is_none(),
                "line {header_line}: the column {name:?} is there twice"
            ),
            None if !name.is_empty() => super::note(format_args!("ignoring the column {name:?}")),
            None => {}
        }
    }
    ensure!(
        places[..4].iter().all(Option::is_some),
        "line {header_line}: the columns x, y, goal_x and goal_y are all needed"
    );

    let width = reader.headers()?.len();
    let mut units = Vec::new();
    for record in reader.records() {
        let record = record?;
        let line = header_line as u64 - 1 + record.position().map_or(0, csv::Position::line);
        if record.iter().all(str::is_empty) {
            continue;
        }
        ensure!(record.iter().skip(width).all(str::is_empty), "line {line} has more fields than the header");
        ensure!(units.len() < Plan::MAX_UNITS, "there are more than {} units", Plan::MAX_UNITS);
        let fields = places.map(|place| record.get(place?).filter(|field| !field.is_empty()));
        units.push(unit(fields, grid).with_context(|| format!("line {line}"))?);
    }
    Ok(units)
}

fn unit([x, y, goal_x, goal_y, radius, speed]: [Option<&str>; 6], grid: &Grid) -> Result<PlannedUnit> {
    let number = |field: &str| field.replace(',', ".").parse::<f64>().map_err(|_| anyhow!("{field:?} is not a number"));
    let whole = |field: Option<&str>| match field.map(number).transpose()? {
        Some(value) if value.fract() == 0.0 => Ok(value as i32),
        Some(value) => bail!("{value} is not a whole cell"),
        None => bail!("x, y, goal_x and goal_y each need a value"),
    };
    let start = middle_of(grid.check(Pos::new(whole(x)?, whole(y)?))?);
    let goal = middle_of(grid.check(Pos::new(whole(goal_x)?, whole(goal_y)?))?);
    let usual = Profile::default();
    let profile = Profile {
        radius: radius.map_or(Ok(usual.radius), number)?,
        speed: speed.map_or(Ok(usual.speed), number)?,
        ..usual
    };
    profile.check().map_err(anyhow::Error::msg)?;
    Ok(PlannedUnit { x: start.x, y: start.y, profile, order: Order::to(goal) })
}

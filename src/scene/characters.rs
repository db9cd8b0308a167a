//! Character maps: one character a cell.

use super::{
    ReadError, Spelling,
    text::{Line, lines, measure},
};
use crate::grid::{Cell, Grid, Level, Marker, Pos, Size};

#[inline]
pub(super) fn cell_of(character: char) -> Option<Cell> {
    const CELLS: [Option<Cell>; 128] = {
        let mut cells = [None; 128];
        let mut code = 0;
        while code < 128 {
            cells[code as usize] = match code {
                b'#' | b'=' => Some(Cell::WALL),
                b'.' | b' ' | b'S' | b's' | b'G' | b'g' | b'E' | b'e' => Some(Cell::OPEN),
                b'1'..=b'9' => Some(Cell::ground_capped((code - b'0') as u16)),
                _ => None,
            };
            code += 1;
        }
        cells
    };
    *CELLS.get(character as usize)?
}

#[inline]
pub(super) fn marker_of(character: char) -> Option<Marker> {
    match character {
        'S' | 's' => Some(Marker::Start),
        'G' | 'g' | 'E' | 'e' => Some(Marker::Goal),
        _ => None,
    }
}

/// The character for a cell, unless its cost has no digit.
#[inline]
pub(super) fn character_of(cell: Cell, wall: char) -> Option<char> {
    match cell.cost() {
        None => Some(wall),
        Some(1) => Some('.'),
        Some(cost) => char::from_digit(cost.into(), 10).filter(|&digit| digit != '0'),
    }
}

/// The first character that has no place in a character map.
pub(super) fn first_stray(text: &str) -> Option<Line<'_>> {
    lines(text).find_map(|line| {
        let (offset, stray) = line.text.trim_end().char_indices().find(|&(_, found)| cell_of(found).is_none())?;
        Some(line.part(&line.text[offset..offset + stray.len_utf8()]))
    })
}

/// The rows of a map. Trailing spaces are cells if all rows then have the same width.
pub(super) fn rows(text: &str) -> Result<(Size, Vec<Line<'_>>), ReadError> {
    let width = |line: Line| line.text.chars().count();
    let with_spaces =
        lines(text).map(|line| line.part(line.text.trim_end_matches(|c: char| c.is_whitespace() && c != ' ')));
    let mut widths = with_spaces.clone().filter(|line| !line.is_blank()).map(width);
    let common_width = widths.next().filter(|&first| widths.all(|other| other == first));
    let rows = with_spaces.filter_map(|line| match common_width {
        Some(common) => (width(line) == common).then_some(line),
        None => (!line.is_blank()).then(|| line.part(line.text.trim_end())),
    });
    Ok((measure(rows.clone(), width)?, rows.collect()))
}

pub(super) fn read(text: &str) -> Result<(Level, Spelling), ReadError> {
    if let Some(stray) = first_stray(text) {
        return Err(stray.error(format_args!(
            "{} is not a map character: use # or = for a wall, . or a space for open ground, S, G, or a cost from 1 to 9",
            stray.quoted()
        )));
    }
    let (size, rows) = rows(text)?;
    let character = |pos: Pos| char::from(rows[pos.y as usize].text.as_bytes()[pos.x as usize]);
    let mut level = Level::from(Grid::from_fn(size, |pos| cell_of(character(pos)).unwrap_or(Cell::WALL)));
    let letters = (0..).zip(&rows).flat_map(|(y, row)| {
        let columns = (0..).zip(row.text.bytes()).filter(|(_, byte)| byte.is_ascii_alphabetic());
        columns.map(move |(x, _)| Pos::new(x, y))
    });
    for (pos, marker) in letters.filter_map(|pos| Some((pos, marker_of(character(pos))?))) {
        if let Some(first) = level.marker_mut(marker).replace(pos) {
            let [first, second] = [first, pos].map(|pos| {
                let row = rows[pos.y as usize];
                row.part(&row.text[pos.x as usize..]).place()
            });
            return Err(ReadError::Invalid(format!("there are two {marker}s, at {first} and at {second}: keep one")));
        }
    }
    let spelling = Spelling::new(rows.iter().map(|row| row.text.to_owned()).collect(), None, &level);
    Ok((level, spelling))
}

/// A row of text for each row of the map.
pub(super) fn write(size: Size, character: impl Fn(Pos) -> char) -> String {
    let mut text = String::with_capacity(size.area() + size.height() as usize);
    for y in 0..size.height() {
        text.extend((0..size.width()).map(|x| character(Pos::new(x, y))));
        text.push('\n');
    }
    text
}

//! Printing a map in its own characters, with a path drawn in arrows.

use super::characters::{self, character_of};
use crate::{
    grid::{Direction, Level, Marker, Pos},
    search::Path,
};

/// In the order of [`Direction::ALL`].
pub(super) const ARROWS: [char; 8] = ['^', 'v', '<', '>', '↖', '↗', '↙', '↘'];

/// A map's rows as its file spelled them.
#[derive(Clone, Debug)]
pub struct Spelling {
    rows: Vec<String>,
    /// Without one, each character is a cell.
    separator: Option<char>,
    /// The markers that the rows themselves show.
    markers: Vec<(Marker, Pos)>,
}

impl Spelling {
    pub(super) fn new(rows: Vec<String>, separator: Option<char>, level: &Level) -> Self {
        Self { rows, separator, markers: level.markers().collect() }
    }

    /// For a map that did not come from text. `*` is a cost that has no digit.
    pub fn plain(level: &Level) -> Self {
        let character = |pos| level.marker_at(pos).map(Marker::letter).or(character_of(level.grid.get(pos), '#'));
        let text = characters::write(level.grid.size(), |pos| character(pos).unwrap_or('*'));
        Self::new(text.lines().map(str::to_owned).collect(), None, level)
    }

    /// The rows, unchanged.
    pub fn text(&self) -> String {
        self.rows.join("\n") + "\n"
    }

    /// The rows with the level's markers, and in each cell between them the way the path leaves it.
    pub fn with_path(&self, level: &Level, path: &Path) -> String {
        let mut changes = vec![Vec::new(); self.rows.len()];
        let mut change = |pos: Pos, character: char| changes[pos.y as usize].push((pos.x as usize, character));
        let is_unmoved =
            |marker: &(Marker, Pos)| self.markers.contains(marker) && level.marker(marker.0) == Some(marker.1);
        self.markers.iter().filter(|marker| !is_unmoved(marker)).for_each(|&(_, old)| change(old, '.'));
        for (pos, next) in path.cells().zip(path.cells().skip(1)).filter(|&(pos, _)| level.marker_at(pos).is_none()) {
            if let Some(direction) = Direction::between(pos, next) {
                change(pos, ARROWS[direction as usize]);
            }
        }
        level.markers().filter(|marker| !is_unmoved(marker)).for_each(|(marker, pos)| change(pos, marker.letter()));

        let mut text = String::new();
        let mut replacements = vec![None; level.grid.size().width() as usize];
        for (row, changes) in self.rows.iter().zip(changes) {
            for (x, character) in changes {
                replacements[x] = Some(character);
            }
            match self.separator {
                None => text.extend(row.chars().zip(&mut replacements).map(|(own, new)| new.take().unwrap_or(own))),
                Some(separator) => {
                    for (field, new) in row.split(separator).zip(&mut replacements) {
                        match new.take() {
                            Some(character) => text.push(character),
                            None => text.push_str(field),
                        }
                        text.push(separator);
                    }
                    text.pop();
                }
            }
            text.push('\n');
        }
        text
    }
}

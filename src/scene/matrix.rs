//! Number matrices, as spreadsheets save them, programs print them and people type them.

use std::{borrow::Cow, fmt::Write};

use strum::{Display, EnumString, VariantArray};

use super::{
    ReadError, Spelling, characters,
    text::{Line, lines, measure},
};
use crate::grid::{Cell, Grid, Level, Pos};

/// What the numbers in a matrix mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Matrix {
    /// 0 is open, and any other number is a wall.
    Walls,
    /// Each number is the cost of stepping onto its cell.
    Costs,
}

/// In the order in which they are looked for: a comma may be a decimal mark beside the others.
const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];

fn is_filler(character: char) -> bool {
    SEPARATORS.contains(&character) || character.is_whitespace() || character == '"'
}

/// Whether the line holds digits, and nothing that a row of numbers could not.
fn is_numeric(line: &Line) -> bool {
    let fits = |found: char| found.is_ascii_digit() || is_filler(found) || "[]{}.+-eE'".contains(found);
    line.text.contains(|found: char| found.is_ascii_digit()) && line.text.chars().all(fits)
}

/// Whether text that is no valid character map was more likely meant as a matrix: it has a row of
/// numbers, and no row that is plainly a character map's.
pub(super) fn is_likely(text: &str) -> bool {
    let is_map_row = |row: &str| {
        let strays = row.chars().filter(|&found| characters::cell_of(found).is_none());
        !row.contains(SEPARATORS) && row.contains(['.', 'S', 'G']) && strays.count() <= 1
    };
    let is_number_row = |row: &str| row.trim_start_matches(is_filler).starts_with(|first: char| first.is_ascii_digit());
    let text = &*unwrapped(text);
    let has_row = |test: &dyn Fn(&str) -> bool| rows(text).any(|row| test(row.text.trim()));
    has_row(&is_number_row) && !has_row(&is_map_row)
}

/// The bracket that ends a matrix pasted from a program.
fn closing_bracket(text: &str) -> Option<char> {
    text.trim_end_matches(|last| is_filler(last) || last == ')').chars().next_back().filter(|last| "]}".contains(*last))
}

/// The rows: each innermost pair of brackets, or each line.
fn rows(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let closing = closing_bracket(text);
    let opening = if closing == Some('}') { '{' } else { '[' };
    let pieces = lines(text).flat_map(move |line| {
        line.text.split_inclusive(move |found| Some(found) == closing).filter_map(move |piece| match closing {
            Some(closing) => Some(line.part(piece.strip_suffix(closing)?.rsplit_once(opening)?.1)),
            None => Some(line),
        })
    });
    pieces.filter(|row| !row.text.chars().all(is_filler))
}

/// How a row is cut into cells.
#[derive(Clone, Copy)]
struct Dialect {
    /// Without one, each digit is a cell.
    separator: Option<char>,
    /// Empty spreadsheet columns before the matrix.
    indent: usize,
}

impl Dialect {
    fn of(row: &str) -> Self {
        let inner = row.trim_matches(is_filler);
        let separator = SEPARATORS.into_iter().find(|&separator| inner.contains(separator));
        let separator = separator.or_else(|| [';', ','].into_iter().find(|&separator| row.contains(separator)));
        let before = &row[..row.len() - row.trim_start_matches(is_filler).len()];
        Self {
            separator,
            indent: separator.filter(|&found| found != ' ').map_or(0, |found| before.matches(found).count()),
        }
    }

    fn fields<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self.separator {
            None => Box::new(row.trim_matches(is_filler).split_inclusive(|_| true)),
            Some(' ') => Box::new(row.trim_matches(is_filler).split_whitespace()),
            Some(separator) => {
                let mut indent = 0..self.indent;
                let fields = row.trim_end_matches(is_filler).split([separator]);
                let fields = fields
                    .map(|field| field.trim_matches(|edge: char| edge.is_whitespace() || matches!(edge, '"' | '\'')));
                Box::new(fields.skip_while(move |field| field.is_empty() && indent.next().is_some()))
            }
        }
    }
}

fn number(field: Line) -> Result<u16, ReadError> {
    let is_whole = |value: &f64| value.fract() == 0.0 && (0.0..=f64::from(Cell::MAX_COST)).contains(value);
    let quick = field.text.parse().ok().filter(|&value| value <= Cell::MAX_COST);
    // "1.000" is a thousand in much of the world, so it is not guessed at.
    let may_be_thousands =
        || field.text.split_once(['.', ',']).is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    let spelled_out = || field.text.replace(',', ".").parse().ok().filter(is_whole).filter(|_| !may_be_thousands());
    quick.or_else(|| spelled_out().map(|value| value as u16)).ok_or_else(|| match field.text {
        "" => field.error("this cell is empty: every cell needs a number"),
        _ => field.error(format_args!("{} is not a plain whole number from 0 to {}", field.quoted(), Cell::MAX_COST)),
    })
}

/// Brings a row in brackets onto one line, where a formatter gave each number a line of its own.
fn unwrapped(text: &str) -> Cow<'_, str> {
    let is_bare = |line: Line| is_numeric(&line) && !line.text.contains(['[', '{']);
    if closing_bracket(text).is_some() && lines(text).any(is_bare) {
        text.replace(['\r', '\n'], " ").into()
    } else {
        text.into()
    }
}

pub(super) fn read(text: &str, meaning: Option<Matrix>) -> Result<(Level, Spelling), ReadError> {
    let text = &*unwrapped(text);
    // A row some way down is past any title, and shows how the others are written.
    let sample = rows(text).filter(is_numeric).take(32).last().or_else(|| rows(text).last()).map_or("", |row| row.text);
    let dialect = Dialect::of(sample);
    let width = |row: Line| dialect.fields(row.text).count();
    // A row with a slip in it must not pass for a title.
    let is_title = |row: &Line| {
        let holds_a_number = dialect.fields(row.text).any(|field| field.parse::<f64>().is_ok());
        let is_date = dialect.fields(row.text).count() == 1 && row.text.trim_start_matches('-').contains('-');
        (!is_numeric(row) || is_date) && !(holds_a_number && width(*row) == dialect.fields(sample).count())
    };
    let rows = rows(text).skip_while(is_title);
    let size = measure(rows.clone(), width)?;

    let mut numbers = Vec::with_capacity(size.area());
    let mut spelled = Vec::new();
    for row in rows {
        let mut text = String::new();
        for field in dialect.fields(row.text) {
            numbers.push(number(row.part(field))?);
            text.extend(dialect.separator.filter(|_| !text.is_empty()));
            text.push_str(field);
        }
        spelled.push(text);
    }
    let meaning = match (meaning, numbers.contains(&0), numbers.iter().any(|&value| value > 1)) {
        (Some(meaning), ..) => meaning,
        (None, true, false) => Matrix::Walls,
        (None, false, _) => Matrix::Costs,
        (None, true, true) => return Err(ReadError::AmbiguousMatrix),
    };
    let level = Level::from(Grid::from_fn(size, |pos| match (meaning, numbers[size.offset(pos)]) {
        (Matrix::Walls, 0) => Cell::OPEN,
        (Matrix::Walls, _) => Cell::WALL,
        (Matrix::Costs, cost) => Cell::ground_capped(cost),
    }));
    let spelling = Spelling::new(spelled, dialect.separator, &level);
    Ok((level, spelling))
}

/// What a matrix written for this map means. It cannot hold walls and costs at once, and costs of
/// only 0 and 1 would read back as walls.
pub(super) fn meaning_for(grid: &Grid) -> Matrix {
    if grid.dearest() > 1 && grid.open_cells() == grid.size().area() { Matrix::Costs } else { Matrix::Walls }
}

pub(super) fn write(grid: &Grid) -> String {
    let (size, meaning) = (grid.size(), meaning_for(grid));
    let mut text = String::with_capacity(2 * size.area());
    for Pos { x, y } in size.positions() {
        match (meaning, grid.get(Pos::new(x, y)).cost()) {
            (Matrix::Costs, Some(cost)) => _ = write!(text, "{cost}"),
            (_, cost) => text.push(if cost.is_some() { '0' } else { '1' }),
        }
        // A single column keeps its comma, or its digits would read as separate cells.
        text.push_str(if size.width() == 1 {
            ",\n"
        } else if x == size.width() - 1 {
            "\n"
        } else {
            ","
        });
    }
    text
}

//! Lines of text, numbered as an editor numbers them.

use std::{borrow::Cow, fmt::Display};

use super::ReadError;
use crate::grid::Size;

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Text without the Markdown code fence that a chat or a web page put round it. Lines keep their numbers.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(char::is_alphabetic))
}

/// A line, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    /// The whole line, which columns are counted in.
    whole: &'a str,
    pub text: &'a str,
}

/// The lines of a text with LF, CRLF or CR line ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, whole: text, text })
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Narrows to a slice of this line.
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// "line 3, column 7", for where this part begins.
    pub fn place(&self) -> String {
        let offset = self.text.as_ptr().addr() - self.whole.as_ptr().addr();
        format!("line {}, column {}", self.number, self.whole[..offset].chars().count() + 1)
    }

    pub fn error(&self, problem: impl Display) -> ReadError {
        ReadError::Invalid(format!("{}: {problem}", self.place()))
    }

    /// The start of the text, quoted and made safe to print.
    pub fn quoted(&self) -> String {
        let start: String = self.text.chars().take(24).collect();
        format!("'{}{}'", start.escape_debug(), if start.len() < self.text.len() { "…" } else { "" })
    }
}

/// The size of a block of rows, checked before anything is built from them.
pub(super) fn measure<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    width_of: impl Fn(Line<'a>) -> usize,
) -> Result<Size, ReadError> {
    let (mut first, mut height) = (None, 0);
    for row in rows {
        let width = width_of(row);
        let (first_line, expected) = *first.get_or_insert((row.number, width));
        if width != expected {
            let line = row.number;
            return Err(ReadError::Invalid(format!(
                "line {line} is {width} cells wide, but line {first_line} is {expected}: every row needs the same width"
            )));
        }
        height += 1;
    }
    Ok(Size::new(first.map_or(0, |(_, width)| width), height)?)
}

//! Rows of results, for a terminal or a spreadsheet.

use std::io::{self, Write};

use clap::ValueEnum;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Output {
    #[default]
    Table,
    Csv,
    Json,
}

/// Aligned columns. Control characters in a file's name must not reach the terminal.
pub(super) fn write_table<const N: usize>(out: &mut impl Write, rows: &[[String; N]]) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells =
            row.iter().zip(widths).map(|(cell, width)| format!("{:width$}", cell.replace(char::is_control, "?")));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())
    })
}

/// CSV in which no cell can run as a spreadsheet's formula.
pub(super) fn write_csv<const N: usize>(out: &mut impl Write, rows: &[[String; N]]) -> io::Result<()> {
    let as_text = |cell: &String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.clone() }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(as_text)))?;
    writer.flush()?;
    out.write_all(writer.get_ref())
}

/// A value, or nothing.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

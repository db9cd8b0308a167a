//! Pictures of mazes: dark walls on a light ground.

mod bitmap;
mod ruling;

use std::io::Cursor;

use bitmap::Bitmap;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::ReadError;
use crate::grid::{Cell, Grid, Level, Pos, Size};

/// The most pixels along either side.
const MAX_SIDE: u32 = 8192;

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        // A title row may begin with these formats' letters, but no text holds a zero byte.
        Ok(ImageFormat::Bmp | ImageFormat::Gif) => bytes.iter().take(64).any(|&byte| byte == 0),
        format => matches!(format, Ok(ImageFormat::Png | ImageFormat::Jpeg)),
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Level, ReadError> {
    let picture = decode(bytes)?;
    // Cutting away the margin leaves no way round the outside.
    let maze = picture.largest_figure().filter(Bitmap::is_framed);
    let is_framed = maze.is_some();
    let blocks = maze.unwrap_or(picture).without_enlargement();
    let cells = is_framed.then(|| ruling::cells_of_printed_maze(&blocks)).flatten().unwrap_or(blocks);
    let size = Size::new(cells.width, cells.height)?;
    let grid =
        Grid::from_fn(size, |pos| if cells.is_dark(pos.x as usize, pos.y as usize) { Cell::WALL } else { Cell::OPEN });
    Ok(match gaps(&grid)[..] {
        [start, goal] if is_framed => Level { start: Some(start), goal: Some(goal), ..grid.into() },
        _ => grid.into(),
    })
}

fn decode(bytes: &[u8]) -> Result<Bitmap, ReadError> {
    let damaged = |error| ReadError::Invalid(format!("this picture cannot be read: {error}"));
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(ReadError::Invalid(format!(
            "the picture is {width}×{height}, and the limit is {MAX_SIDE}×{MAX_SIDE} pixels"
        )));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_luma_alpha8();
    // What is transparent is paper.
    let ink: Vec<u8> =
        picture.pixels().map(|pixel| (u32::from(255 - pixel[0]) * u32::from(pixel[1]) / 255) as u8).collect();
    let (paper, darkest) = ink.iter().fold((u8::MAX, 0), |(low, high), &ink| (low.min(ink), high.max(ink)));
    let threshold = if darkest.saturating_sub(paper) < 32 { 127 } else { paper.midpoint(darkest) };
    let width = picture.width() as usize;
    Ok(Bitmap::from_fn(width, picture.height() as usize, |x, y| ink[y * width + x] > threshold))
}

/// The middle of each gap in the outer wall, in reading order.
fn gaps(grid: &Grid) -> Vec<Pos> {
    let (right, bottom) = (grid.size().width() - 1, grid.size().height() - 1);
    let mut rim: Vec<Pos> = (0..right).map(|x| Pos::new(x, 0)).collect();
    rim.extend((0..bottom).map(|y| Pos::new(right, y)));
    rim.extend((1..=right).rev().map(|x| Pos::new(x, bottom)));
    rim.extend((1..=bottom).rev().map(|y| Pos::new(0, y)));
    // Starting on a wall keeps a gap at the first corner in one piece.
    let first_wall = rim.iter().position(|&pos| !grid.is_open(pos)).unwrap_or(0);
    rim.rotate_left(first_wall);
    // A drawing's rounded corner leaves a nick that leads nowhere.
    let leads_in = |pos: &Pos| grid.is_open(Pos::new(pos.x.min(right - 1).max(1), pos.y.min(bottom - 1).max(1)));
    let is_corner = |pos: &Pos| (pos.x == 0 || pos.x == right) && (pos.y == 0 || pos.y == bottom);
    let gaps =
        rim.split(|&pos| !grid.is_open(pos)).filter(|gap| gap.iter().any(|pos| !is_corner(pos) && leads_in(pos)));
    let mut middles: Vec<Pos> = gaps.map(|gap| gap[gap.len() / 2]).collect();
    middles.sort_by_key(|pos| (pos.y, pos.x));
    middles
}

//! Finding the rows and columns of a printed maze, whose walls are thin and whose passages are wide.

use std::ops::Range;

use super::bitmap::Bitmap;

/// One cell for each wall line and each passage, or `None` if the picture is not ruled like that.
pub(super) fn cells_of_printed_maze(picture: &Bitmap) -> Option<Bitmap> {
    let turned = picture.transposed();
    let thickness = usual_wall_thickness(picture);
    let rows = bands(picture, &turned, thickness)?;
    let columns = bands(&turned, picture, thickness)?;
    let level_walls = sample_walls(picture, &rows, &columns)?;
    let upright_walls = sample_walls(&turned, &columns, &rows)?;
    Some(Bitmap::from_fn(columns.len(), rows.len(), |x, y| match (x % 2, y % 2) {
        (0, 0) => true,
        (1, 0) => level_walls[y / 2][x / 2],
        (0, 1) => upright_walls[x / 2][y / 2],
        _ => false,
    }))
}

fn dark_runs(row: &[bool]) -> impl Iterator<Item = usize> {
    row.split(|&is_dark| !is_dark).map(<[bool]>::len).filter(|&length| length > 0)
}

/// Most dark runs in a row are the row crossing an upright wall.
fn usual_wall_thickness(picture: &Bitmap) -> usize {
    let mut counts = vec![0; picture.width + 1];
    picture.rows().flat_map(dark_runs).for_each(|length| counts[length] += 1);
    (0..counts.len()).rev().max_by_key(|&length| counts[length]).unwrap_or(1)
}

/// The rows, split into wall lines and passages by turns.
fn bands(picture: &Bitmap, turned: &Bitmap, thickness: usize) -> Option<Vec<Range<usize>>> {
    // The outer wall may be thicker than the rest, and then looks like a wall line in every row.
    let is_mostly_dark = |column: &&[bool]| 2 * column.iter().filter(|&&is_dark| is_dark).count() > column.len();
    let border = |columns: &mut dyn Iterator<Item = &[bool]>| columns.skip(1).take_while(is_mostly_dark).count() + 1;
    let inside = border(&mut turned.rows())..picture.width.checked_sub(border(&mut turned.rows().rev()))?;
    let is_line = |row: &[bool]| {
        dark_runs(row.get(inside.clone()).unwrap_or_default()).any(|length| 2 * length > 3 * thickness + 2)
    };
    let mut lines: Vec<bool> = picture.rows().map(is_line).collect();
    (lines[0], lines[picture.height - 1]) = (true, true);

    let lengths: Vec<usize> = lines.chunk_by(|one, other| one == other).map(<[bool]>::len).collect();
    let pitch = lengths.iter().skip(1).step_by(2).min()? + thickness;
    let (mut bands, mut start) = (Vec::new(), 0);
    for (place, length) in lengths.into_iter().enumerate() {
        // A line with no wall anywhere along it leaves one passage as wide as several.
        let count = if place % 2 == 0 { 1 } else { (length + thickness + pitch / 3) / pitch };
        let edge = |part: usize| start + part * (length + thickness) / count;
        for part in 0..count {
            bands.extend((part > 0).then(|| edge(part) - thickness..edge(part)));
            bands.push(edge(part)..edge(part + 1) - thickness);
        }
        start += length;
    }
    let passages = || bands.iter().skip(1).step_by(2).map(Range::len);
    let (narrowest, widest) = (passages().min()?, passages().max()?);
    let inner_lines = || bands[1..bands.len() - 1].iter().skip(1).step_by(2).map(Range::len);
    let is_even = 2 * widest <= 3 * narrowest + 2 && inner_lines().max()? <= thickness * 3 / 2 + 2;
    (narrowest >= 2 && is_even).then_some(bands)
}

/// For each wall line, whether it is closed along each passage. `None` if a stretch is part wall
/// and part door, which a maze's never is.
fn sample_walls(picture: &Bitmap, lines: &[Range<usize>], across: &[Range<usize>]) -> Option<Vec<Vec<bool>>> {
    let stretch = |line: &Range<usize>, passage: &Range<usize>| {
        let middle = passage.start + passage.len() / 4..passage.end - passage.len() / 4;
        let dark = middle.clone().filter(|&x| line.clone().any(|y| picture.is_dark(x, y))).count();
        (dark == 0 || dark == middle.len()).then_some(dark > 0)
    };
    lines
        .iter()
        .step_by(2)
        .map(|line| across.iter().skip(1).step_by(2).map(|passage| stretch(line, passage)).collect())
        .collect()
}

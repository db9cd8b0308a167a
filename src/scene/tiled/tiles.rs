//! The tiles of a Tiled layer, in every encoding.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::Node;

use super::{ReadError, children, error_at, number};
use crate::grid::{Pos, Size};

/// The most tiles that are unpacked, over all layers: sixteen of the largest.
pub(super) const MAX_TILES: usize = 16 * Size::MAX_SIDE * Size::MAX_SIDE;

/// The top four bits of a tile's number say how it is flipped.
pub(super) fn without_flips(tile: u32) -> u32 {
    tile & 0x0fff_ffff
}

pub(super) fn spend(budget: &mut usize, tiles: usize, node: Node) -> Result<(), ReadError> {
    *budget = budget
        .checked_sub(tiles)
        .ok_or_else(|| error_at(node, format_args!("the level has over {MAX_TILES} tiles")))?;
    Ok(())
}

fn rectangle(node: Node) -> Result<(Pos, Size), ReadError> {
    let corner = Pos::new(number(node, "x")?, number(node, "y")?);
    if corner.distance(Pos::default()) > 1e9 {
        return Err(error_at(node, "this chunk is too far from the origin"));
    }
    Ok((corner, Size::new(number(node, "width")?, number(node, "height")?)?))
}

/// The level's top left and size. An infinite level is as large as its chunks.
pub(super) fn bounds(map: Node, layers: &[Node]) -> Result<(Pos, Size), ReadError> {
    let chunks = layers.iter().flat_map(|&layer| children(layer, "data")).flat_map(|data| children(data, "chunk"));
    let (mut low, mut high) = (Pos::new(i32::MAX, i32::MAX), Pos::new(i32::MIN, i32::MIN));
    for chunk in chunks {
        let (corner, size) = rectangle(chunk)?;
        low = Pos::new(low.x.min(corner.x), low.y.min(corner.y));
        high = Pos::new(high.x.max(corner.x + size.width()), high.y.max(corner.y + size.height()));
    }
    if low.x > high.x {
        return rectangle(map);
    }
    Ok((low, Size::new(high.x.abs_diff(low.x) as usize, high.y.abs_diff(low.y) as usize)?))
}

/// Names the place and number of each tile on a layer.
pub(super) fn each(layer: Node, budget: &mut usize, mut visit: impl FnMut(Pos, u32)) -> Result<(), ReadError> {
    for data in children(layer, "data") {
        let is_infinite = layer.document().root_element().attribute("infinite") == Some("1");
        let whole = (!is_infinite).then_some((data, layer));
        for (block, frame) in children(data, "chunk").map(|chunk| (chunk, chunk)).chain(whole) {
            let (corner, size) = rectangle(frame)?;
            spend(budget, size.area(), block)?;
            let tiles = unpack(data, block, size.area()).map_err(|problem| error_at(block, problem))?;
            if tiles.len() != size.area() {
                return Err(error_at(
                    block,
                    format_args!("this layer's data does not hold the {size} tiles that it should"),
                ));
            }
            for (pos, tile) in size.positions().zip(tiles).filter(|&(_, tile)| tile != 0) {
                visit(Pos::new(corner.x + pos.x, corner.y + pos.y), without_flips(tile));
            }
        }
    }
    Ok(())
}

/// Unpacks a block's tiles, but at most one more than `expected`.
fn unpack(data: Node, block: Node, expected: usize) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    let text = block.text().unwrap_or_default();
    Ok(match data.attribute("encoding") {
        None => children(block, "tile").map(|tile| number(tile, "gid")).collect::<Result<_, _>>()?,
        Some("csv") => {
            let fields = text.trim().split_terminator(',').take(expected + 1);
            fields
                .map(|field| field.trim_ascii().parse())
                .collect::<Result<_, _>>()
                .map_err(|_| "a tile here is not a number")?
        }
        Some("base64") => {
            let packed = STANDARD.decode(text.split_ascii_whitespace().collect::<String>())?;
            let stream: Box<dyn Read> = match data.attribute("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
                other => return Err(format!("{other:?} is not a compression that Tiled writes").into()),
            };
            let mut bytes = Vec::new();
            stream.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes)?;
            bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect()
        }
        Some(other) => return Err(format!("{other:?} is not an encoding that Tiled writes").into()),
    })
}

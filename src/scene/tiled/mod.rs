//! Levels made in the Tiled editor (`.tmx`).
//!
//! This reads the XML itself because the `tiled` crate inflates a layer without any limit.

mod objects;
mod tiles;

use std::{collections::HashMap, path::Path};

use roxmltree::{Document, Node, ParsingOptions};

use super::{ReadError, decode, read_file};
use crate::grid::{Cell, Grid, Level, Pos, Size};

pub(super) fn is_level(text: &str) -> bool {
    ["<?xml", "<map", "<!"].iter().any(|opening| text.trim_start().starts_with(opening))
}

fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    // Old levels name a DTD. The node limit keeps the tree to about 300 MB.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 4_000_000, ..Default::default() };
    Document::parse_with_options(text, options)
        .map_err(|error| ReadError::Invalid(format!("this XML is damaged: {error}")))
}

fn error_at(node: Node, problem: impl std::fmt::Display) -> ReadError {
    let place = node.document().text_pos_at(node.range().start);
    ReadError::Invalid(format!("line {}, column {}: {problem}", place.row, place.col))
}

/// An attribute that is a number, or zero if it is absent.
fn number<T: std::str::FromStr + Default>(node: Node, name: &str) -> Result<T, ReadError> {
    let parsed = node.attribute(name).map_or(Ok(T::default()), |value| value.trim().parse());
    parsed.map_err(|_| error_at(node, format_args!("'{name}' is not a number that fits")))
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> + Clone {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// What the properties of a tile, layer or object say about the ground.
#[derive(Clone, Copy, Default, PartialEq)]
struct Traits {
    is_solid: bool,
    ground: Option<Cell>,
}

impl Traits {
    fn of(node: Node) -> Result<Self, ReadError> {
        let mut traits = Self::default();
        for property in children(node, "properties").flat_map(|list| children(list, "property")) {
            let [name, value] =
                ["name", "value"].map(|key| property.attribute(key).unwrap_or_default().trim().to_lowercase());
            if name == "collides" || name == "solid" {
                traits.is_solid |= value == "true" || value == "1";
            } else if name == "cost" {
                let whole = value.parse::<f64>().ok().filter(|cost| cost.fract() == 0.0 && *cost >= 0.0);
                let problem =
                    format!("the cost '{}' is not a whole number from 0 to {}", value.escape_debug(), Cell::MAX_COST);
                let ground = whole.and_then(|cost| Cell::ground(cost as u32).ok());
                traits.ground = Some(ground.ok_or_else(|| error_at(property, problem))?);
            }
        }
        Ok(traits)
    }

    fn or(self, other: Self) -> Self {
        Self { is_solid: self.is_solid || other.is_solid, ground: self.ground.or(other.ground) }
    }
}

/// The traits of every tile that has any, by its number in the level.
fn tile_traits(
    map: Node,
    folder: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Result<HashMap<u32, Traits>, ReadError> {
    let mut all = HashMap::new();
    for tileset in children(map, "tileset") {
        let first: u32 = number(tileset, "firstgid")?;
        let mut gather = |tileset: Node| {
            for tile in children(tileset, "tile") {
                let (id, traits) = (first.saturating_add(number(tile, "id")?), Traits::of(tile)?);
                all.extend((traits != Traits::default()).then_some((id, traits)));
            }
            Ok::<(), ReadError>(())
        };
        let Some(source) = tileset.attribute("source") else {
            gather(tileset)?;
            continue;
        };
        let bytes = folder.map(|folder| folder.join(source)).filter(|path| path.is_file()).map(|path| read_file(&path));
        let text = bytes.transpose()?.map(|bytes| decode(&bytes).into_owned());
        match text.as_deref().map(parse) {
            Some(Ok(file)) => {
                gather(file.root_element()).map_err(|error| ReadError::Invalid(format!("in {source:?}: {error}")))?
            }
            _ => warnings.push(format!(
                "the tileset {source:?} could not be read, so any walls and costs that it marks are missing"
            )),
        }
    }
    Ok(all)
}

fn name_of<'a>(layer: Node<'a, 'a>) -> &'a str {
    layer.attribute("name").unwrap_or_default()
}

/// The names of a layer and of the groups round it.
fn names<'a>(layer: Node<'a, 'a>) -> impl Iterator<Item = &'a str> {
    layer.ancestors().filter(|node| node.has_attribute("name")).map(name_of)
}

/// How surely a layer's name means walls: a collision layer outranks walls that are only drawn.
fn wall_rank(name: &str) -> u8 {
    let name = name.to_lowercase().replace("layer", "");
    let words: Vec<&str> = name.split(|found: char| !found.is_alphabetic()).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    if has(&["no", "non", "not"]) {
        0
    } else if name.contains("collision") || name.contains("collid") {
        2
    } else {
        has(&["wall", "walls", "obstacle", "obstacles", "solid", "solids", "blocked"]).into()
    }
}

pub(super) fn read(text: &str, folder: Option<&Path>, chosen: &[String]) -> Result<(Level, Vec<String>), ReadError> {
    let document = parse(text)?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(ReadError::invalid("this XML is not a Tiled level: open the .tmx file"));
    } else if let Some(other) = map.attribute("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(ReadError::Invalid(format!("this level is {other:?}, and only orthogonal levels can be opened")));
    }
    let is_layer = |node: &Node| {
        (node.has_tag_name("layer") || node.has_tag_name("objectgroup"))
            && !node.ancestors().any(|above| above.has_tag_name("tileset"))
    };
    let layers: Vec<Node> = map.descendants().filter(is_layer).collect();
    let layer_names = || layers.iter().map(|&layer| name_of(layer).to_owned()).collect::<Vec<_>>();
    let (origin, size) = tiles::bounds(map, &layers)?;
    let is_named =
        |layer, wanted: &str| names(layer).any(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    if let Some(unknown) = chosen.iter().find(|wanted| !layers.iter().any(|&layer| is_named(layer, wanted))) {
        return Err(ReadError::Invalid(format!(
            "there is no layer {unknown:?}. The layers: {}",
            layer_names().join(", ")
        )));
    }
    let rank = |layer| names(layer).map(wall_rank).max().unwrap_or(0);
    let best_rank = layers.iter().map(|&layer| rank(layer)).fold(1, u8::max);

    let mut warnings = Vec::new();
    let tile_traits = tile_traits(map, folder, &mut warnings)?;
    let mut is_marked = !chosen.is_empty() || !tile_traits.is_empty();
    let mut cells = Cells { origin, size, cells: vec![Cell::OPEN; size.area()] };
    let mut tile_budget = tiles::MAX_TILES;
    for &layer in &layers {
        let is_wall_layer = match chosen {
            [] => rank(layer) == best_rank || Traits::of(layer)?.is_solid,
            _ => chosen.iter().any(|wanted| is_named(layer, wanted)),
        };
        let of_layer = Traits { is_solid: is_wall_layer, ..Traits::of(layer)? };
        // The user's choice of layers overrules what the level says is solid.
        let combined = |own: Traits| Traits { is_solid: own.is_solid && chosen.is_empty(), ..own }.or(of_layer);
        let of_tile = |tile: u32| tile_traits.get(&tile).copied().unwrap_or_default();
        is_marked |= of_layer != Traits::default();
        if of_layer != Traits::default() || !tile_traits.is_empty() {
            tiles::each(layer, &mut tile_budget, |pos, tile| cells.mark(pos, combined(of_tile(tile))))?;
        }
        for object in children(layer, "object") {
            let traits = combined(Traits::of(object)?.or(of_tile(tiles::without_flips(number(object, "gid")?))));
            if traits != Traits::default() {
                is_marked = true;
                objects::each_cell(map, object, (origin, size), &mut tile_budget, |pos| cells.mark(pos, traits))?;
            }
        }
    }
    if !is_marked {
        return Err(ReadError::UnmarkedWalls { layers: layer_names() });
    }
    Ok((Grid::from_fn(size, |pos| cells.cells[size.offset(pos)]).into(), warnings))
}

/// The level so far. An infinite level's top left need not be 0,0.
struct Cells {
    origin: Pos,
    size: Size,
    cells: Vec<Cell>,
}

impl Cells {
    /// A wall on any layer is a wall. Among costs, the top layer's holds.
    fn mark(&mut self, tile: Pos, traits: Traits) {
        let pos = Pos::new(tile.x.saturating_sub(self.origin.x), tile.y.saturating_sub(self.origin.y));
        if self.size.contains(pos) {
            let cell = &mut self.cells[self.size.offset(pos)];
            *cell = if traits.is_solid || cell.is_wall() { Cell::WALL } else { traits.ground.unwrap_or(*cell) };
        }
    }
}

//! The one place that decides how a cell looks.

use glam::Vec2;

use super::{Color, Palette, Shape, Viewport, arrowhead, marker_shapes, path_shapes};
use crate::{
    grid::{Grid, Level, Marker, Pos},
    scene::{Numbers, Overlays},
    search::{Algorithm, Node, Side, Status},
    teach::{Mark, Replay},
};

/// A map, with a search on it if there is one, ready to be drawn.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    /// The map.
    pub grid: &'a Grid,
    /// The start and the goal.
    pub markers: [Option<Pos>; 2],
    /// The search.
    pub replay: Option<&'a Replay>,
    /// What to draw over it.
    pub overlays: Overlays,
    /// The colours.
    pub palette: &'a Palette,
}

/// A cell drawn large enough to be a square of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// Its top left pixel.
    pub min: Vec2,
    /// Its bottom right pixel.
    pub max: Vec2,
    /// Its colour.
    pub color: Color,
}

impl<'a> Figure<'a> {
    /// A level with nothing drawn over it.
    pub fn bare(level: &'a Level, palette: &'a Palette) -> Self {
        Self {
            grid: &level.grid,
            markers: [level.start, level.goal],
            replay: None,
            overlays: Overlays::default(),
            palette,
        }
    }

    /// How far the search has got with a cell.
    #[inline]
    pub fn mark(&self, pos: Pos) -> Mark {
        self.replay.map_or(Mark::Unseen, |replay| replay.trace().mark(pos))
    }

    fn is_current(&self, pos: Pos) -> bool {
        let searching = self.replay.filter(|replay| replay.status() == Status::Searching);
        searching.and_then(|replay| replay.trace().last().took).is_some_and(|(took, _)| took == pos)
    }

    /// The search's colour for a cell that it has reached.
    #[inline]
    fn tint(&self, pos: Pos) -> Option<Color> {
        match self.mark(pos) {
            Mark::Unseen => None,
            Mark::Frontier(side) => Some(self.palette.frontier[side as usize]),
            Mark::Visited(side) => Some(self.heat(pos).unwrap_or(self.palette.visited[side as usize])),
        }
    }

    /// A cell as one colour. Dear ground shows through the search's tint.
    #[inline]
    pub fn color(&self, pos: Pos) -> Color {
        let cell = self.grid.get(pos);
        let ground = self.palette.ground(cell);
        match (self.tint(pos), cell.cost()) {
            (None, _) | (_, None) => ground,
            (Some(tint), Some(1)) => tint,
            (Some(tint), _) => tint.mix(ground.mix(self.palette.dearest_ground, 0.25), 0.45),
        }
    }

    #[inline]
    fn heat(&self, pos: Pos) -> Option<Color> {
        let replay = self.replay.filter(|_| self.overlays.heat)?;
        Some(self.palette.heat_at((replay.node(pos)?.0.g / replay.trace().heat_scale()) as f32))
    }

    /// The colour of a square of `span` cells a side that is drawn as one pixel.
    #[inline]
    pub fn texel(&self, corner: Pos, span: i32) -> Color {
        if span == 1 {
            return self.color(corner);
        }
        // Four neighbours, because any single cell of a maze's lattice would stand for them badly.
        let at = |dx, dy| self.color(self.grid.size().clamp(Pos::new(corner.x + dx, corner.y + dy)));
        at(0, 0).mix(at(1, 0), 0.5).mix(at(0, 1).mix(at(1, 1), 0.5), 0.5)
    }

    /// A cell's square, on whole pixels. Walls join up; ground leaves room for the grid's lines.
    pub fn tile(&self, pos: Pos, view: &Viewport) -> Tile {
        let corner = |dx: i32| view.pixel(Vec2::new((pos.x + dx) as f32, (pos.y + dx) as f32)).round();
        let line = if self.grid.is_open(pos) { 1.0 } else { 0.0 };
        Tile {
            min: corner(0),
            max: corner(1) - line,
            color: self.tint(pos).filter(|_| line > 0.0).unwrap_or(self.palette.ground(self.grid.get(pos))),
        }
    }

    fn behind_marks(&self, pos: Pos) -> Color {
        let cell = self.grid.get(pos);
        self.tint(pos).filter(|_| cell.cost() == Some(1)).unwrap_or(self.palette.ground(cell))
    }

    /// What is drawn inside a cell, under the path.
    pub fn cell_marks(&self, pos: Pos, view: &Viewport, shapes: &mut Vec<Shape>) {
        let (middle, scale) = (view.middle_of(pos) - 0.5, view.scale);
        let Some(cost) = self.grid.get(pos).cost() else { return };
        let node = self
            .replay
            .filter(|_| self.overlays.parents || self.overlays.numbers != Numbers::Off)
            .and_then(|replay| replay.node(pos));
        let ground = self.behind_marks(pos);
        // With room to spare, dear ground is a patch inside the tint, and neither colour is muddied.
        if cost != 1 && self.mark(pos) != Mark::Unseen {
            let half = scale * if self.overlays.numbers == Numbers::Off { 0.3 } else { 0.41 };
            shapes.push(Shape::Box { min: middle - half, max: middle + half, rounding: scale * 0.12, color: ground });
        }
        if let Some(parent) = node.filter(|_| self.overlays.parents).and_then(|(node, _)| node.parent) {
            let heading = (view.middle_of(parent) - view.middle_of(pos)).normalize_or_zero();
            let color = ground.mix(ground.ink(), 0.55);
            if self.overlays.numbers == Numbers::Off {
                let points = vec![middle - heading * scale * 0.22, middle + heading * scale * 0.1];
                shapes.push(Shape::Line { points, width: (scale * 0.05).max(1.0), color });
                shapes.push(arrowhead(middle + heading * scale * 0.17, heading, scale * 0.24, color));
            } else {
                shapes.push(arrowhead(
                    middle + heading / heading.abs().max_element() * scale * 0.46,
                    heading,
                    scale * 0.15,
                    color,
                ));
            }
        }
        match self.mark(pos) {
            _ if node.is_some_and(|(node, _)| {
                node.is_visited || self.overlays.parents || self.overlays.numbers == Numbers::Costs
            }) => {}
            Mark::Frontier(_) if cost == 1 => shapes.push(Shape::Disc {
                centre: middle,
                radius: scale * 0.1,
                color: ground.mix(Color::hex(0xffffff), 0.85),
            }),
            _ if cost != 1 && scale >= 14.0 => {
                shapes.push(fitted(middle, scale, 0.42, cost.to_string(), ground.mix(ground.ink(), 0.5)))
            }
            _ => {}
        }
    }

    /// The numbers in a cell, which are drawn over the path.
    pub fn cell_numbers(&self, pos: Pos, view: &Viewport, shapes: &mut Vec<Shape>) {
        let Some(replay) = self.replay.filter(|_| self.overlays.numbers != Numbers::Off && view.scale >= 14.0) else {
            return;
        };
        let Some((node, _)) = replay.node(pos).filter(|_| !self.markers.contains(&Some(pos))) else { return };
        let (middle, scale) = (view.middle_of(pos) - 0.5, view.scale);
        let ink = if self.is_current(pos) { self.palette.current.ink() } else { self.behind_marks(pos).ink() };
        let short = |value: f64| format!("{value:.1}").trim_end_matches(".0").to_owned();
        if self.overlays.numbers == Numbers::Order {
            shapes.extend(
                replay.trace().visit_number(pos).map(|step| fitted(middle, scale, 0.46, step.to_string(), ink)),
            );
        } else if replay.question().settings.algorithm.has_weight() && scale >= 30.0 {
            for (side, value) in [(-1.0, node.g), (1.0, node.h)] {
                shapes.push(fitted(
                    middle + Vec2::new(side * 0.23, -0.26) * scale,
                    scale / 2.0,
                    0.56,
                    short(value),
                    ink,
                ));
            }
            shapes.push(fitted(middle + Vec2::Y * 0.14 * scale, scale, 0.44, short(node.f), ink));
        } else {
            shapes.push(fitted(middle, scale, 0.46, short(node.f), ink));
        }
    }

    /// What is drawn across cells: jumps, the current cell, the path and the markers.
    pub fn strokes(&self, view: &Viewport, shapes: &mut Vec<Shape>) {
        let palette = self.palette;
        if let Some(replay) = self.replay {
            if replay.question().settings.algorithm == Algorithm::Jps {
                self.jumps(replay, view, shapes);
            }
            if let Some((pos, _)) = replay.trace().last().took.filter(|&(pos, _)| self.is_current(pos)) {
                let (middle, half) = (view.middle_of(pos) - 0.5, (view.scale * 0.5).max(3.0));
                shapes.push(Shape::Box {
                    min: middle - half,
                    max: middle + half,
                    rounding: half * 0.4,
                    color: palette.current,
                });
            }
            if let Some(path) = replay.path() {
                // Numbers must stay readable on a path, whichever way their ink falls.
                let colors = match self.overlays.numbers {
                    Numbers::Off => [palette.path, palette.path_edge],
                    _ => [palette.path.mix(palette.open, if palette.is_dark { 0.5 } else { 0.1 }); 2],
                };
                path_shapes(path.points(), 0.4, colors, view, shapes);
            }
        }
        for (marker, pos) in Marker::BOTH.into_iter().zip(self.markers) {
            if let Some(pos) = pos {
                marker_shapes(marker, view.middle_of(pos) - 0.5, view.scale, palette, shapes);
            }
        }
    }

    /// A line to each jump point in view from its parent. From far out, only the latest step's.
    fn jumps(&self, replay: &Replay, view: &Viewport, shapes: &mut Vec<Shape>) {
        let Some((search, (first, last))) = replay.search().zip(view.visible(self.grid.size())) else { return };
        let color = self.palette.frontier[0];
        let mut draw = |pos: Pos| {
            if let Some(Node { parent: Some(parent), .. }) = search.node(pos, Side::Start) {
                let corners = [Some(parent), search.bend(parent, pos), Some(pos)].into_iter().flatten();
                let points = corners.map(|pos| view.middle_of(pos)).collect();
                shapes.push(Shape::Line { points, width: (view.scale * 0.08).max(1.0), color });
            }
        };
        if (last.x - first.x) * (last.y - first.y) < 300_000 {
            first.box_to(last).filter(|&pos| self.mark(pos) != Mark::Unseen).take(20_000).for_each(draw);
        } else {
            for &pos in &replay.trace().last().added {
                draw(pos);
            }
        }
    }
}

/// Text that is `share` of a cell high, or as much less as it takes to fit across.
fn fitted(at: Vec2, cell: f32, share: f32, text: String, color: Color) -> Shape {
    Shape::label(at, cell * share.min(1.55 / text.len() as f32), text, color)
}

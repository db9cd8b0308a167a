//! Theta*: A* in which a cell's parent may be any cell it can see, so that paths run at any angle
//! (Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids", 2007).

use super::{
    cost::{Fixed, GRAIN, to_fixed},
    expand::Successors,
    neighbours::Steps,
    nodes::{Link, Nodes, Way},
    terrain::Terrain,
};
use crate::grid::{Index, line_cost};

/// Rounding must not decide between one straight line and the same line in two pieces.
const ROUNDING: Fixed = 2 * GRAIN;

pub(super) struct Shortcuts<'a, T>(pub Steps<'a, T>);

impl<T: Terrain> Successors for Shortcuts<'_, T> {
    fn each(&self, cell: Index, _: Fixed, nodes: &mut Nodes, mut add: impl FnMut(&mut Nodes, Way)) {
        let Steps { terrain, layout, order, .. } = &self.0;
        let cheapest = f64::from(terrain.cheapest());
        for direction in order.arrange(self.0.legal(cell)) {
            let to = layout.step(cell, direction);
            if nodes.at(to).is_visited() {
                continue;
            }
            let (end, known) = (layout.pos(to), nodes.at(to).cost());
            let line_from = |from: Index| {
                let (start, so_far) = (layout.pos(from), nodes.at(from).cost());
                // Walking the line is the slow part, so skip one that cannot win.
                if so_far + to_fixed(start.distance(end) * cheapest) >= known {
                    return None;
                }
                let cost = line_cost(|pos| terrain.cell_at(pos), start, end)?;
                Some(Way { from, to, link: Link::FAR, cost: so_far + to_fixed(cost) })
            };
            let best = match (nodes.parent(layout, cell).and_then(line_from), line_from(cell)) {
                (Some(shortcut), Some(step)) if step.cost + ROUNDING < shortcut.cost => Some(step),
                (shortcut, step) => shortcut.or(step),
            };
            if let Some(way) = best.filter(|way| way.cost + ROUNDING < known) {
                nodes.note_parent(way);
                add(nodes, way);
            }
        }
    }
}

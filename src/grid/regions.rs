//! Connected regions: which cells can reach each other, kept current through edits.

use std::collections::VecDeque;

use super::{Corners, Direction, Grid, Index, Movement, Pos};

type Label = u32;
const WALL: Label = 0;

/// A diagonal that needs an open cell beside it joins nothing that straight steps do not, so all
/// movement rules share these two kinds of region.
const KINDS: [Movement; 2] = [Movement::FOUR, Movement::eight(Corners::Always)];

#[derive(Clone)]
pub(super) struct Regions {
    movement: Movement,
    labels: Vec<Label>,
    /// Cells by label.
    sizes: Vec<u32>,
    spare_labels: Vec<Label>,
}

impl Regions {
    fn new(grid: &Grid, movement: Movement) -> Self {
        let labels = vec![WALL; grid.layout().len()];
        let mut regions = Self { movement, labels, sizes: vec![0], spare_labels: Vec::new() };
        let mut queue = VecDeque::new();
        for index in grid.layout().indices() {
            if regions.labels[index as usize] == WALL && !grid.cell(index).is_wall() {
                let label = regions.new_label();
                regions.flood(grid, index, label, &mut queue);
            }
        }
        regions
    }

    fn neighbours<'a>(&self, grid: &'a Grid, index: Index) -> impl Iterator<Item = Index> + use<'a> {
        let steps = self.movement.legal_steps()[grid.open_around(index).0 as usize];
        steps.map(move |direction| grid.layout().step(index, direction))
    }

    fn new_label(&mut self) -> Label {
        self.spare_labels.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as Label - 1
        })
    }

    fn relabel(&mut self, index: Index, label: Label) {
        let old = std::mem::replace(&mut self.labels[index as usize], label);
        self.sizes[label as usize] += u32::from(label != WALL);
        if old != WALL {
            self.sizes[old as usize] -= 1;
            if self.sizes[old as usize] == 0 {
                self.spare_labels.push(old);
            }
        }
    }

    /// Gives `label` to `from` and to all that it reaches without crossing that label.
    fn flood(&mut self, grid: &Grid, from: Index, label: Label, queue: &mut VecDeque<Index>) {
        self.relabel(from, label);
        queue.push_back(from);
        while let Some(index) = queue.pop_front() {
            for next in self.neighbours(grid, index) {
                if self.labels[next as usize] != label {
                    self.relabel(next, label);
                    queue.push_back(next);
                }
            }
        }
    }

    /// The largest region beside a new opening swallows the others.
    fn opened(&mut self, grid: &Grid, index: Index) {
        let beside = self.neighbours(grid, index).map(|next| self.labels[next as usize]);
        let largest = beside.max_by_key(|&label| self.sizes[label as usize]);
        let label = largest.unwrap_or_else(|| self.new_label());
        self.flood(grid, index, label, &mut VecDeque::new());
    }

    /// A new wall may split its region. Only the smaller pieces are walked and renamed.
    fn closed(&mut self, grid: &Grid, index: Index) {
        self.relabel(index, WALL);
        let beside: Vec<Index> = self.neighbours(grid, index).collect();
        for (count, &one) in beside.iter().enumerate() {
            for &other in &beside[..count] {
                if self.labels[one as usize] == self.labels[other as usize]
                    && let Some(cut_off) = self.cut_off(grid, [one, other])
                {
                    let label = self.new_label();
                    self.flood(grid, cut_off, label, &mut VecDeque::new());
                }
            }
        }
    }

    /// Spreads from two cells of one label in turn. Returns the one that runs out of room, or
    /// `None` if they meet.
    fn cut_off(&mut self, grid: &Grid, seeds: [Index; 2]) -> Option<Index> {
        const MARKS: [Label; 2] = [Label::MAX, Label::MAX - 1];
        let label = self.labels[seeds[0] as usize];
        let mut reached = seeds.map(|seed| vec![seed]);
        for side in 0..2 {
            self.labels[seeds[side] as usize] = MARKS[side];
        }
        let mut turn = 0;
        let cut_off = 'spread: loop {
            let side = turn % 2;
            let Some(&index) = reached[side].get(turn / 2) else { break Some(seeds[side]) };
            for next in self.neighbours(grid, index) {
                let mark = &mut self.labels[next as usize];
                if *mark == MARKS[1 - side] {
                    break 'spread None;
                } else if *mark == label {
                    *mark = MARKS[side];
                    reached[side].push(next);
                }
            }
            turn += 1;
        };
        reached.iter().flatten().for_each(|&index| self.labels[index as usize] = label);
        cut_off
    }
}

impl Grid {
    pub(super) fn update_regions(&mut self, index: Index) {
        for kind in 0..KINDS.len() {
            if let Some(mut regions) = self.regions[kind].take() {
                if self.cell(index).is_wall() {
                    regions.closed(self, index);
                } else {
                    regions.opened(self, index);
                }
                self.regions[kind] = regions.into();
            }
        }
    }

    fn region(&self, pos: Pos, movement: Movement) -> Option<Label> {
        let kind = usize::from(movement == KINDS[1]);
        let regions = self.regions[kind].get_or_init(|| Regions::new(self, KINDS[kind]));
        self.is_open(pos).then(|| regions.labels[self.layout.index(pos) as usize])
    }

    /// Whether any path joins two cells.
    ///
    /// The first call labels the map's regions (4 bytes a cell). Edits keep them current, so every
    /// later call answers at once.
    pub fn is_reachable(&self, from: Pos, to: Pos, movement: Movement) -> bool {
        let region = self.region(from, movement);
        region.is_some() && region == self.region(to, movement)
    }

    /// Of the cells that `from` can reach, the closest to `target` in a straight line. The target
    /// may be a wall or off the map. `None` if `from` is either.
    pub fn nearest_reachable(&self, from: Pos, target: Pos, movement: Movement) -> Option<Pos> {
        let region = Some(self.region(from, movement)?);
        self.nearest(target, |pos| self.region(pos, movement) == region)
    }

    /// The cell closest to `target` in a straight line that passes `test`.
    pub fn nearest(&self, target: Pos, test: impl Fn(Pos) -> bool) -> Option<Pos> {
        let size = self.size();
        let centre = size.clamp(target);
        let mut best: Option<(f64, Pos)> = None;
        for radius in 0..size.width().max(size.height()) {
            let least_possible = f64::from(radius).hypot(centre.distance(target));
            if best.is_some_and(|(distance, _)| distance < least_possible) {
                break;
            }
            for pos in ring(centre, radius).filter(|&pos| size.contains(pos) && test(pos)) {
                if best.is_none_or(|(distance, _)| pos.distance(target) < distance) {
                    best = Some((pos.distance(target), pos));
                }
            }
        }
        best.map(|(_, pos)| pos)
    }
}

/// The outline of the square that reaches `radius` cells from `centre`.
fn ring(centre: Pos, radius: i32) -> impl Iterator<Item = Pos> {
    Direction::STRAIGHT.into_iter().flat_map(move |side| {
        let middle = centre.ahead(side, radius);
        (-radius..=radius).map(move |along| middle.ahead(side.sides()[1], along))
    })
}

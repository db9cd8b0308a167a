//! Editing a scene, with undo and redo.

use std::{collections::VecDeque, sync::Arc};

use super::{Area, Scene, Setup, edit::may_paint};
use crate::{
    crowd::Plan,
    grid::{Cell, Grid, Level, Marker, Pos},
};

/// Past this, the oldest edits are forgotten. It holds several of the largest maps.
const MAX_BYTES: usize = 256 << 20;

/// A part of the scene as it was. Swapping it back in turns it into its own redo.
enum Memory {
    Cell(Pos, Cell),
    Marker(Marker, Option<Pos>),
    Grid(Arc<Grid>),
    Crowd(Box<Plan>),
    Setup(Box<Setup>),
}

impl Memory {
    fn swap(&mut self, scene: &mut Scene, changed: &mut impl FnMut(Pos)) {
        match self {
            Self::Cell(pos, cell) => {
                let present = scene.level.grid.get(*pos);
                Arc::make_mut(&mut scene.level.grid).set(*pos, std::mem::replace(cell, present));
                changed(*pos);
            }
            Self::Marker(marker, pos) => std::mem::swap(scene.level.marker_mut(*marker), pos),
            Self::Grid(grid) => std::mem::swap(&mut scene.level.grid, grid),
            Self::Crowd(crowd) => std::mem::swap(&mut scene.crowd, crowd),
            Self::Setup(setup) => std::mem::swap(&mut scene.setup, setup),
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Grid(grid) => grid.size().area() * if grid.has_jumps() { 7 } else { 3 },
                Self::Crowd(crowd) => size_of_val(&crowd.units[..]),
                _ => 0,
            }
    }
}

/// What one undo takes back.
struct Entry {
    memories: Vec<Memory>,
    bytes: usize,
    /// The edition on the other side of this entry.
    edition: u64,
}

/// A scene and the edits that led to it.
///
/// Changes gather into one undo step, such as a whole drag, until [`History::commit`].
///
/// ```
/// use gridwalk::{Cell, Grid, Level, Pos, scene::{Area, History}};
///
/// let mut history = History::new(Level::from(Grid::from_walls(&[[0, 0, 0]])?).into());
/// history.paint(Area::Fill(Pos::new(0, 0)), Cell::WALL, |_| {});
/// assert_eq!(history.scene().level.grid.open_cells(), 0);
/// history.undo(|_| {});
/// assert_eq!(history.scene().level.grid.open_cells(), 3);
/// # Ok::<(), gridwalk::GridError>(())
/// ```
pub struct History {
    scene: Scene,
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    is_gathering: bool,
    edition: u64,
    editions_made: u64,
}

impl History {
    /// A scene with nothing to undo.
    pub fn new(scene: Scene) -> Self {
        Self { scene, past: VecDeque::new(), future: Vec::new(), is_gathering: false, edition: 0, editions_made: 0 }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The setup, whose changes are not edits.
    pub fn setup_mut(&mut self) -> &mut Setup {
        &mut self.scene.setup
    }

    /// A number that every edit changes, and that undo brings back.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    fn apply(&mut self, mut memory: Memory, changed: &mut impl FnMut(Pos)) {
        memory.swap(&mut self.scene, changed);
        if !std::mem::replace(&mut self.is_gathering, true) {
            self.future.clear();
            self.past.push_back(Entry { memories: Vec::new(), bytes: 0, edition: self.edition });
        }
        self.editions_made += 1;
        self.edition = self.editions_made;
        if let Some(entry) = self.past.back_mut() {
            entry.bytes += memory.bytes();
            entry.memories.push(memory);
        }
    }

    /// Ends the undo step that is being gathered.
    pub fn commit(&mut self) {
        if std::mem::take(&mut self.is_gathering) {
            let mut bytes: usize = self.past.iter().map(|entry| entry.bytes).sum();
            while bytes > MAX_BYTES && self.past.len() > 1 {
                bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
            }
        }
    }

    /// Paints an area, and names each cell that changes.
    pub fn paint(&mut self, area: Area, cell: Cell, mut changed: impl FnMut(Pos)) {
        let mut covered = Vec::new();
        area.each_cell(&self.scene.level.grid, |pos| covered.push(pos));
        for pos in covered {
            if self.scene.level.grid.get(pos) != cell && may_paint(&self.scene.level, pos, cell) {
                self.apply(Memory::Cell(pos, cell), &mut changed);
            }
        }
    }

    /// Moves a marker, or removes it.
    pub fn place(&mut self, marker: Marker, pos: Option<Pos>) {
        if self.scene.level.marker(marker) != pos {
            self.apply(Memory::Marker(marker, pos), &mut |_| {});
        }
    }

    /// Replaces the units and their orders.
    pub fn replace_crowd(&mut self, crowd: Plan) {
        if self.scene.crowd != crowd {
            self.apply(Memory::Crowd(crowd.into()), &mut |_| {});
        }
    }

    /// Replaces the map and its markers, and drops the units that are no longer on it.
    pub fn replace_level(&mut self, level: Level) {
        self.replace_crowd(self.scene.crowd.clone().within(level.grid.size()));
        for marker in Marker::BOTH {
            self.place(marker, level.marker(marker));
        }
        self.apply(Memory::Grid(level.grid), &mut |_| {});
    }

    /// Replaces everything, as opening a file does.
    pub fn replace_scene(&mut self, Scene { level, crowd, setup }: Scene) {
        self.replace_level(level);
        self.replace_crowd(crowd);
        self.apply(Memory::Setup(setup.into()), &mut |_| {});
    }

    /// Drops everything that could be undone or redone.
    pub fn forget(&mut self) {
        (self.past, self.future, self.is_gathering) = Default::default();
    }

    /// Whether there is anything to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is anything to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes back the last step. It names each cell that changes, unless the whole map does.
    pub fn undo(&mut self, changed: impl FnMut(Pos)) {
        self.commit();
        let undone = self.past.pop_back().map(|entry| self.reverse(entry, changed));
        self.future.extend(undone);
    }

    /// Does again what was last undone.
    pub fn redo(&mut self, changed: impl FnMut(Pos)) {
        let redone = self.future.pop().map(|entry| self.reverse(entry, changed));
        self.past.extend(redone);
    }

    fn reverse(&mut self, mut entry: Entry, mut changed: impl FnMut(Pos)) -> Entry {
        entry.memories.reverse();
        for memory in &mut entry.memories {
            memory.swap(&mut self.scene, &mut changed);
        }
        std::mem::swap(&mut entry.edition, &mut self.edition);
        entry
    }
}

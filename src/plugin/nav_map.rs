//! The map that agents move on, and where it lies in the world.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    crowd::{self, Crowd, Point, UnitId},
    grid::{Cell, Grid, Pos},
    scene::Scene,
};

/// The plane that the map lies in. Columns always run along +X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For 2D: rows run down the screen, along −Y.
    #[default]
    XY,
    /// For 3D: rows run along +Z.
    XZ,
}

/// The map, and the crowd on it. Insert another to change levels: agents carry over.
#[derive(Resource)]
pub struct NavMap {
    /// How fast the crowd's time runs: 0 pauses it, and 0.25 is slow motion.
    pub time_scale: f32,
    pub(super) crowd: Crowd,
    pub(super) entities: HashMap<UnitId, Entity>,
    /// Time that has passed but is not a whole tick yet, in ticks.
    pub(super) ticks_due: f64,
    cell_size: f32,
    origin: Vec3,
    plane: Plane,
}

impl NavMap {
    /// A map with cells one unit wide, in the XY plane, and its top left corner at the origin.
    pub fn new(grid: Grid) -> Self {
        Crowd::new(grid).into()
    }

    /// A saved scene's map, without its units.
    pub fn from_scene(scene: &Scene) -> Self {
        Self::new((*scene.level.grid).clone())
    }

    /// With a scene's units, spawners and exits. The plugin spawns an entity for each unit that has
    /// none, and despawns any that leaves by an exit. Dress them when `Added<Agent>` finds them.
    pub fn with_units_of(mut self, scene: &Scene) -> Self {
        self.crowd.load(&scene.crowd);
        self
    }

    /// With cells this many world units wide.
    ///
    /// # Panics
    /// If that is not a positive number.
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        assert!(cell_size > 0.0 && cell_size.is_finite(), "the cell size must be a positive number");
        Self { cell_size, ..self }
    }

    /// With the outer corner of cell 0,0 at this point.
    pub fn with_origin(self, origin: Vec3) -> Self {
        Self { origin, ..self }
    }

    /// In this plane.
    pub fn with_plane(self, plane: Plane) -> Self {
        Self { plane, ..self }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        self.crowd.map()
    }

    /// Changes a cell. The agents that it affects plan again.
    pub fn set_cell(&mut self, pos: Pos, cell: Cell) {
        self.crowd.set_cell(pos, cell);
    }

    /// The simulation, for routes, ranges and the like.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The simulation, to change directly. The entities follow.
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// Runs one more tick in the next frame, even while paused.
    pub fn step(&mut self) {
        self.ticks_due += 1.0;
    }

    /// The cell at a point of the world. It may be off the map.
    pub fn cell_at(&self, world: Vec3) -> Pos {
        crowd::cell_at(self.to_map(world))
    }

    /// The middle of a cell, in the world.
    pub fn middle_of(&self, pos: impl Into<Pos>) -> Vec3 {
        self.to_world(crowd::middle_of(pos.into()))
    }

    /// A point of the world, in cells.
    pub fn to_map(&self, world: Vec3) -> Point {
        let offset = (world - self.origin) / self.cell_size;
        Point::new(offset.x.into(), offset.dot(self.down()).into())
    }

    /// A point of the map, in the world.
    pub fn to_world(&self, point: Point) -> Vec3 {
        self.origin + self.vector_to_world(point)
    }

    pub(super) fn vector_to_world(&self, vector: Point) -> Vec3 {
        (Vec3::X * vector.x as f32 + self.down() * vector.y as f32) * self.cell_size
    }

    /// A point of the map in the world, at the height or depth that `translation` has.
    pub(super) fn moved_to(&self, translation: Vec3, point: Point) -> Vec3 {
        let moved = self.to_world(point);
        if self.plane == Plane::XY { moved.with_z(translation.z) } else { moved.with_y(translation.y) }
    }

    fn down(&self) -> Vec3 {
        if self.plane == Plane::XY { Vec3::NEG_Y } else { Vec3::Z }
    }
}

impl From<Crowd> for NavMap {
    fn from(crowd: Crowd) -> Self {
        let (entities, plane) = (HashMap::new(), Plane::XY);
        Self { time_scale: 1.0, crowd, entities, ticks_due: 0.0, cell_size: 1.0, origin: Vec3::ZERO, plane }
    }
}

//! Watching a map being generated. The scene has the finished map all along; this is a replay.

use bevy::prelude::*;

use super::{ActiveSearch, Clock};
use crate::{
    app::{Document, Pace, command::Scope},
    grid::Pos,
    maze::Carving,
};

/// The most cells that change in a frame.
const STEPS_A_FRAME: usize = 60_000;

#[derive(Resource, Default)]
pub struct Carver {
    pub carving: Option<Carving>,
    pub clock: Clock,
    /// The cells that changed in this frame.
    pub changed: Vec<Pos>,
    /// Any edit ends the replay.
    edition: u64,
}

impl Carver {
    pub fn begin(&mut self, carving: Option<Carving>, edition: u64) {
        *self = Self { carving, edition, clock: Clock { is_playing: true, ..default() }, ..default() };
    }
}

pub fn carve(
    mut carver: ResMut<Carver>,
    mut search: ResMut<ActiveSearch>,
    document: Res<Document>,
    time: Res<Time>,
    mut pace: ResMut<Pace>,
) {
    let Carver { carving: Some(carving), clock, changed, edition } = &mut *carver else { return };
    search.clock.pause_at(0);
    clock.run(pace.seconds(&time), document.setup().speed);
    if clock.step >= carving.steps()
        || *edition != document.history().edition()
        || !Scope::Searching.includes(document.setup().tab)
    {
        *carver = Carver::default();
        return;
    }
    changed.clear();
    carving
        .seek(clock.step.clamp(carving.step().saturating_sub(STEPS_A_FRAME), carving.step() + STEPS_A_FRAME), |pos| {
            changed.push(pos)
        });
    pace.stay_awake_if(clock.is_playing || carving.step() != clock.step);
}

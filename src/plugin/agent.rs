//! The components and messages that a game deals with.

use bevy::prelude::*;

use crate::crowd::{Activity, Profile, UnitId};

/// Makes an entity a unit. Its profile is measured in cells, whatever the cell size.
///
/// The plugin writes the entity's `Transform`, so give it no parent that moves. Changing the
/// translation yourself teleports the unit.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, AgentState)]
pub struct Agent(pub Profile);

/// Where an agent should go, in world space. Change it to give a new order, or remove it to stop.
#[derive(Component, Clone, Debug, PartialEq)]
pub enum Destination {
    /// One point.
    Point(Vec3),
    /// Each point in turn.
    Waypoints(Vec<Vec3>),
    /// Each point in turn, for ever.
    Patrol(Vec<Vec3>),
    /// Near another agent.
    Follow {
        /// Which.
        agent: Entity,
        /// How near, in cells.
        range: f64,
    },
    /// Nowhere: it stands like a wall.
    Hold,
}

/// Leaves an agent's `Transform` to you. Hand [`AgentState::velocity`] to your physics engine.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct VelocityOnly;

/// What an agent is doing. The plugin keeps it current.
#[derive(Component, Clone, Debug, Default)]
pub struct AgentState {
    pub(super) velocity: Vec3,
    pub(super) activity: Option<Activity>,
    pub(super) unit: Option<UnitId>,
    /// The translation as the plugin last saw it.
    pub(super) translation: Vec3,
    /// How its last journey was reported to end, so that a nudge does not report it again.
    pub(super) reported: Option<Activity>,
    pub(super) needs_order: bool,
}

impl AgentState {
    /// In world units a second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// What it is doing, and why.
    pub fn activity(&self) -> Activity {
        self.activity.unwrap_or(Activity::Idle)
    }

    /// Its name in [`super::NavMap::crowd`], from the first frame on.
    pub fn unit(&self) -> Option<UnitId> {
        self.unit
    }
}

/// An agent reached its destination, or left by an exit.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
}

/// An agent came to rest without arriving. It goes on by itself if an edit opens a way.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoppedShort {
    /// The agent.
    pub entity: Entity,
    /// [`Activity::StoppedShort`] or [`Activity::Stuck`].
    pub why: Activity,
}

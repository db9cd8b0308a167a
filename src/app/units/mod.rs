//! The Units tab: a sandbox on the same plugin that games use.
//!
//! The scene holds the crowd as it was at the last edit. Reset goes back to that, and so does a file.

pub(super) mod figures;
mod orders;
pub(super) mod panel;

use std::collections::BTreeSet;

use bevy::prelude::*;
pub use orders::UnitsAction;

use super::{Document, Jobs, Pace, document::SMALL_MAP, input::Pointer, jobs::JobKind};
use crate::{
    crowd::{Crowd, Plan, Profile, UnitId},
    plugin::{Agent, NavMap},
    scene::Tab,
};

/// The built-in scenes: each one's title and file.
pub const DEMOS: [(&str, &str); 4] = [
    ("Doorway", include_str!("../../../assets/demos/doorway.gridwalk")),
    ("Crossing", include_str!("../../../assets/demos/crossing.gridwalk")),
    ("Tower defence", include_str!("../../../assets/demos/tower-defence.gridwalk")),
    ("Mixed sizes", include_str!("../../../assets/demos/mixed-sizes.gridwalk")),
];

pub(super) fn plugin(app: &mut App) {
    let sandbox = Sandbox {
        selected: default(),
        profile: default(),
        follow_range: 2.0,
        is_queueing: false,
        is_playing: true,
        time_scale: 1.0,
        loaded: None,
        is_edited: false,
    };
    app.insert_resource(sandbox).add_observer(orders::on_action);
}

#[derive(Resource)]
pub struct Sandbox {
    pub selected: BTreeSet<UnitId>,
    /// For new units, and shown on the sliders.
    pub profile: Profile,
    pub follow_range: f64,
    /// Stands in for Shift on a touch screen.
    pub is_queueing: bool,
    pub is_playing: bool,
    pub time_scale: f32,
    /// The scene's edition and crowd that the live one began from.
    loaded: Option<(u64, Plan)>,
    /// Whether the live crowd has edits that the scene lacks.
    is_edited: bool,
}

/// Keeps the plugin's map like the scene's, and the scene's crowd like the user's last edit.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its inputs")]
pub(super) fn follow_document(
    mut commands: Commands,
    mut sandbox: ResMut<Sandbox>,
    mut document: ResMut<Document>,
    mut jobs: ResMut<Jobs>,
    mut pace: ResMut<Pace>,
    navigation: Option<ResMut<NavMap>>,
    agents: Query<Entity, With<Agent>>,
    (pointer, gui): (Res<Pointer>, Res<super::Gui>),
) {
    let is_open = document.setup().tab == Tab::Units;
    let Some(mut navigation) = navigation else {
        if is_open && !jobs.has(JobKind::Preparing) {
            prepare(&document, &mut commands, &mut jobs);
            pace.stay_awake_if(true);
        }
        return;
    };
    let grid = &document.level().grid;
    match document.changed_cells() {
        Some(cells) => cells.iter().for_each(|&pos| navigation.set_cell(pos, grid.get(pos))),
        None if is_open && grid.size().area() <= SMALL_MAP => navigation.crowd_mut().set_map((**grid).clone()),
        None => {
            commands.remove_resource::<NavMap>();
            for agent in &agents {
                commands.entity(agent).despawn();
            }
            (sandbox.loaded, sandbox.is_edited) = (None, false);
            return pace.stay_awake_if(true);
        }
    }

    let edition = document.history().edition();
    let is_other_crowd =
        sandbox.loaded.as_ref().is_none_or(|(seen, plan)| *seen != edition && *plan != document.scene().crowd);
    // A drag of a slider or the brush is one edit, recorded when it ends.
    let is_dragging = pointer.drag.is_some() || gui.context.dragged_id().is_some();
    if is_other_crowd {
        navigation.crowd_mut().load(&document.scene().crowd);
        sandbox.selected.clear();
        (sandbox.loaded, sandbox.is_edited) = (Some((edition, document.scene().crowd.clone())), false);
    } else if sandbox.is_edited && !is_dragging {
        let plan = navigation.crowd().plan();
        document.edit_whole(|history| history.replace_crowd(plan.clone()));
        (sandbox.loaded, sandbox.is_edited) = (Some((document.history().edition(), plan)), false);
    } else if let Some((seen, _)) = &mut sandbox.loaded {
        *seen = edition;
    }
    sandbox.selected.retain(|&unit| navigation.crowd().unit(unit).is_some());
    let is_running = is_open && sandbox.is_playing && !navigation.crowd().is_at_rest();
    navigation.time_scale = if is_running { sandbox.time_scale } else { 0.0 };
    pace.stay_awake_if(is_running || is_other_crowd || sandbox.is_edited);
}

/// Copies the map for the crowd, and builds its tables: on another thread if it is large.
fn prepare(document: &Document, commands: &mut Commands, jobs: &mut Jobs) {
    let (grid, radii) = (
        document.level().grid.clone(),
        document.scene().crowd.units.iter().map(|unit| unit.profile.radius).collect::<Vec<_>>(),
    );
    if grid.size().area() <= SMALL_MAP {
        return commands.insert_resource(NavMap::new((*grid).clone()));
    }
    jobs.start("Preparing the map for units…", JobKind::Preparing, move |_| {
        let crowd = Crowd::new((*grid).clone());
        radii.into_iter().chain([Profile::default().radius]).for_each(|radius| crowd.prepare(radius));
        let revision = grid.revision();
        Box::new(move |world| {
            if world.resource::<Document>().level().grid.revision() == revision {
                world.insert_resource(NavMap::from(crowd));
            }
        })
    });
}

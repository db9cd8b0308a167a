//! Navigation for Bevy games. It needs only Bevy's ECS, time and transforms: no renderer.
//!
//! ```
//! use bevy::prelude::*;
//! use gridwalk::{Grid, plugin::{Agent, Destination, NavMap, NavigationPlugin}};
//!
//! let map = NavMap::new(Grid::from_walls(&[[0, 1, 0], [0, 0, 0]])?).with_cell_size(32.0);
//! let (home, work) = (map.middle_of([0, 0]), map.middle_of([2, 0]));
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, NavigationPlugin)).insert_resource(map);
//! app.world_mut().spawn((Agent::default(), Transform::from_translation(home), Destination::Point(work)));
//! app.update();
//! # Ok::<(), gridwalk::GridError>(())
//! ```

mod agent;
mod nav_map;
mod sync;

pub use agent::{Agent, AgentState, Arrived, Destination, StoppedShort, VelocityOnly};
use bevy::prelude::*;
pub use nav_map::{NavMap, Plane};

/// Moves every [`Agent`] over the [`NavMap`], once there is one.
pub struct NavigationPlugin;

/// The plugin's systems, in `Update`. Give orders before them, and read the results after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NavigationSystems;

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let systems = (sync::forget_agents, sync::read_agents, sync::read_destinations, sync::tick, sync::write_agents);
        app.add_message::<Arrived>()
            .add_message::<StoppedShort>()
            .add_systems(Update, systems.chain().in_set(NavigationSystems).run_if(resource_exists::<NavMap>));
    }
}

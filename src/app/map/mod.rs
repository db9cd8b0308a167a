//! Drawing the map: an entity for each cell up close, and textures from further out.

mod cells;
mod chunks;
pub(super) mod overlay;
mod view;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use cells::GridCell;
pub use view::MapView;

use super::{ActiveSearch, Arcade, Document, Frame, Preferences, explore::Carver};
use crate::{
    grid::Pos,
    picture::{self, Figure, Palette},
    scene::Tab,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapView>().init_resource::<chunks::Chunks>().add_observer(view::on_action).add_systems(
        Update,
        (
            view::aim,
            cells::spawn_cells_in_view,
            cells::recolor,
            chunks::note_changes,
            chunks::repaint.run_if(resource_exists::<Assets<Image>>),
        )
            .chain()
            .in_set(Frame::Recolor),
    );
}

/// What is on show, whichever tab is open.
#[derive(SystemParam)]
pub(super) struct Stage<'w> {
    pub document: Res<'w, Document>,
    pub search: Res<'w, ActiveSearch>,
    pub carver: Res<'w, Carver>,
    pub arcade: Res<'w, Arcade>,
    pub preferences: Res<'w, Preferences>,
}

impl Stage<'_> {
    pub fn tab(&self) -> Tab {
        self.document.setup().tab
    }

    pub fn palette(&self) -> &'static Palette {
        self.preferences.theme.palette()
    }

    /// How many views of the map there are side by side.
    pub fn panes(&self) -> usize {
        if self.tab() == Tab::Race && self.carver.carving.is_none() { self.document.setup().racers.len() } else { 1 }
    }

    pub fn figure(&self, pane: usize) -> Figure<'_> {
        let bare = Figure::bare(self.document.level(), self.palette());
        match (self.tab(), &self.carver.carving) {
            (Tab::Play, _) => Figure {
                markers: [None, Some(self.arcade.game.goal)],
                ..Figure::bare(&self.arcade.game.level, self.palette())
            },
            (Tab::Units, _) => Figure { markers: [None; 2], ..bare },
            (_, Some(carving)) => Figure { grid: carving.grid(), markers: [None; 2], ..bare },
            _ => Figure {
                replay: self.search.lanes.get(pane).map(|lane| &lane.replay),
                overlays: self.document.setup().overlays,
                ..bare
            },
        }
    }

    /// A cell's colour once Play's trail and fog are over it.
    fn veiled(&self, pos: Pos, color: picture::Color) -> picture::Color {
        if self.tab() == Tab::Play { self.arcade.game.veil(pos, color, self.palette()) } else { color }
    }
}

pub(super) fn sprite_color(picture::Color([red, green, blue]): picture::Color) -> Color {
    Color::srgb_u8(red, green, blue)
}

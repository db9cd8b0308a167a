//! Opening, saving, exporting and sharing.

mod drafts;
mod open;
mod write;

use bevy::prelude::*;
pub use drafts::Drafts;
pub(super) use drafts::keep_draft;
pub use open::Source;
pub(super) use open::{Answer, answer_shapes, load};

use crate::picture::ExportFormat;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Answer>()
        .add_plugins(drafts::plugin)
        .add_observer(open::on_action)
        .add_observer(write::on_action);
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(ExportFormat),
    Worksheet,
}

impl Purpose {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Save => "Save As",
            Self::Export(_) => "Export",
            Self::Worksheet => "Export a worksheet and its key",
        }
    }

    fn extension(self) -> String {
        match self {
            Self::Open | Self::Save => "gridwalk".into(),
            Self::Export(format) => format.to_string(),
            Self::Worksheet => "svg".into(),
        }
    }
}

//! The help sheet.

use bevy_egui::egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::widgets::{heading, shortcut};
use crate::app::command::TABLE;

const GESTURES: [(&str, &str); 10] = [
    ("Toggle a wall, or draw", "Click, drag"),
    ("Place or move a marker", "Right click"),
    ("Zoom", "Wheel, pinch"),
    ("Pan", "Middle drag"),
    ("Send units", "Right click"),
    ("Queue a waypoint", "Shift+right click"),
    ("Patrol", "…on the first one"),
    ("Follow", "Right-click a unit"),
    ("Walk, in Play", "Arrows, WASD"),
    ("Reach any control", "Tab, Enter"),
];

/// Returns whether the user closed it.
pub(super) fn sheet(ui: &mut Ui) -> bool {
    let is_closed = ui.horizontal(|ui| {
        ui.heading("Mouse and keys");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked()).inner
    });
    let commands = TABLE.iter().map(|(title, entries)| {
        (
            *title,
            entries
                .iter()
                .map(|entry| (entry.label.trim_end_matches('…'), shortcut(ui, entry.command)))
                .collect::<Vec<_>>(),
        )
    });
    let gestures = ("Mouse and touch", GESTURES.map(|(what, how)| (what, how.to_owned())).to_vec());
    let sections: Vec<_> = [gestures].into_iter().chain(commands).collect();
    let height = ui.ctx().viewport_rect().height() - 130.0;
    ScrollArea::vertical().min_scrolled_height(height.max(1.0)).max_height(height.max(1.0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns(((ui.available_width() / 270.0) as usize).max(1), |columns| {
            for (title, rows) in sections {
                let Some(ui) =
                    columns.iter_mut().min_by(|one, other| one.cursor().min.y.total_cmp(&other.cursor().min.y))
                else {
                    return;
                };
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 16.0);
                heading(ui, title);
                for (what, how) in rows {
                    ui.horizontal(|ui| {
                        ui.label(RichText::new(what).size(12.0));
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            ui.label(RichText::new(how).size(12.0).weak())
                        });
                    });
                }
                ui.add_space(6.0);
            }
        });
    });
    is_closed.inner
}

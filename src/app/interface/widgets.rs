//! The pieces that every panel is built from.

use bevy_egui::egui::{self, Atom, Button, CollapsingHeader, Color32, ComboBox, Response, RichText, Ui, vec2};

use super::{Screen, bold, icon, tint};
use crate::{app::Command, picture::Color};

pub fn shortcut(ui: &Ui, command: Command) -> String {
    let names = egui::ModifierNames::NAMES;
    let text = command.entry().keys[0].format(&names, ui.ctx().os().is_mac() || cfg!(target_os = "macos"));
    text.replace("OpenBracket", "[").replace("CloseBracket", "]")
}

impl Screen<'_, '_> {
    /// Adds a button that sends a command, with its key in the tooltip.
    pub(in crate::app) fn add(&self, ui: &mut Ui, command: Command, button: Button) -> Response {
        let tip = format!("{}  ({})", command.entry().label, shortcut(ui, command));
        let response = ui.add(button).on_hover_text(tip);
        if response.clicked() {
            self.send(command);
        }
        response
    }

    /// A button with the command's icon and label.
    pub(in crate::app) fn button(&self, ui: &mut Ui, command: Command) -> Response {
        self.add(ui, command, labelled(command))
    }

    pub(in crate::app) fn icon_button(&self, ui: &mut Ui, command: Command) -> Response {
        self.add(ui, command, Button::new(icon(command.entry().icon)).min_size(vec2(32.0, 28.0)))
    }

    /// The one button of a panel that a newcomer should press.
    pub(in crate::app) fn main_button(&self, ui: &mut Ui, command: Command, glyph: &str, label: &str) -> Response {
        let content =
            (Atom::grow(), icon(glyph).color(Color32::WHITE), bold(label).color(Color32::WHITE), Atom::grow());
        self.add(ui, command, Button::new(content).fill(tint(self.palette().accent)).min_size(vec2(88.0, 28.0)))
    }

    /// Commands as equal buttons, so many to a row. Those that `is_on` accepts are lit.
    pub(in crate::app) fn button_grid(
        &self,
        ui: &mut Ui,
        columns: usize,
        commands: &[Command],
        is_on: impl Fn(Command) -> bool,
    ) {
        let width = ((ui.available_width() + 4.0) / columns as f32 - 4.0).floor();
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(4.0, 4.0), 6.0);
            for row in commands.chunks(columns) {
                ui.horizontal(|ui| {
                    for &command in row {
                        self.add(ui, command, labelled(command).selected(is_on(command)).min_size(vec2(width, 26.0)));
                    }
                });
            }
        });
    }

    /// Text in a box that is tinted with a colour.
    pub(in crate::app) fn card<R>(&self, ui: &mut Ui, color: Color, fill: impl FnOnce(&mut Ui) -> R) -> R {
        let frame =
            egui::Frame::new().fill(tint(self.palette().panel.mix(color, 0.13))).corner_radius(8).inner_margin(9);
        frame
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                fill(ui)
            })
            .inner
    }
}

pub fn labelled(command: Command) -> Button<'static> {
    Button::new((icon(command.entry().icon), command.entry().label))
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(bold(text));
}

/// A heading that folds its section away.
pub fn fold(ui: &mut Ui, title: &str, is_open: bool, fill: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(bold(title)).default_open(is_open).show_unindented(ui, fill);
}

pub fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(12.0).weak());
}

/// A name on the left, and its widgets in the rest of the row.
pub fn field<R>(ui: &mut Ui, name: &str, fill: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(80.0, 24.0), egui::Sense::hover());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            name,
            egui::FontId::proportional(13.0),
            ui.visuals().text_color(),
        );
        ui.spacing_mut().slider_width = ui.available_width() - 54.0;
        fill(ui)
    })
    .inner
}

/// A list to choose from, as wide as its room.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, all: &[T], name: impl Fn(T) -> String) {
    ComboBox::from_id_salt(id).selected_text(name(*value)).width(ui.available_width()).truncate().show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for &option in all {
            ui.selectable_value(value, option, name(option));
        }
    });
}

/// A few options side by side.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 3.0);
        let width = ((ui.available_width() + 3.0) / options.len() as f32 - 3.0).floor();
        for &(option, name) in options {
            if ui
                .add(
                    Button::new((Atom::grow(), name, Atom::grow()))
                        .gap(0.0)
                        .selected(*value == option)
                        .min_size(vec2(width, 24.0)),
                )
                .clicked()
            {
                *value = option;
            }
        }
    });
}

pub fn swatch(ui: &mut Ui, color: Color) -> egui::Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), egui::Sense::hover());
    ui.painter().rect(rect, 4.0, tint(color), ui.visuals().window_stroke, egui::StrokeKind::Inside);
    rect
}

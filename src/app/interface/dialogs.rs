//! Questions that need an answer before anything else.

use std::path::PathBuf;

use bevy_egui::egui::{self, Button, Color32, Context, Key, Modal, TextEdit, Ui};

use super::{Screen, help, toolbox::size_fields, widgets::remark};
use crate::{
    app::{Action, Command, Preferences, Purpose, Source},
    grid::Size,
    scene::{Matrix, ReadOptions},
};

const REPLACE: &str = "Replace that file";

/// A question, with the answer so far.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Resize(Option<Size>),
    /// For systems that have no file dialog.
    Path(Purpose, String),
    Matrix(Source),
    Layers(Source, Vec<(String, bool)>),
    Lossy(PathBuf, Vec<String>),
    Address(String),
}

pub(super) fn show(context: &Context, screen: &Screen) {
    let Some(mut dialog) = screen.interface.dialog.clone() else { return };
    let frame = egui::Frame::window(&context.global_style());
    let modal = Modal::new("dialog".into()).frame(frame).show(context, |ui| {
        ui.set_width(
            if matches!(dialog, Dialog::Help) { 900.0_f32 } else { 380.0 }
                .min(context.viewport_rect().width() - 60.0)
                .max(50.0),
        );
        ui.spacing_mut().item_spacing.y = 10.0;
        ask(ui, screen, &mut dialog)
    });
    let is_dismissed = modal.should_close();
    match modal.inner {
        Some(answers) => [Action::Show(None)].into_iter().chain(answers).for_each(|action| screen.send(action)),
        None if is_dismissed => screen.send(Action::Show(None)),
        None if context.input(|input| !input.events.is_empty()) => screen.send(Action::Show(Some(dialog))),
        None => {}
    }
}

/// Returns what to do, once the user has decided.
fn ask(ui: &mut Ui, screen: &Screen, dialog: &mut Dialog) -> Option<Vec<Action>> {
    match dialog {
        Dialog::Help => help::sheet(ui).then(Vec::new),
        Dialog::Resize(size) => {
            ui.heading("Resize the map");
            let size = size.get_or_insert(screen.stage.document.level().grid.size());
            ui.horizontal(|ui| size_fields(ui, size, 1));
            remark(ui, "Rows and columns are added or cut at the bottom and the right.");
            buttons(ui, [("Resize", vec![Action::Resize(*size)])])
        }
        Dialog::Path(purpose, path) => {
            ui.heading(purpose.title());
            line_of_text(ui, path, "The file's path");
            let is_taken = *purpose != Purpose::Open && std::path::Path::new(path.trim()).is_file();
            remark(ui, "This system has no file dialog. Install xdg-desktop-portal or zenity to get one.");
            let verb = if is_taken { REPLACE } else { "OK" };
            buttons(ui, [(verb, vec![Action::UsePath(*purpose, path.trim().into())])])
        }
        Dialog::Matrix(source) => {
            ui.heading("What do these numbers mean?");
            ui.label("This matrix has both 0 and numbers above 1. As costs, 0 is free ground. As walls, 0 is open and the rest are walls.");
            let open =
                |matrix| vec![Action::Open(source.clone(), ReadOptions { matrix: Some(matrix), walls: Vec::new() })];
            buttons(ui, [("Costs", open(Matrix::Costs)), ("Walls", open(Matrix::Walls))])
        }
        Dialog::Layers(source, layers) => {
            ui.heading("Which layers are walls?");
            ui.label("This level marks no collision. Choose at least one layer: every tile on it becomes a wall.");
            egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                for (name, is_wall) in layers.iter_mut() {
                    ui.checkbox(is_wall, name.as_str());
                }
            });
            let walls = layers.iter().filter(|layer| layer.1).map(|layer| layer.0.clone()).collect();
            buttons(ui, [("Open", vec![Action::Open(source.clone(), ReadOptions { matrix: None, walls })])])
        }
        Dialog::Lossy(path, losses) => {
            ui.heading("This format cannot hold everything");
            ui.label(format!("{} would lose {}. A .gridwalk file keeps it all.", path.display(), losses.join(", ")));
            buttons(
                ui,
                [
                    ("Choose another", vec![Command::SaveAs.into()]),
                    ("Save without", vec![Action::SaveLossy(path.clone())]),
                ],
            )
        }
        Dialog::Address(address) => {
            ui.heading("Address for links");
            ui.label("A link opens the scene in the browser build. Where is your copy of that?");
            line_of_text(ui, address, "https://example.org/gridwalk/");
            let address = address.trim();
            let address = if address.is_empty() || address.contains("://") {
                address.into()
            } else {
                format!("https://{address}")
            };
            let preferences = Preferences { address, ..screen.stage.preferences.clone() };
            buttons(ui, [("Copy link", vec![Action::Prefer(preferences.into()), Command::CopyLink.into()])])
        }
    }
}

fn line_of_text(ui: &mut Ui, text: &mut String, hint: &str) {
    let response = ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(6));
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
}

/// The choices, and Cancel. Enter takes the first, unless it would replace a file.
fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Vec<Action>); N]) -> Option<Vec<Action>> {
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && choices[0].0 != REPLACE;
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (place, (label, actions)) in choices.into_iter().chain([("Cancel", Vec::new())]).enumerate() {
            let accent = ui.visuals().selection.bg_fill;
            let button = if place == 0 {
                Button::new(egui::RichText::new(label).color(Color32::WHITE)).fill(accent)
            } else {
                Button::new(label)
            };
            if ui.add(button).clicked() || (place == 0 && is_entered) {
                chosen = Some(actions);
            }
        }
    });
    chosen
}

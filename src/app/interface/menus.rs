//! The top bar: menus and tabs.

use crate::app::icons as glyph;
use bevy_egui::egui::{self, Align, Button, Layout, MenuBar, Ui, vec2};
use strum::VariantArray;

use super::{
    Dialog, Screen, icon,
    widgets::{labelled, remark, shortcut},
};
use crate::{
    app::{Action, Command, Preferences, Purpose, platform::IS_BROWSER},
    picture::{ExportFormat, Theme},
    scene::Tab,
};

pub(super) fn bar(ui: &mut Ui, screen: &Screen) {
    let (whole, is_narrow) = (ui.max_rect(), ui.available_width() < 760.0);
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(30.0);
        ui.spacing_mut().button_padding = vec2(if is_narrow { 4.0 } else { 8.0 }, 5.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button("File", |ui| file(ui, screen));
        ui.menu_button("Edit", |ui| edit(ui, screen));
        ui.menu_button("View", |ui| view(ui, screen));
        if !is_narrow {
            ui.menu_button("Help", |ui| {
                items(ui, screen, &[Command::Help]);
                remark(ui, concat!("  gridwalk ", env!("CARGO_PKG_VERSION")));
            });
            ui.add_space((whole.center().x - 215.0 - ui.cursor().min.x).max(8.0));
        }
        for &tab in Tab::VARIANTS {
            let command = Command::GoTo(tab);
            let button = if is_narrow {
                Button::new(icon(command.entry().icon)).min_size(vec2(30.0, 0.0))
            } else {
                labelled(command)
            };
            screen.add(ui, command, button.selected(screen.stage.tab() == tab));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let all = [Command::ToggleControls, Command::ToggleInspector, Command::Present, Command::NextTheme];
            for &command in all.iter().take(if is_narrow { 2 } else { 4 }).rev() {
                screen.icon_button(ui, command);
            }
        });
    });
}

fn items(ui: &mut Ui, screen: &Screen, commands: &[Command]) {
    ui.set_min_width(270.0);
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
    let history = screen.stage.document.history();
    for &command in commands {
        let is_possible =
            (command != Command::Undo || history.can_undo()) && (command != Command::Redo || history.can_redo());
        let button = labelled(command).shortcut_text(shortcut(ui, command));
        if ui.add_enabled(is_possible && command.entry().scope.includes(screen.stage.tab()), button).clicked() {
            screen.send(command);
        }
    }
}

fn file(ui: &mut Ui, screen: &Screen) {
    items(ui, screen, &[Command::New, Command::Open]);
    let recent = &screen.stage.preferences.recent;
    if !recent.is_empty() {
        ui.menu_button((icon(glyph::CLOCK), "Recent files"), |ui| {
            for path in recent {
                if ui
                    .button(path.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(path.display().to_string())
                    .clicked()
                {
                    screen.send(Action::UsePath(Purpose::Open, path.clone()));
                }
            }
        });
    }
    if !screen.drafts.others.is_empty() {
        ui.menu_button((icon(glyph::LIFEBUOY), "Unsaved work"), |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| drafts(ui, screen))
        });
    }
    ui.separator();
    items(ui, screen, &[Command::Save, Command::SaveAs, Command::CopyLink]);
    if !IS_BROWSER && ui.button((icon(glyph::GLOBE), "Address for links…")).clicked() {
        screen.send(Action::Show(Some(Dialog::Address(screen.stage.preferences.address.clone()))));
    }
    ui.separator();
    items(
        ui,
        screen,
        &ExportFormat::VARIANTS
            .iter()
            .map(|&format| Command::Export(format))
            .chain([Command::Worksheet])
            .collect::<Vec<_>>(),
    );
}

fn drafts(ui: &mut Ui, screen: &Screen) {
    for draft in &screen.drafts.others {
        ui.horizontal(|ui| {
            if ui.add(Button::new(&draft.name).shortcut_text(draft.age()).min_size(vec2(220.0, 0.0))).clicked() {
                screen.send(Action::Recover(draft.id.clone()));
            }
            ui.menu_button(icon(glyph::TRASH), |ui| {
                if ui.button("Discard it for good").clicked() {
                    screen.send(Action::Discard(draft.id.clone()));
                }
            });
        });
    }
}

fn edit(ui: &mut Ui, screen: &Screen) {
    items(ui, screen, &[Command::Undo, Command::Redo]);
    ui.separator();
    items(ui, screen, &[Command::Copy, Command::Paste]);
    ui.separator();
    items(ui, screen, &[Command::Generate, Command::Resize, Command::ClearAll]);
}

fn view(ui: &mut Ui, screen: &Screen) {
    items(ui, screen, &[Command::ZoomIn, Command::ZoomOut, Command::Fit]);
    ui.separator();
    items(
        ui,
        screen,
        &[Command::ToggleControls, Command::ToggleInspector, Command::LargerInterface, Command::SmallerInterface],
    );
    items(ui, screen, &[Command::Present, Command::Help]);
    ui.separator();
    for (theme, name) in [(Theme::Light, "Light"), (Theme::Dark, "Dark"), (Theme::ColourBlind, "Colour-blind safe")] {
        if ui.radio(screen.stage.preferences.theme == theme, name).clicked() {
            screen.send(Action::Prefer(Preferences { theme, ..screen.stage.preferences.clone() }.into()));
        }
    }
}

//! Play's panels, and the card at the finish.

use crate::app::icons as glyph;
use bevy_egui::egui::{self, Align2, Area, Button, RichText, Ui, vec2};

use super::{Difficulty, game::HINT_PENALTY, levels};
use crate::app::{
    Action, Command, Preferences,
    interface::{
        Screen, bold, tint,
        widgets::{heading, remark, segments},
    },
};

fn title(screen: &Screen) -> String {
    screen
        .stage
        .arcade
        .number
        .map_or(screen.stage.document.origin().name.clone(), |number| format!("{number}. {}", levels::name(number)))
}

pub fn controls(ui: &mut Ui, screen: &Screen) {
    let (arcade, preferences) = (&screen.stage.arcade, &screen.stage.preferences);
    ui.add_space(4.0);
    ui.heading(title(screen));
    ui.label("Reach G, the goal. Walk with the arrows or WASD, or swipe. You run on to the next junction.");
    if arcade.game.level.grid.is_weighted() {
        remark(ui, "Mud is slow: the shortest way may not be the quickest.");
    }
    heading(ui, "Rival");
    let mut rival = preferences.rival;
    segments(
        ui,
        &mut rival,
        &[
            (Difficulty::Off, "Off"),
            (Difficulty::Easy, "Easy"),
            (Difficulty::Medium, "Medium"),
            (Difficulty::Hard, "Hard"),
        ],
    );
    if rival != preferences.rival {
        screen.send(Action::Prefer(Preferences { rival, ..(**preferences).clone() }.into()));
        screen.send(Command::Retry);
    }
    heading(ui, "Levels");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let last = preferences.level.saturating_add(1).next_multiple_of(5).max(10);
        for number in last.saturating_sub(39).max(1)..=last {
            let button = Button::new((egui::Atom::grow(), number.to_string(), egui::Atom::grow()))
                .gap(0.0)
                .selected(arcade.number == Some(number));
            if ui
                .add_enabled(number <= preferences.level, button.min_size(vec2(41.0, 30.0)))
                .on_hover_text(levels::name(number))
                .clicked()
            {
                screen.send(Action::PlayLevel(number));
            }
        }
    });
    ui.add_space(4.0);
    screen.button_grid(ui, 2, &[Command::PlayMyMap, Command::CopyLink], |_| false);
    remark(ui, "A link challenges a friend to beat your time on this maze.");
}

pub fn bar(ui: &mut Ui, screen: &Screen) {
    let (arcade, game) = (&screen.stage.arcade, &screen.stage.arcade.game);
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(30.0);
        screen.button(ui, Command::Retry);
        screen.button(ui, Command::Hint).on_hover_text(format!("It costs {HINT_PENALTY} seconds."));
        ui.add_space(12.0);
        ui.add_sized([76.0, 28.0], egui::Label::new(bold(format!("{:.1} s", game.seconds)).size(20.0)));
        ui.add_sized([76.0, 28.0], egui::Label::new(format!("{} steps", game.player.steps)));
        let times = [
            ("Your record", screen.stage.preferences.records.get(&game.fingerprint).copied()),
            ("Time to beat", arcade.to_beat),
        ];
        for text in times.into_iter().filter_map(|(name, time)| Some(format!("{name}: {:.1} s", time?))) {
            ui.label(text);
        }
        match &game.rival {
            _ if game.seconds == 0.0 => remark(ui, "The clock starts with your first step."),
            Some(rival) if rival.seconds < game.seconds && !game.is_won() => {
                remark(ui, "The rival is home. Finish to unlock the next level.")
            }
            _ => {}
        }
    });
}

pub fn card(ui: &Ui, screen: &Screen, map: egui::Rect) {
    let (arcade, game, palette) = (&screen.stage.arcade, &screen.stage.arcade.game, screen.palette());
    if !game.is_won() {
        return;
    }
    let stars = 1
        + usize::from(game.player.steps <= game.best_steps * 3 / 2)
        + usize::from(game.player.steps <= game.best_steps && game.hints == 0);
    let headline = match (arcade.to_beat, &game.rival) {
        (Some(time), _) if game.seconds < time => "You beat the challenge!",
        (None, Some(rival)) if game.seconds < rival.seconds => "You beat the rival!",
        (None, Some(_)) => "The rival got there first",
        _ => "You made it!",
    };
    let record =
        arcade.old_record.filter(|&old| old <= game.seconds).map_or("new!".into(), |old| format!("{old:.1} s"));
    let rows: [Option<[String; 3]>; 5] = [
        Some(["You".into(), format!("{:.1} s", game.seconds), format!("{} steps", game.player.steps)]),
        Some(["Best possible".into(), format!("{:.1} s", game.best_seconds), format!("{} steps", game.best_steps)]),
        game.rival.as_ref().map(|rival| ["Rival".into(), format!("{:.1} s", rival.seconds), String::new()]),
        arcade.to_beat.map(|time| ["Time to beat".into(), format!("{time:.1} s"), String::new()]),
        Some(["Your record".into(), record, String::new()]),
    ];
    Area::new("finish".into()).pivot(Align2::CENTER_CENTER).fixed_pos(map.center()).show(ui.ctx(), |ui| {
        egui::Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(250.0);
            ui.vertical_centered(|ui| {
                remark(ui, title(screen));
                ui.heading(headline);
                ui.label(
                    RichText::new("★".repeat(stars) + &"☆".repeat(3 - stars))
                        .size(32.0)
                        .color(tint(palette.path.mix(palette.series[1], 0.35))),
                );
            });
            egui::Grid::new("times").spacing([24.0, 0.0]).show(ui, |ui| {
                for row in rows.into_iter().flatten() {
                    for cell in row {
                        ui.label(cell);
                    }
                    ui.end_row();
                }
            });
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                screen.main_button(ui, Command::NextLevel, glyph::ARROW_RIGHT, "Next level");
                screen.button(ui, Command::Retry);
            });
        });
    });
}

//! The drawing tools and the generator, which several tabs show.

use bevy_egui::egui::{DragValue, Slider, Ui};

use super::{
    Screen,
    widgets::{choice, field, remark, swatch},
};
use crate::{
    app::{Action, Command, Tool, tools::WIDEST_BRUSH},
    grid::{Cell, Size},
    maze::{Maze, Recipe},
};

const INKS: [(Cell, &str); 6] = [
    (Cell::WALL, "Wall"),
    (Cell::ground_capped(2), "Grass"),
    (Cell::ground_capped(3), "Sand"),
    (Cell::MUD, "Mud"),
    (Cell::ground_capped(9), "Swamp"),
    (Cell::ground_capped(0), "Ice"),
];

pub fn drawing_tools(ui: &mut Ui, screen: &Screen) {
    let (tab, tools) = (screen.stage.tab(), &screen.tools);
    let all =
        [Tool::Brush, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Fill, Tool::Pan, Tool::Markers, Tool::RunUntil]
            .map(Command::Use);
    let offered: Vec<Command> = all.into_iter().filter(|command| command.entry().scope.includes(tab)).collect();
    screen.button_grid(ui, 2, &offered, |command| command == Command::Use(tools.chosen(tab)));

    let (mut ink, mut width) = (tools.ink, tools.width);
    ui.horizontal(|ui| {
        swatch(ui, screen.palette().ground(ink));
        ui.scope(|ui| {
            ui.set_width(ui.available_width() - 78.0);
            let name = |cell| INKS.iter().find(|ink| ink.0 == cell).map_or("Other ground", |ink| ink.1).to_owned();
            choice(ui, "ink", &mut ink, &INKS.map(|ink| ink.0), name);
        });
        let mut cost = ink.cost().unwrap_or(1);
        if ui.add_enabled(!ink.is_wall(), DragValue::new(&mut cost).range(0..=Cell::MAX_COST).prefix("cost ")).changed()
        {
            ink = Cell::ground_capped(cost);
        }
    });
    field(ui, "Brush size", |ui| ui.add(Slider::new(&mut width, 1..=WIDEST_BRUSH)));
    remark(ui, tools.chosen(tab).hint());
    if (ink, width) != (tools.ink, tools.width) {
        screen.send(Action::Ink(ink));
        screen.send(Action::BrushWidth(width));
    }
}

/// Two numbers for a size, each at least `least`.
pub(super) fn size_fields(ui: &mut Ui, size: &mut Size, least: i32) {
    let [mut width, mut height] = [size.width(), size.height()].map(|side| side as usize);
    ui.add(DragValue::new(&mut width).range(least as usize..=Size::MAX_SIDE));
    ui.label("×");
    ui.add(DragValue::new(&mut height).range(least as usize..=Size::MAX_SIDE));
    *size = Size::new(width, height).unwrap_or(*size);
}

pub fn generator(ui: &mut Ui, screen: &Screen) {
    screen.configure(|setup| {
        let recipe = &mut setup.generator;
        choice(ui, "maze", &mut recipe.maze, Maze::ALL, |maze| maze.to_string());
        remark(ui, recipe.maze.summary());
        field(ui, "Size", |ui| size_fields(ui, &mut recipe.size, Recipe::MIN_SIDE));
        // As text, because a number widget would round a long seed.
        let mut seed = recipe.seed.to_string();
        if field(ui, "Seed", |ui| ui.text_edit_singleline(&mut seed)).changed() {
            recipe.seed = if seed.is_empty() { 0 } else { seed.parse().unwrap_or(recipe.seed) };
        }
        if recipe.maze.is_perfect() {
            field(ui, "Braid", |ui| ui.add(Slider::new(&mut recipe.braid, 0.0..=1.0).max_decimals(2)))
                .on_hover_text("The share of dead ends that open into loops");
        }
    });
    let commands = [Command::Generate, Command::WatchGenerate]
        .into_iter()
        .filter(|command| command.entry().scope.includes(screen.stage.tab()));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for command in commands {
            screen.button(ui, command);
        }
    });
}

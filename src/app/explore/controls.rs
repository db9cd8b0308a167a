//! The Explore tab's controls.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Slider, Ui};
use strum::VariantArray;

use crate::{
    app::{
        Command,
        interface::{
            Screen, drawing_tools, generator, paint,
            widgets::{choice, field, fold, heading, remark, segments, swatch},
        },
    },
    grid::{Cell, Corners, Direction, Marker, Moves},
    picture::{Color, Shape, arrowhead, marker_shapes},
    scene::Numbers,
    search::{Algorithm, Heuristic, Order, Settings, Structure, Ties},
};

pub fn panel(ui: &mut Ui, screen: &Screen) {
    heading(ui, "Algorithm");
    search(ui, screen);
    fold(ui, "Draw", true, |ui| {
        drawing_tools(ui, screen);
        screen.button_grid(ui, 2, &[Command::Undo, Command::ClearAll], |_| false);
    });
    fold(ui, "Maze", false, |ui| generator(ui, screen));
    fold(ui, "Overlays", false, |ui| overlays(ui, screen));
}

/// The algorithm, what it guarantees, and its options.
pub fn search(ui: &mut Ui, screen: &Screen) {
    screen.configure(|setup| {
        algorithm(ui, &mut setup.search);
        remark(
            ui,
            format!(
                "{} {}",
                setup.search.algorithm.summary(),
                setup.search.promise(&screen.stage.document.level().grid)
            ),
        );
        fold(ui, "Options", false, |ui| options(ui, &mut setup.search));
    });
}

pub fn algorithm(ui: &mut Ui, settings: &mut Settings) {
    let mut algorithm = settings.algorithm;
    choice(ui, "algorithm", &mut algorithm, Algorithm::ALL, |algorithm| algorithm.title().into());
    *settings = settings.adapted_to(algorithm);
}

/// Only the options that the algorithm has. A movement rule that it lacks is greyed, with the reason.
pub fn options(ui: &mut Ui, settings: &mut Settings) {
    let algorithm = settings.algorithm;
    let refusal = |edit: &dyn Fn(&mut Settings)| {
        let mut changed = *settings;
        edit(&mut changed);
        changed.check().err().map(|error| error.to_string())
    };
    let refusals = [
        refusal(&|settings| settings.movement.moves = Moves::Four),
        refusal(&|settings| settings.movement.corners = Corners::One),
    ];
    let unless_refused = |ui: &mut Ui, reason: &Option<String>, fill: &mut dyn FnMut(&mut Ui)| {
        ui.add_enabled_ui(reason.is_none(), fill);
        if let Some(reason) = reason {
            remark(ui, format!("{reason}."));
        }
    };
    let movement = &mut settings.movement;
    unless_refused(ui, &refusals[0], &mut |ui| {
        field(ui, "Moves", |ui| segments(ui, &mut movement.moves, &[(Moves::Four, "4"), (Moves::Eight, "8")]))
    });
    if movement.has_diagonals() {
        let corners = [(Corners::Never, "never"), (Corners::One, "one"), (Corners::Always, "always")];
        unless_refused(ui, &refusals[1], &mut |ui| {
            field(ui, "Cut corners", |ui| segments(ui, &mut movement.corners, &corners))
        });
    }
    if algorithm.has_heuristic() {
        let automatic = Settings { heuristic: Heuristic::Auto, ..*settings }.heuristic_in_use();
        let name = |heuristic: Heuristic| {
            if heuristic == Heuristic::Auto { format!("auto ({automatic})") } else { heuristic.to_string() }
        };
        field(ui, "Heuristic", |ui| choice(ui, "heuristic", &mut settings.heuristic, Heuristic::VARIANTS, name));
    }
    if algorithm.has_weight() {
        field(ui, "Weight", |ui| {
            ui.add(Slider::new(&mut settings.weight, 0.0..=5.0).max_decimals(2).clamping(egui::SliderClamping::Never))
        });
        settings.weight = settings.weight.max(*Settings::WEIGHTS.start()).min(*Settings::WEIGHTS.end());
    }
    if algorithm.structure() == Structure::PriorityQueue {
        field(ui, "Ties", |ui| choice(ui, "ties", &mut settings.ties, Ties::VARIANTS, |ties| ties.to_string()));
    }
    if algorithm == Algorithm::Dfs {
        ui.checkbox(&mut settings.recursive, "Recursive: mark cells when taken");
    }
    neighbour_order(ui, settings);
    *settings = settings.adapted_to(algorithm);
}

fn neighbour_order(ui: &mut Ui, settings: &mut Settings) {
    let mut order: Vec<Direction> = settings
        .order
        .directions()
        .into_iter()
        .filter(|way| settings.movement.has_diagonals() || !way.is_diagonal())
        .collect();
    ui.label("Neighbour order");
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 4.0);
        for place in 0..order.len() {
            let arrow = ["↑", "↓", "←", "→", "↖", "↗", "↙", "↘"][order[place] as usize];
            if ui
                .add(egui::Button::new(arrow).min_size(egui::vec2(22.0, 24.0)))
                .on_hover_text("Try it one place earlier")
                .clicked()
                && place > 0
            {
                order.swap(place, place - 1);
                settings.order = Order::starting_with(&order);
            }
        }
    });
}

pub fn overlays(ui: &mut Ui, screen: &Screen) {
    screen.configure(|setup| {
        let numbers = [(Numbers::Off, "Plain"), (Numbers::Costs, "g, h, f"), (Numbers::Order, "Visit order")];
        segments(ui, &mut setup.overlays.numbers, &numbers);
        ui.checkbox(&mut setup.overlays.parents, Command::ToggleParents.entry().label);
        ui.checkbox(&mut setup.overlays.heat, Command::ToggleHeat.entry().label);
        match setup.overlays.numbers {
            Numbers::Off => {}
            _ if screen.view.viewports().any(|view| view.scale < 16.0) => remark(ui, "Zoom in to see the numbers."),
            Numbers::Costs if setup.search.algorithm.has_weight() => {
                remark(ui, "f is large. Zoomed in, g is top left and h top right.")
            }
            _ => {}
        }
    });
}

pub fn legend(ui: &mut Ui, screen: &Screen) {
    let palette = screen.palette();
    let entries = [
        ("Start", palette.open),
        ("Goal", palette.open),
        ("Wall", palette.wall),
        ("Mud", palette.ground(Cell::MUD)),
        ("Frontier", palette.frontier[0]),
        ("Current", palette.current),
        ("Visited", palette.visited[0]),
        ("Path", palette.path),
    ];
    let from_goal =
        screen.stage.document.setup().search.algorithm.is_bidirectional().then_some(("From goal", palette.visited[1]));
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::vec2(4.0, 2.0), 18.0);
        for (name, color) in entries.into_iter().chain(from_goal) {
            let rect = swatch(ui, if matches!(name, "Start" | "Goal") { palette.panel } else { color });
            let (centre, mut shapes) = (Vec2::new(rect.center().x, rect.center().y), Vec::new());
            match name {
                "Start" => marker_shapes(Marker::Start, centre, 16.0, palette, &mut shapes),
                "Goal" => marker_shapes(Marker::Goal, centre, 16.0, palette, &mut shapes),
                "Frontier" => shapes.push(Shape::Disc { centre, radius: 2.0, color: Color::hex(0xffffff) }),
                "Mud" => shapes.push(Shape::label(centre, 9.0, "5", color.ink())),
                "Path" => shapes.push(arrowhead(centre, Vec2::X, 6.0, palette.path_edge)),
                _ => {}
            }
            paint(ui.painter(), shapes);
            remark(ui, name);
            ui.add_space(5.0);
        }
    });
}

//! The Units tab's panels.

use std::collections::BTreeMap;

use crate::app::icons as glyph;
use bevy::utils::default;
use bevy_egui::egui::{Button, DragValue, Slider, SliderClamping, Ui, vec2};

use super::{DEMOS, UnitsAction, orders::TIME_SCALES};
use crate::{
    app::{
        Action, Command, Source, Tool,
        interface::{
            Screen, bold, drawing_tools, generator, icon,
            widgets::{field, fold, heading, remark, segments},
        },
    },
    crowd::{Activity, Crowd, Profile, Routing, Shortfall},
    scene::Tab,
};

pub fn controls(ui: &mut Ui, screen: &Screen) {
    heading(ui, "Demo scenes");
    for row in DEMOS.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(title, text) in row {
                if ui.add(Button::new(title).min_size(vec2(110.0, 26.0))).clicked() {
                    screen.send(Action::Open(Source::text(title, text), default()));
                }
            }
        });
    }
    heading(ui, "Tools");
    let tool = screen.tools.chosen(Tab::Units);
    let tools = [Tool::Select, Tool::Units, Tool::Spawner, Tool::Exit, Tool::Order].map(Command::Use);
    screen.button_grid(ui, 2, &tools, |command| command == Command::Use(tool));
    let mut is_queueing = screen.sandbox.is_queueing;
    if tool == Tool::Order && ui.checkbox(&mut is_queueing, "Queue orders, as Shift does").changed() {
        screen.send(Action::Units(UnitsAction::Queue(is_queueing)));
    }
    drawing_tools(ui, screen);
    fold(ui, "Maze", false, |ui| generator(ui, screen));
}

pub fn details(ui: &mut Ui, screen: &Screen) {
    let Some(crowd) = screen.navigation.as_ref().map(|navigation| navigation.crowd()) else { return };
    let count = screen.sandbox.selected.len();
    heading(ui, &if count == 0 { "New units".into() } else { format!("{count} selected") });
    tuning(ui, screen);
    if count > 0 {
        screen.button_grid(ui, 2, &[Command::Stop, Command::Hold, Command::RemoveUnits, Command::SelectAll], |_| false);
        if ui.button((icon(glyph::REPEAT), "Patrol the waypoints")).clicked() {
            screen.send(Action::Units(UnitsAction::Patrol));
        }
        activities(ui, screen, crowd);
    } else if !crowd.units().is_empty() {
        screen.button(ui, Command::SelectAll);
        remark(ui, "Select units to tune them and see what they are doing. With none selected, an order goes to all.");
    }
    fold(ui, "Overlays", true, |ui| {
        screen.configure(|setup| {
            let overlays = &mut setup.overlays;
            ui.checkbox(&mut overlays.paths, "Paths");
            ui.checkbox(&mut overlays.flow, "Flow field");
            ui.checkbox(&mut overlays.clearance, "Clearance for this radius");
            ui.checkbox(&mut overlays.velocities, "Velocities");
            ui.checkbox(&mut overlays.range, "Movement range in 2 seconds");
        });
    });
    if let Some(first) = crowd.spawners().first() {
        let mut waves = first.clone();
        heading(ui, "Waves");
        field(ui, "Units", |ui| {
            ui.add(DragValue::new(&mut waves.count).range(1..=1000).clamp_existing_to_range(false))
        });
        field(ui, "Every", |ui| {
            ui.add(DragValue::new(&mut waves.every).range(0.5..=120.0).clamp_existing_to_range(false).suffix(" s"))
        });
        field(ui, "Waves left", |ui| {
            ui.add(DragValue::new(&mut waves.waves).range(0..=1000).clamp_existing_to_range(false))
        });
        if crowd.exits().is_empty() {
            remark(ui, "Add an exit for them to head for.");
        }
        if waves != *first {
            screen.send(Action::Units(UnitsAction::Waves(waves)));
        }
    }
}

fn tuning(ui: &mut Ui, screen: &Screen) {
    let (mut profile, mut range) = (screen.sandbox.profile, screen.sandbox.follow_range);
    let sliders = [
        ("Radius", &mut profile.radius, Profile::RADII),
        ("Speed", &mut profile.speed, Profile::SPEEDS),
        ("Acceleration", &mut profile.acceleration, Profile::ACCELERATIONS),
        ("Avoidance", &mut profile.avoidance, Profile::AVOIDANCES),
        ("Follow at", &mut range, 1.0..=20.0),
    ];
    for (name, value, limits) in sliders {
        let is_logarithmic = *limits.start() > 0.0;
        field(ui, name, |ui| {
            ui.add(
                Slider::new(value, limits).logarithmic(is_logarithmic).max_decimals(2).clamping(SliderClamping::Edits),
            )
        });
    }
    field(ui, "Routing", |ui| {
        segments(ui, &mut profile.routing, &[(Routing::Auto, "Auto"), (Routing::Path, "Path"), (Routing::Flow, "Flow")])
    });
    if profile != screen.sandbox.profile {
        screen.send(Action::Units(UnitsAction::Tune(profile)));
    }
    if range != screen.sandbox.follow_range {
        screen.send(Action::Units(UnitsAction::FollowRange(range)));
    }
    screen.button(ui, Command::CopyAsRust);
}

/// What the selected units are doing, and why.
fn activities(ui: &mut Ui, screen: &Screen, crowd: &Crowd) {
    let mut counts: BTreeMap<(Activity, Option<Shortfall>), usize> = BTreeMap::new();
    for unit in screen.sandbox.selected.iter().filter_map(|&id| crowd.unit(id)) {
        let bound_short = unit.shortfall().filter(|_| unit.activity() == Activity::Moving);
        *counts.entry((unit.activity(), bound_short)).or_default() += 1;
    }
    screen.card(ui, screen.palette().accent, |ui| {
        for ((activity, bound_short), count) in counts {
            let text = match bound_short {
                Some(Shortfall::TooWide) => "Moving as near as it can: too wide for the gap".into(),
                Some(Shortfall::Unreachable) => "Moving as near as it can: the goal is unreachable".into(),
                None => activity.to_string(),
            };
            ui.label(if screen.sandbox.selected.len() == 1 { text } else { format!("{count} × {text}") });
        }
    });
}

pub fn bar(ui: &mut Ui, screen: &Screen) {
    let is_playing = screen.sandbox.is_playing;
    ui.horizontal_wrapped(|ui| {
        screen.icon_button(ui, Command::Reset).on_hover_text("Back to your last edit");
        screen.main_button(
            ui,
            Command::PlayPause,
            if is_playing { glyph::PAUSE } else { glyph::PLAY },
            if is_playing { "Pause" } else { "Play" },
        );
        screen.icon_button(ui, Command::Step);
        let mut scale = screen.sandbox.time_scale;
        let names = TIME_SCALES.map(|scale| format!("{scale}×"));
        let options: Vec<(f32, &str)> = TIME_SCALES.into_iter().zip(names.iter().map(String::as_str)).collect();
        ui.allocate_ui(vec2(230.0, 24.0), |ui| segments(ui, &mut scale, &options));
        if scale != screen.sandbox.time_scale {
            screen.send(Action::Units(UnitsAction::TimeScale(scale)));
        }
        ui.add_space(8.0);
        ui.label(bold(screen.navigation.as_ref().map_or("Preparing…".into(), |navigation| status(navigation.crowd()))));
    });
}

fn status(crowd: &Crowd) -> String {
    let count = |wanted: fn(Activity) -> bool| crowd.units().iter().filter(|unit| wanted(unit.activity())).count();
    let (arrived, short) = (
        count(|activity| activity == Activity::Arrived),
        count(|activity| matches!(activity, Activity::StoppedShort(_) | Activity::Stuck)),
    );
    match (crowd.units().len(), short) {
        (0, _) if crowd.spawners().is_empty() => "No units: add some, or open a demo scene.".into(),
        (units, 0) => format!("Units: {units}, Arrived: {arrived}, Time: {:.1} s", crowd.seconds()),
        (units, _) => {
            format!("Units: {units}, Arrived: {arrived}, Stopped short: {short}, Time: {:.1} s", crowd.seconds())
        }
    }
}

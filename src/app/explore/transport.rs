//! The bottom bar: the timeline, the speed and the status.

use crate::app::icons as glyph;
use bevy_egui::egui::{Align, Layout, RichText, Slider, TextStyle, TextWrapMode, Ui, WidgetText, vec2};

use super::{Clock, SPEEDS, controls::legend};
use crate::{
    app::{
        Action, Command,
        interface::{Screen, bold, widgets::remark},
        map::Stage,
    },
    scene::Tab,
    search::Status,
    teach::status_line,
};

/// The search's result so far, or what is missing.
pub fn status(stage: &Stage) -> String {
    let level = stage.document.level();
    match (&stage.carver.carving, stage.search.lanes.first()) {
        (Some(carving), _) => format!("Carving: {} of {} cells", carving.step(), carving.steps()),
        _ if level.start.is_none() => "No start: right-click a cell to place it, then again for the goal.".into(),
        _ if level.goal.is_none() => "No goal: right-click a cell to place it.".into(),
        _ if let Some((marker, _)) = level.markers().find(|&(_, pos)| !level.grid.is_open(pos)) => {
            format!("The {marker} is on a wall: drag it off.")
        }
        (_, None) => "Preparing…".into(),
        (_, Some(lane)) if stage.search.clock.step == 0 && lane.replay.status() == Status::Searching => {
            match stage.tab() {
                Tab::Race => "Ready. Press Space to race.".into(),
                _ => format!("{}: Ready. Press Space to search.", lane.replay.question().settings.algorithm.title()),
            }
        }
        _ if stage.tab() == Tab::Race => format!(
            "{} {}",
            if stage.search.is_over() { "All finished by step" } else { "Step" },
            stage.search.shown_step()
        ),
        (_, Some(lane)) => status_line(&lane.replay, &level.grid),
    }
}

pub fn bar(ui: &mut Ui, screen: &Screen, is_presenting: bool) {
    let (search, carver) = (&screen.stage.search, &screen.stage.carver);
    let (clock, shown, last) = match &carver.carving {
        Some(carving) => (&carver.clock, carving.step(), carving.steps()),
        None => (&search.clock, search.shown_step(), search.last_step().unwrap_or(0).max(search.shown_step())),
    };
    if let Some(lane) = search.lanes.first().filter(|_| is_presenting && screen.stage.tab() != Tab::Race) {
        let lesson =
            screen.stage.document.setup().lesson.as_ref().filter(|lesson| shown == 0 && !lesson.question.is_empty());
        let guess = screen.quiz.last.as_ref().filter(|_| screen.quiz.is_on).map(|guess| guess.explanation.clone());
        let verdict = lane.summary.as_ref().filter(|_| search.is_over()).map(|summary| summary.verdict.to_string());
        let caption = guess
            .or(verdict)
            .or(lesson.map(|lesson| lesson.question.clone()))
            .unwrap_or_else(|| lane.replay.sentence());
        ui.allocate_ui(vec2(ui.available_width(), 40.0), |ui| {
            ui.set_min_height(40.0);
            ui.label(RichText::new(caption).size(16.0));
        });
    }
    let is_narrow = ui.available_width() < 560.0;
    ui.horizontal(|ui| {
        screen.icon_button(ui, Command::Reset);
        screen.icon_button(ui, Command::StepBack);
        let is_running =
            clock.is_playing || (clock.step == Clock::END && !search.is_current && !search.lanes.is_empty());
        screen.main_button(
            ui,
            Command::PlayPause,
            if is_running { glyph::PAUSE } else { glyph::PLAY },
            if is_running { "Pause" } else { "Play" },
        );
        screen.icon_button(ui, Command::Step);
        screen.icon_button(ui, Command::Finish);
        ui.add_space(6.0);
        ui.spacing_mut().slider_width = (ui.available_width() - if is_narrow { 0.0 } else { 268.0 }).max(20.0);
        let mut step = if clock.step == Clock::END { shown } else { clock.step.min(last) };
        if ui
            .add_enabled(last > 0, Slider::new(&mut step, 0..=last.max(1)).show_value(false).smart_aim(false))
            .on_hover_text("Timeline")
            .changed()
        {
            screen.send(Action::Seek(step));
        }
        if !is_narrow {
            ui.add_space(10.0);
            speed(ui, screen);
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        let legend_width =
            if screen.stage.document.setup().search.algorithm.is_bidirectional() { 590.0 } else { 504.0 };
        let status = WidgetText::from(bold(status(&screen.stage))).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            ui.available_width(),
            TextStyle::Body,
        );
        let has_room = ui.available_width() > legend_width + status.size().x;
        let room = vec2(ui.available_width() - if has_room { legend_width } else { 0.0 }, 20.0);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(room.x.max(0.0));
            ui.label(status);
        });
        if has_room {
            legend(ui, screen);
        }
    });
    if is_narrow {
        ui.horizontal(|ui| speed(ui, screen));
    }
}

fn speed(ui: &mut Ui, screen: &Screen) {
    screen.configure(|setup| {
        remark(ui, "Speed");
        ui.spacing_mut().slider_width = 100.0;
        let mut notch = SPEEDS.partition_point(|&speed| speed < setup.speed);
        if ui.add(Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false).smart_aim(false)).changed() {
            setup.speed = SPEEDS[notch];
        }
        remark(ui, if setup.speed.is_finite() { format!("{} steps/s", setup.speed) } else { "instant".into() });
    });
}

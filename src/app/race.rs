//! The Race tab: two to four searches on one map, one clock and one camera.

use crate::app::icons as glyph;
use bevy_egui::egui::{self, Align, Align2, Button, Layout, Ui, vec2};
use egui_plot::{AxisHints, Line, Plot, PlotPoints};

use super::{
    explore::{Lane, controls},
    interface::{
        Screen, bold, drawing_tools, generator, icon, tint,
        widgets::{self, fold, remark, swatch},
    },
};
use crate::{
    picture::Viewport,
    scene::Setup,
    search::{Algorithm, Settings, Status, cost_text},
    teach::{Verdict, status_line},
};

pub(super) fn panel(ui: &mut Ui, screen: &Screen) {
    widgets::heading(ui, "Racers");
    screen.configure(|setup| {
        let (mut removed, count) = (None, setup.racers.len());
        for (place, settings) in setup.racers.iter_mut().enumerate() {
            ui.push_id(place, |ui| {
                ui.horizontal(|ui| {
                    swatch(ui, screen.palette().series[place]);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if ui
                            .add_enabled(count > *Setup::RACERS.start(), Button::new(icon(glyph::X)))
                            .on_hover_text("Remove")
                            .clicked()
                        {
                            removed = Some(place);
                        }
                        controls::algorithm(ui, settings);
                    });
                });
                egui::CollapsingHeader::new("Options").show_unindented(ui, |ui| controls::options(ui, settings));
            });
        }
        if let Some(place) = removed {
            setup.racers.remove(place);
        }
        if count < *Setup::RACERS.end() && ui.button((icon(glyph::PLUS), "Add a racer")).clicked() {
            let is_new = |algorithm: &Algorithm| setup.racers.iter().all(|racer| racer.algorithm != *algorithm);
            let newcomer = [Algorithm::Dijkstra, Algorithm::Greedy, Algorithm::Dfs, Algorithm::Bfs]
                .into_iter()
                .find(is_new)
                .unwrap_or_default();
            setup.racers.push(Settings { movement: setup.racers[0].movement, ..newcomer.into() });
        }
    });
    fold(ui, "Draw", false, |ui| drawing_tools(ui, screen));
    fold(ui, "Maze", false, |ui| generator(ui, screen));
    fold(ui, "Overlays", false, |ui| controls::overlays(ui, screen));
}

/// A pane's colour and status, above it.
pub(super) fn heading(ui: &Ui, screen: &Screen, pane: usize, view: &Viewport) {
    let Some(lane) = screen.stage.search.lanes.get(pane) else { return };
    let bottom = view.origin.y.clamp(view.min.y, view.max.y);
    let strip = egui::Rect::from_x_y_ranges(view.min.x..=view.max.x, bottom - 28.0..=bottom);
    let title = lane.replay.question().settings.algorithm.title();
    let text = if lane.replay.trace().steps() == 0 {
        title.into()
    } else {
        status_line(&lane.replay, &screen.stage.document.level().grid)
    };
    let (painter, color) = (ui.painter_at(strip), tint(screen.palette().text));
    let layout = |text: String| painter.layout_no_wrap(text, egui::FontId::proportional(12.5), color);
    let galley = Some(layout(text))
        .filter(|galley| galley.size().x < strip.width() - 24.0)
        .unwrap_or_else(|| layout(title.into()));
    let rect = Align2::CENTER_CENTER.anchor_size(strip.center() + vec2(8.0, 0.0), galley.size());
    painter.circle_filled(rect.left_center() - vec2(11.0, 0.0), 5.0, tint(screen.palette().series[pane]));
    painter.galley(rect.min, galley, color);
}

pub(super) fn results(ui: &mut Ui, screen: &Screen) {
    let lanes = &screen.stage.search.lanes;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size = vec2(20.0, 18.0);
        egui::Grid::new("results").spacing([12.0, 5.0]).show(ui, |ui| {
            for name in ["", "Cost", "Length", "Visited", "Peak frontier", "Time", "Verdict"] {
                remark(ui, name);
            }
            ui.end_row();
            for (lane, color) in lanes.iter().zip(screen.palette().series) {
                ui.label(
                    bold(lane.replay.question().settings.algorithm.title().replace("Bidirectional", "Bi."))
                        .color(tint(color)),
                );
                row(ui, lane);
                ui.end_row();
            }
        });
        ui.add_space(8.0);
        if ui.available_width() > 120.0 {
            ui.vertical(|ui| plot(ui, screen));
        }
    });
}

/// A racer's figures appear as it finishes, so the table does not spoil the race.
fn row(ui: &mut Ui, lane: &Lane) {
    let summary = lane.summary.as_ref().filter(|_| lane.replay.status() != Status::Searching);
    let cells = [
        lane.replay.path().map(|path| cost_text(path.cost())),
        lane.replay.path().map(|path| path.steps().to_string()),
        Some(lane.replay.trace().steps().to_string()),
        summary.map(|summary| summary.peak_frontier.to_string()),
        summary.map(|summary| time_text(summary.time)),
    ];
    for cell in cells {
        ui.label(cell.unwrap_or_else(|| "–".into()));
    }
    let Some(verdict) = summary.map(|summary| &summary.verdict) else {
        ui.label("–");
        return;
    };
    let short = match verdict {
        Verdict::NoPath => "no path".into(),
        Verdict::Cheapest => "cheapest".into(),
        Verdict::AnyAngle { .. } => "any angle".into(),
        Verdict::Dearer { by, .. } => format!("{} dearer", cost_text(*by)),
    };
    ui.label(short).on_hover_text(verdict.to_string());
}

/// Never in nanoseconds: beside "2.8µs", "442ns" looks like the slower one.
fn time_text(time: std::time::Duration) -> String {
    if time.as_micros() == 0 { format!("{:.1}µs", time.as_secs_f64() * 1e6) } else { format!("{time:.1?}") }
}

fn plot(ui: &mut Ui, screen: &Screen) {
    let search = &screen.stage.search;
    let peak = search.lanes.iter().filter_map(|lane| Some(lane.summary.as_ref()?.peak_frontier)).max().unwrap_or(1);
    remark(ui, "Frontier size by step");
    let plot = Plot::new("frontier")
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let plot = plot
        .show_background(false)
        .grid_color(tint(screen.palette().panel.mix(screen.palette().text, 0.25)))
        .y_axis_min_width(24.0);
    let plot = plot.custom_y_axes(vec![AxisHints::new_y().label_spacing(12.0..=14.0).min_thickness(26.0)]);
    plot.include_x(0).include_x(search.last_step().unwrap_or(1) as f64).include_y(0).include_y(peak as f64).show(
        ui,
        |plot| {
            for (lane, color) in search.lanes.iter().zip(screen.palette().series) {
                let so_far = lane
                    .summary
                    .iter()
                    .flat_map(|summary| &summary.frontier_sizes)
                    .filter(|[step, _]| *step <= lane.replay.trace().steps());
                let points: PlotPoints = so_far.map(|sample| sample.map(|value| value as f64)).collect();
                plot.line(
                    Line::new(lane.replay.question().settings.algorithm.title(), points).color(tint(color)).width(2.0),
                );
            }
        },
    );
}

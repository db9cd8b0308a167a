//! The linked view: this step in words, in code and in the frontier.

use bevy_egui::egui::{self, Align2, Sense, TextStyle, Ui, vec2};

use super::frontier;
use crate::{
    app::interface::{
        Screen, bold, tint,
        widgets::{fold, heading, remark, swatch},
    },
    grid::Pos,
    scene::Grade,
    search::Status,
    teach::{Replay, Verdict},
};

/// Returns the cell whose entry is under the pointer.
pub fn panel(ui: &mut Ui, screen: &Screen) -> Option<Pos> {
    let palette = screen.palette();
    if let Some(grade) = screen.answer.grade(screen.stage.document.level()) {
        screen.card(ui, if *grade == Grade::Shortest { palette.start } else { palette.goal }, |ui| {
            ui.label(bold(format!("This answer: {grade}")));
            ui.horizontal(|ui| {
                [(palette.accent, "The answer"), (palette.path, "A shortest path")]
                    .map(|(color, name)| (swatch(ui, color), remark(ui, name)))
            });
        });
    }
    let Some(lane) = screen.stage.search.lanes.first().filter(|_| screen.stage.carver.carving.is_none()) else {
        heading(ui, "Step by step");
        remark(ui, "Once there is a map with a start and a goal, each step of the search is explained here.");
        return None;
    };
    let replay = &lane.replay;
    heading(
        ui,
        &format!(
            "Step {}{}",
            replay.trace().steps(),
            lane.summary.as_ref().map_or(String::new(), |summary| format!(" of {}", summary.visited))
        ),
    );
    // A steady height keeps the rest of the panel still while the sentence changes.
    ui.scope(|ui| {
        ui.set_min_height(50.0);
        ui.label(replay.sentence());
    });
    if let Some(summary) = lane.summary.as_ref().filter(|_| replay.status() != Status::Searching) {
        let color = if matches!(summary.verdict, Verdict::Dearer { .. } | Verdict::NoPath) {
            palette.series[1]
        } else {
            palette.start
        };
        screen.card(ui, color, |ui| ui.label(summary.verdict.to_string()));
    }
    fold(ui, "Pseudocode", true, |ui| pseudocode(ui, screen, replay));
    frontier::show(ui, screen, lane)
}

fn pseudocode(ui: &mut Ui, screen: &Screen, replay: &Replay) {
    let (palette, lines) = (screen.palette(), replay.pseudocode());
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), lines.len() as f32 * 16.0 + 10.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 8.0, ui.visuals().faint_bg_color);
    for (line, place) in lines.into_iter().zip(0_u8..) {
        let row =
            egui::Rect::from_min_size(rect.min + vec2(0.0, 5.0 + f32::from(place) * 16.0), vec2(rect.width(), 16.0));
        if line.is_lit {
            painter.rect_filled(row, 0.0, tint(palette.panel.mix(palette.accent, 0.16)));
            painter.rect_filled(row.with_max_x(row.min.x + 3.0), 0.0, tint(palette.accent));
        }
        let color = if line.is_lit { palette.text } else { palette.faint_text() };
        let indent = 7.0 * (line.text.len() - line.text.trim_start().len()) as f32;
        painter.text(
            row.left_center() + vec2(10.0 + indent, 0.0),
            Align2::LEFT_CENTER,
            line.text.trim_start(),
            TextStyle::Monospace.resolve(ui.style()),
            tint(color),
        );
    }
}

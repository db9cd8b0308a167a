//! What floats over the map: messages, long work's progress, and the hovered cell's numbers.

use bevy::prelude::ResMut;
use bevy_egui::egui::{self, Align2, Area, Order, ProgressBar, Ui, vec2};
use web_time::Instant;

use super::{Interface, Pace, Screen, Wakefulness, tint};
use crate::app::{Command, jobs::JobKind, map::overlay::hover_text};

const SECONDS_SHOWN: f32 = 3.5;

pub(super) struct Notice {
    pub text: String,
    /// A problem stays until it is closed.
    pub is_problem: bool,
    posted: Instant,
}

impl Notice {
    pub fn post(notices: &mut Vec<Self>, text: &str, is_problem: bool) {
        notices.retain(|old| old.is_problem && old.text != text);
        notices.drain(..notices.len().saturating_sub(2));
        notices.push(Self { text: text.into(), is_problem, posted: Instant::now() });
    }
}

pub(super) fn expire(mut interface: ResMut<Interface>, mut pace: ResMut<Pace>) {
    interface.notices.retain(|notice| notice.is_problem || notice.posted.elapsed().as_secs_f32() < SECONDS_SHOWN);
    if interface.notices.iter().any(|notice| !notice.is_problem) {
        pace.at_least(Wakefulness::Dozing);
    }
}

pub(super) fn show(ui: &Ui, screen: &Screen, map: egui::Rect) {
    let (context, palette) = (ui.ctx(), screen.palette());
    let frame = egui::Frame::popup(ui.style()).inner_margin(vec2(12.0, 7.0));
    if let Some(text) = hover_text(screen) {
        let painter = ui.painter_at(map);
        let galley = painter.layout_no_wrap(text, egui::FontId::proportional(12.5), tint(palette.panel));
        let rect = Align2::LEFT_BOTTOM.anchor_size(map.left_bottom() + vec2(11.0, -6.0), galley.size());
        painter.rect_filled(rect.expand2(vec2(7.0, 3.0)), 6.0, tint(palette.text));
        painter.galley(rect.min, galley, tint(palette.panel));
    }

    let is_slow =
        |job: &&crate::app::jobs::Job| job.began.elapsed().as_secs_f32() > 0.25 && job.kind != JobKind::Drafting;
    let jobs: Vec<_> = screen.jobs.running().iter().filter(is_slow).collect();
    let has_buttons = !jobs.is_empty() || screen.interface.notices.iter().any(|notice| notice.is_problem);
    let area = Area::new("notices".into())
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(map.center_top() + vec2(0.0, 12.0));
    area.interactable(has_buttons).show(context, |ui| {
        ui.set_max_width((map.width() - 60.0).clamp(160.0, 520.0));
        for job in jobs {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(job.label);
                    match job.progress.share() {
                        0.0 => ui.weak(format!("{:.1} s", job.began.elapsed().as_secs_f32())),
                        share => ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(8.0)),
                    };
                    if matches!(job.kind, JobKind::Replacing | JobKind::Reading) {
                        screen.add(ui, Command::Cancel, egui::Button::new("Cancel"));
                    }
                });
            });
        }
        for notice in &screen.interface.notices {
            let frame = if notice.is_problem { frame.stroke((1.5, tint(palette.goal))) } else { frame };
            frame.show(ui, |ui| {
                ui.label(&notice.text);
                if notice.is_problem {
                    screen.add(ui, Command::Cancel, egui::Button::new("Close"));
                }
            });
        }
    });
}

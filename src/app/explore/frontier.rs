//! The frontier, drawn as the structure that it is, in the order in which it will be taken.

use bevy_egui::egui::{Align2, FontId, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::Lane;
use crate::{
    app::interface::{
        Screen, tint,
        widgets::{heading, remark},
    },
    grid::Pos,
    picture::Color,
    scene::Tab,
    search::{Algorithm, Node, Side, Structure, cost_text},
};

struct Entries<'a> {
    screen: &'a Screen<'a, 'a>,
    /// The cell whose entry is under the pointer.
    lit: Option<Pos>,
}

/// Returns the cell whose entry is under the pointer.
pub fn show<'a>(ui: &mut Ui, screen: &'a Screen<'a, 'a>, lane: &Lane) -> Option<Pos> {
    let (algorithm, trace, palette) =
        (lane.replay.question().settings.algorithm, lane.replay.trace(), screen.palette());
    let sides = if algorithm.is_bidirectional() { &[Side::Start, Side::Goal][..] } else { &[Side::Start] };
    let waiting: usize = sides.iter().map(|&side| trace.waiting(side)).sum();
    heading(ui, &format!("Frontier: {waiting} in a {}", algorithm.structure().to_string().to_lowercase()));
    let mut entries = Entries { screen, lit: None };
    let last = trace.last();
    let changed: Vec<Pos> = last.took.iter().flat_map(|_| last.added.iter().chain(&last.updated)).copied().collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        remark(ui, "Out");
        if let Some((pos, _)) = last.took {
            entries.chip(ui, pos, palette.current, false);
        }
        ui.add_space(if last.took.is_none() { 50.0 } else { 2.0 });
        remark(ui, if last.took.is_some() && changed.is_empty() { "In: none" } else { "In" });
        for &pos in changed.iter().take(3) {
            entries.chip(ui, pos, palette.frontier[0], false);
        }
        if changed.len() > 3 {
            remark(ui, format!("+{}", changed.len() - 3));
        }
    });
    if screen.quiz.is_on && screen.stage.tab() == Tab::Lessons {
        remark(ui, "The order is hidden during the quiz.");
        return entries.lit;
    }
    // The list scrolls by itself, so that the step's words and code stay in view.
    let room = (ui.clip_rect().bottom() - ui.cursor().top() - 10.0).max(90.0);
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.columns(sides.len(), |columns| {
            for (ui, &side) in columns.iter_mut().zip(sides) {
                let nodes = &lane.frontier[side as usize];
                let color = |pos| {
                    if changed.contains(&pos) {
                        palette.frontier[side as usize]
                    } else {
                        palette.visited[side as usize]
                    }
                };
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                let caption = |usual| {
                    if sides.len() == 1 { usual } else { ["From S, next first", "From G, next first"][side as usize] }
                };
                match algorithm.structure() {
                    Structure::Queue => {
                        remark(ui, caption("out at the front →"));
                        ui.horizontal_wrapped(|ui| {
                            for node in nodes {
                                entries.chip(ui, node.pos, color(node.pos), true);
                            }
                        });
                    }
                    Structure::Stack => {
                        remark(ui, "in and out at the top ↓");
                        for node in nodes {
                            entries.entry(
                                ui,
                                node.pos,
                                vec2(132.0, 19.0),
                                color(node.pos),
                                Align2::CENTER_CENTER,
                                true,
                            );
                        }
                    }
                    Structure::PriorityQueue => {
                        remark(ui, caption("lowest first ↓"));
                        for node in nodes {
                            entries.ranked(ui, node, algorithm, color(node.pos));
                        }
                    }
                }
                if trace.waiting(side) > nodes.len() {
                    remark(ui, format!("… and {} more", trace.waiting(side) - nodes.len()));
                } else if algorithm.structure() == Structure::Queue {
                    remark(ui, "← in at the back");
                }
            }
        })
    });
    entries.lit
}

impl Entries<'_> {
    fn chip(&mut self, ui: &mut Ui, pos: Pos, color: Color, is_in_list: bool) -> Rect {
        let width = (pos.to_string().len() as f32 * 6.6 + 9.0).max(44.0);
        self.entry(ui, pos, vec2(width, 20.0), color, Align2::CENTER_CENTER, is_in_list)
    }

    fn ranked(&mut self, ui: &mut Ui, node: &Node, algorithm: Algorithm, color: Color) {
        let rect = self.entry(ui, node.pos, vec2(ui.available_width(), 19.0), color, Align2::LEFT_CENTER, true);
        let [f, g, h] = [node.f, node.g, node.h].map(|cost| cost_text((cost * 100.0).round() / 100.0));
        let text = match algorithm {
            Algorithm::Greedy => format!("h {h}"),
            _ if !algorithm.has_heuristic() => format!("g {g}"),
            _ if rect.width() < 160.0 || f.len() > 6 => format!("f {f}"),
            _ => format!("g {g} + h {h} = f {f}"),
        };
        ui.painter().text(
            rect.right_center() - vec2(7.0, 0.0),
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(11.5),
            tint(color.ink()),
        );
    }

    /// One cell's box. It and its cell on the map light each other.
    fn entry(&mut self, ui: &mut Ui, pos: Pos, size: Vec2, color: Color, align: Align2, is_in_list: bool) -> Rect {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let is_pointed_at = self.screen.pointer.hover.is_some_and(|(_, spot)| spot.cell == pos);
        if response.hovered() {
            self.lit = Some(pos);
        } else if is_pointed_at
            && is_in_list
            && !self.screen.stage.search.clock.is_playing
            && !ui.clip_rect().contains_rect(rect)
        {
            response.scroll_to_me(None);
        }
        let stroke = if response.hovered() || is_pointed_at {
            Stroke::new(2.0, tint(self.screen.palette().current))
        } else {
            Stroke::NONE
        };
        ui.painter().rect(rect, 5.0, tint(color), stroke, StrokeKind::Inside);
        ui.painter().text(
            align.pos_in_rect(&rect.shrink(7.0)),
            align,
            pos.to_string(),
            FontId::proportional(11.5),
            tint(color.ink()),
        );
        rect
    }
}

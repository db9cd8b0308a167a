//! What is drawn over the map's cells: marks, paths, markers, and what the pointer is doing.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Painter, Stroke, StrokeKind, Ui};

use crate::{
    app::{
        Tool, files,
        interface::{Screen, paint, position, rectangle, tint},
        play, race,
        tools::Gesture,
        units,
    },
    grid::{Direction, Pos},
    picture::{Figure, Shape, Viewport, path_shapes},
    scene::{Area, Tab},
    search::{Algorithm, Status, cost_text},
    teach::{Mark, Verdict},
};

pub(in crate::app) fn show(ui: &Ui, screen: &Screen, lit: Option<Pos>) {
    let (stage, accent) = (&screen.stage, tint(screen.palette().accent));
    for (pane, view) in screen.view.viewports().enumerate().take(stage.panes()) {
        let painter = ui.painter_at(rectangle(view.min, view.max));
        let (figure, mut shapes) = (stage.figure(pane), Vec::new());
        let cells =
            || screen.cells.iter().filter(|cell| cell.pane == pane && stage.tab() != Tab::Play).map(|cell| cell.pos);
        cells().for_each(|pos| figure.cell_marks(pos, &view, &mut shapes));
        path_to_pointer(screen, &figure, &view, lit, &mut shapes);
        files::answer_shapes(screen, &view, &mut shapes);
        figure.strokes(&view, &mut shapes);
        cells().for_each(|pos| figure.cell_numbers(pos, &view, &mut shapes));
        overestimates(screen, pane, &view, &mut shapes);
        if let Some(head) = stage.carver.carving.as_ref().and_then(|carving| carving.head()) {
            shapes.push(Shape::Disc {
                centre: view.middle_of(head),
                radius: (view.scale * 0.4).max(3.0),
                color: figure.palette.accent,
            });
        }
        paint(&painter, shapes);
        match stage.tab() {
            Tab::Play => play::figures::show(&painter, screen, &view),
            Tab::Units => units::figures::show(&painter, screen, &view),
            Tab::Race if stage.panes() > 1 => race::heading(ui, screen, pane, &view),
            _ => {}
        }
        if let Some(pos) = lit {
            outline(&painter, &view, pos, pos, Stroke::new(3.0, accent));
        }
        if stage.tab() != Tab::Play {
            cursor(&painter, screen, &view);
        }
    }
}

fn outline(painter: &Painter, view: &Viewport, one: Pos, other: Pos, stroke: Stroke) {
    let cell = |pos: Pos| {
        egui::Rect::from_center_size(position(view.middle_of(pos) - 0.5), egui::Vec2::splat(view.scale.max(4.0)))
    };
    painter.rect_stroke(cell(one).union(cell(other)), (view.scale * 0.12).min(4.0), stroke, StrokeKind::Middle);
}

/// The brush's reach, or the shape that a release would paint.
fn cursor(painter: &Painter, screen: &Screen, view: &Viewport) {
    let accent = tint(screen.palette().accent);
    let (grid, stroke) = (&screen.stage.document.level().grid, Stroke::new(1.5, accent));
    let tool = screen.tools.chosen(screen.stage.tab());
    match (screen.pointer.drag.map(|drag| (drag.gesture, drag.spot)), screen.pointer.hover) {
        (Some((Gesture::Shape(Area::Rectangle(one, other)), _)), _) => {
            outline(painter, view, one, other, Stroke::new(2.5, accent))
        }
        (Some((Gesture::Shape(Area::Stroke { from, to, width }), _)), _) => {
            let ends = [from, to].map(|end| position(view.middle_of(end)));
            painter.line_segment(
                ends,
                Stroke::new((f32::from(width) * view.scale * 0.7).max(2.0), accent.gamma_multiply(0.5)),
            );
            for end in [from, to] {
                outline(painter, view, end, end, stroke);
            }
        }
        (Some((Gesture::Box(corner), spot)), _) => {
            let [one, other] = [corner, spot.point].map(|point| position(view.pixel(point.as_vec2())));
            painter.rect(
                egui::Rect::from_two_pos(one, other),
                2.0,
                accent.gamma_multiply(0.12),
                stroke,
                StrokeKind::Middle,
            );
        }
        (_, Some((_, spot))) if grid.size().contains(spot.cell) && !matches!(tool, Tool::Select | Tool::Pan) => {
            let is_wide =
                matches!(tool, Tool::Brush | Tool::Eraser | Tool::Line | Tool::Units) && screen.tools.width > 1;
            if is_wide {
                let width = i32::from(screen.tools.width);
                let middle = view
                    .middle_of(spot.cell)
                    .midpoint(view.middle_of(spot.cell.ahead(Direction::DownRight, (width + 1) % 2)));
                painter.circle_stroke(position(middle), width as f32 * view.scale / 2.0, stroke);
            } else {
                outline(painter, view, spot.cell, spot.cell, stroke);
            }
        }
        _ => {}
    }
}

/// The best way so far to the cell under the pointer, or to the entry that it is on.
fn path_to_pointer(
    screen: &Screen,
    figure: &Figure,
    view: &Viewport,
    lit: Option<Pos>,
    shapes: &mut Vec<Shape>,
) -> Option<()> {
    let pos = lit.or(screen.pointer.hover.filter(|_| screen.pointer.drag.is_none()).map(|(_, spot)| spot.cell))?;
    let (node, side) = figure.replay?.node(pos)?;
    // Following a very long chain of parents in every frame would make the pointer drag.
    let is_short = node.g < 60_000.0 * f64::from(figure.grid.cheapest().max(1)) || figure.grid.size().area() <= 1 << 20;
    let path = figure.replay?.search().filter(|_| is_short)?.path_to(figure.grid, pos, side)?;
    path_shapes(path.points(), 0.09, [figure.palette.current; 2], view, shapes);
    Some(())
}

fn overestimates(screen: &Screen, pane: usize, view: &Viewport, shapes: &mut Vec<Shape>) {
    let finished = screen.stage.search.lanes.get(pane).filter(|lane| lane.replay.status() == Status::Found);
    if let Some(Verdict::Dearer { overestimated, .. }) =
        finished.and_then(|lane| lane.summary.as_ref()).map(|summary| &summary.verdict)
    {
        let (color, radius) = (screen.palette().goal, (view.scale * 0.15).max(2.0));
        for &pos in overestimated.iter().filter(|&&pos| screen.stage.document.level().marker_at(pos).is_none()) {
            let centre = view.middle_of(pos) + Vec2::new(-0.36, 0.36) * view.scale;
            shapes.push(Shape::Disc { centre, radius, color });
            shapes.extend((radius > 3.5).then(|| Shape::label(centre, radius * 1.8, "!", color.ink())));
        }
    }
}

/// The hovered cell's position, cost and numbers.
pub(in crate::app) fn hover_text(screen: &Screen) -> Option<String> {
    let (pane, spot) = screen.pointer.hover.filter(|_| screen.stage.tab() != Tab::Play)?;
    let figure = screen.stage.figure(pane);
    let pos = figure.grid.check(spot.cell).ok()?;
    let mut text = format!("{pos}  ·  {:?}", figure.grid.get(pos));
    if let Some((replay, (node, _))) = figure.replay.and_then(|replay| Some((replay, replay.node(pos)?))) {
        let algorithm = replay.question().settings.algorithm;
        let [g, h, f] = [node.g, node.h, node.f].map(cost_text);
        text += &match algorithm {
            Algorithm::Greedy => format!("  ·  g {g}  h {h}"),
            _ if algorithm.has_heuristic() => format!("  ·  g {g}  h {h}  f {f}"),
            _ if algorithm.counts_steps() => format!("  ·  {g} steps"),
            _ => format!("  ·  g {g}"),
        };
        text += &match (figure.mark(pos), replay.trace().visit_number(pos)) {
            (Mark::Visited(_), Some(step)) => format!("  ·  visit {step}"),
            _ => "  ·  in the frontier".into(),
        };
    }
    Some(text)
}

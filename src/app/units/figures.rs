//! Drawing units, and their overlays.

use crate::app::icons as glyph;
use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Mesh, Painter, Stroke};

use crate::{
    app::interface::{Screen, paint, position, rectangle, tint},
    crowd::{Activity, Crowd, Order, Point, Unit, cell_at},
    picture::{Color, Shape, Viewport, arrowhead},
};

/// The most routes that are drawn, and the most points of each.
const MOST_ROUTES: usize = 200;
const RANGE_SECONDS: f64 = 2.0;
/// Below this radius in points, a unit is a plain square: ten thousand discs would be too slow.
const SMALLEST_DISC: f32 = 2.0;

pub fn show(painter: &Painter, screen: &Screen, view: &Viewport) {
    let Some(navigation) = &screen.navigation else { return };
    let (crowd, palette, overlays) = (navigation.crowd(), screen.palette(), screen.stage.document.setup().overlays);
    let selected = &screen.sandbox.selected;
    let of_interest = || crowd.units().iter().filter(|unit| selected.is_empty() || selected.contains(&unit.id()));
    ground_overlays(painter, screen, crowd, view, of_interest());
    if overlays.paths {
        for unit in of_interest().filter(|unit| unit.route().next().is_some()).take(MOST_ROUTES) {
            let points = [unit.position()]
                .into_iter()
                .chain(unit.route().skip(1).take(MOST_ROUTES))
                .map(|point| at(view, point));
            painter.line(points.collect(), (1.5, tint(color_of(unit, screen)).gamma_multiply(0.4)));
        }
    }
    places(painter, screen, crowd, view, of_interest());

    let mut specks = Mesh::default();
    for (agent, state, transform) in &screen.agents {
        let (centre, radius) =
            (view.pixel(navigation.to_map(transform.translation).as_vec2()), agent.0.radius as f32 * view.scale);
        let Some(unit) =
            state.unit().filter(|_| view.distance_outside(centre) <= radius).and_then(|unit| crowd.unit(unit))
        else {
            continue;
        };
        let (color, is_selected) = (color_of(unit, screen), selected.contains(&unit.id()));
        if radius < SMALLEST_DISC {
            let half = radius.max(0.8);
            specks.add_colored_rect(
                rectangle(centre - half, centre + half),
                tint(if is_selected { palette.text } else { color }),
            );
            continue;
        }
        let is_at_rest = !matches!(state.activity(), Activity::Moving | Activity::Yielding | Activity::Holding);
        if is_selected {
            painter.circle_filled(position(centre), radius + 0.5, tint(palette.text));
        }
        let inner = if is_selected { (radius - 1.5).max(1.0) } else { radius };
        painter.circle_filled(
            position(centre),
            inner,
            tint(if is_at_rest { color.mix(palette.open, 0.35) } else { color }),
        );
        let velocity = unit.velocity().as_vec2();
        let white = Color::hex(0xffffff);
        match state.activity() {
            _ if radius < 5.0 => {}
            Activity::StoppedShort(_) | Activity::Stuck => {
                paint(painter, [Shape::label(centre, radius * 1.5, "!", white)])
            }
            Activity::Holding => paint(
                painter,
                [Shape::Box { min: centre - radius * 0.4, max: centre + radius * 0.4, rounding: 1.0, color: white }],
            ),
            _ if velocity.length() > 0.2 => paint(
                painter,
                [arrowhead(centre + velocity.normalize() * radius * 0.1, velocity.normalize(), radius * 0.8, white)],
            ),
            _ => {}
        }
        if overlays.velocities {
            painter.line_segment(
                [position(centre), position(centre + velocity * 0.3 * view.scale)],
                (1.2, tint(palette.text)),
            );
        }
    }
    painter.add(specks);
}

fn at(view: &Viewport, point: Point) -> egui::Pos2 {
    position(view.pixel(point.as_vec2()))
}

/// Units with one goal share a colour.
fn color_of(unit: &Unit, screen: &Screen) -> Color {
    let palette = screen.palette();
    match unit.order() {
        Order::Idle => palette.series[0].mix(palette.faint_text(), 0.5),
        Order::Hold => palette.faint_text(),
        Order::Exit => palette.series[1],
        Order::Patrol(_) => palette.series[2],
        Order::Follow { .. } => palette.series[3],
        // By the quarter of the map that it is bound for, so that crossing crowds differ.
        Order::Go(points) => {
            let (goal, size) = (
                points.last().map_or(Default::default(), |&goal| cell_at(goal)),
                screen.stage.document.level().grid.size(),
            );
            let (across, down) = (
                f64::from(2 * goal.x + 1) / f64::from(size.width()) - 1.0,
                f64::from(2 * goal.y + 1) / f64::from(size.height()) - 1.0,
            );
            palette.series
                [if across.abs() >= down.abs() { usize::from(across < 0.0) } else { 2 + usize::from(down < 0.0) }]
        }
    }
}

fn ground_overlays<'a>(
    painter: &Painter,
    screen: &Screen,
    crowd: &Crowd,
    view: &Viewport,
    units: impl Iterator<Item = &'a Unit>,
) {
    let (palette, overlays) = (screen.palette(), screen.stage.document.setup().overlays);
    let square = |mesh: &mut Mesh, middle: Vec2, color: Color32| {
        mesh.add_colored_rect(rectangle(middle - view.scale / 2.0, middle + view.scale / 2.0), color)
    };
    let (mut mesh, mut units) = (Mesh::default(), units.peekable());
    let cells = view
        .visible(crowd.map().size())
        .filter(|_| view.scale >= 4.0)
        .into_iter()
        .flat_map(|(first, last)| first.box_to(last));
    if let Some(unit) = units.peek().filter(|_| overlays.range) {
        for (point, seconds) in crowd.range_of(unit, RANGE_SECONDS) {
            square(
                &mut mesh,
                view.pixel(point.as_vec2()),
                tint(palette.start).gamma_multiply(0.42 - 0.25 * (seconds / RANGE_SECONDS) as f32),
            );
        }
    }
    if overlays.clearance {
        let too_narrow = cells
            .clone()
            .filter(|&pos| crowd.map().is_open(pos) && !crowd.has_room(pos, screen.sandbox.profile.radius));
        too_narrow.for_each(|pos| square(&mut mesh, view.middle_of(pos), tint(palette.goal).gamma_multiply(0.35)));
    }
    painter.add(mesh);
    if let Some(unit) = units.find(|unit| overlays.flow && unit.flow_at(unit.position()).is_some()) {
        // From far out, only every few cells get an arrow.
        let spacing = (14.0 / view.scale).ceil() as i32;
        let arrows = cells
            .filter(|pos| pos.x % spacing == 0 && pos.y % spacing == 0)
            .filter_map(|pos| unit.flow_at(crate::crowd::middle_of(pos)));
        let (size, color) = ((view.scale * spacing as f32 * 0.3).min(12.0), palette.open.mix(palette.text, 0.3));
        paint(
            painter,
            arrows.map(|[from, to]| {
                arrowhead(view.pixel(from.as_vec2()), (to - from).normalize().as_vec2(), size, color)
            }),
        );
    }
}

/// Waypoints, spawners and exits.
fn places<'a>(
    painter: &Painter,
    screen: &Screen,
    crowd: &Crowd,
    view: &Viewport,
    units: impl Iterator<Item = &'a Unit>,
) {
    let (palette, mut drawn) = (screen.palette(), Vec::new());
    for unit in units.filter(|unit| unit.activity() != Activity::Arrived) {
        let waypoints = unit.order().waypoints();
        if drawn.len() < 32 && !drawn.contains(&waypoints) {
            drawn.push(waypoints);
            let stroke = Stroke::new(2.0, tint(color_of(unit, screen)));
            let closing = waypoints.first().filter(|_| matches!(unit.order(), Order::Patrol(_)));
            let corners: Vec<_> = waypoints.iter().chain(closing).map(|&point| at(view, point)).collect();
            painter.line(corners.clone(), (1.0, stroke.color));
            for corner in corners {
                painter.circle(corner, (view.scale * 0.3).clamp(4.0, 10.0), tint(palette.open), stroke);
            }
        }
    }
    let spawners = crowd.spawners().iter().map(|spawner| (spawner.at, glyph::SIGN_IN, palette.start));
    for (pos, glyph, color) in spawners.chain(crowd.exits().iter().map(|&exit| (exit, glyph::DOOR_OPEN, palette.goal)))
    {
        let (middle, half) = (view.middle_of(pos), (view.scale * 0.6).clamp(9.0, 48.0));
        painter.rect_filled(rectangle(middle - half, middle + half), half * 0.35, tint(color));
        let font = egui::FontId::new((half * 1.5).round(), egui::FontFamily::Name("icons".into()));
        painter.text(position(middle), Align2::CENTER_CENTER, glyph, font, Color32::WHITE);
    }
}

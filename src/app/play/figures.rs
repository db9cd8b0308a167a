//! The player, the rival, the trail and the hint.

use bevy::math::Vec2;
use bevy_egui::egui::Painter;

use super::walker::Walker;
use crate::{
    app::interface::{Screen, paint},
    picture::{Color, Shape, Viewport, arrowhead, path_shapes},
};

pub fn show(painter: &Painter, screen: &Screen, view: &Viewport) {
    let (game, palette, mut shapes) = (&screen.stage.arcade.game, screen.palette(), Vec::new());
    // The trail ends at the player, also when the player is walking back along it.
    let is_backing =
        game.player.is_moving() && game.trail.iter().nth_back(1) == Some(&game.player.cell.step(game.player.facing));
    let trodden = game.trail.iter().rev().skip(is_backing.into()).take(600).map(|&pos| view.middle_of(pos));
    let points = [view.pixel(game.player.position())].into_iter().chain(trodden).collect();
    shapes.push(Shape::Line { points, width: view.scale * 0.16, color: palette.accent.mix(palette.open, 0.45) });
    path_shapes(&game.hint(), 0.36, [palette.path, palette.path_edge], view, &mut shapes);
    if let Some(rival) = &game.rival {
        face(&rival.walker, 0.33, palette.series[1], view, &mut shapes);
    }
    face(&game.player, 0.38, palette.accent, view, &mut shapes);

    // A goal that is out of view is pointed to from the edge.
    let goal = view.middle_of(game.goal);
    if view.distance_outside(goal) > 0.0 && (view.max - view.min).min_element() > 60.0 {
        let at = goal.clamp(view.min + 22.0, view.max - 22.0);
        shapes.push(Shape::Disc { centre: at, radius: 14.0, color: palette.goal });
        shapes.push(arrowhead(at, (goal - at).normalize_or_zero(), 14.0, palette.goal.ink()));
    }
    paint(painter, shapes);
}

/// A disc with eyes that look where it is going.
fn face(walker: &Walker, share: f32, color: Color, view: &Viewport, shapes: &mut Vec<Shape>) {
    let (centre, radius, white) = (view.pixel(walker.position()), view.scale * share, Color::hex(0xffffff));
    let gaze = Vec2::new(walker.facing.dx() as f32, walker.facing.dy() as f32) * radius;
    shapes.extend([Shape::Disc { centre, radius: radius + 2.0, color: white }, Shape::Disc { centre, radius, color }]);
    for side in [-0.36, 0.36] {
        let eye = centre + gaze * 0.2 + Vec2::new(side, -0.1) * radius;
        shapes.push(Shape::Disc { centre: eye, radius: radius * 0.28, color: white });
        shapes.push(Shape::Disc { centre: eye + gaze * 0.11, radius: radius * 0.14, color: white.ink() });
    }
}

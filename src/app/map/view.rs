//! The camera: which part of the map each pane shows.

use bevy::prelude::*;

use super::Stage;
use crate::{
    app::{Action, Command, Pace, input::Pointer, tools::Spot},
    grid::Size,
    picture::Viewport,
    scene::Tab,
};

/// Points round a fitted map, and above each pane of a race for its name.
const MARGIN: f32 = 14.0;
const HEADING: f32 = 26.0;
/// Points a cell.
const CLOSEST: f32 = 160.0;
const WHILE_PLAYING: [f32; 2] = [26.0, 56.0];
/// In fog there is nothing to see far away.
const IN_FOG: f32 = 44.0;

#[derive(Resource)]
pub struct MapView {
    /// The room between the panels, in points. The panels set it as they are drawn.
    pub area: Rect,
    pub window: Vec2,
    pub pixels_per_point: f32,
    panes: Vec<Rect>,
    /// The point of the map in the middle of each pane.
    centre: Vec2,
    /// Points a cell.
    scale: f32,
    /// Until the user zooms or pans, the map follows the size of its room.
    is_fitted: bool,
    /// What it was fitted to: another map, or another tab's, is fitted afresh.
    subject: Option<(Size, u64, bool)>,
    fitted_scale: f32,
}

impl Default for MapView {
    fn default() -> Self {
        let (area, panes) = (Rect::default(), Vec::new());
        Self {
            area,
            window: Vec2::ZERO,
            pixels_per_point: 1.0,
            panes,
            centre: Vec2::ZERO,
            scale: 1.0,
            is_fitted: true,
            subject: None,
            fitted_scale: 1.0,
        }
    }
}

impl MapView {
    /// Each pane's view of the map, in points.
    pub fn viewports(&self) -> impl Iterator<Item = Viewport> {
        self.panes.iter().map(|pane| {
            let origin =
                ((pane.center() - self.centre * self.scale) * self.pixels_per_point).round() / self.pixels_per_point;
            Viewport { origin, scale: self.scale, min: pane.min, max: pane.max }
        })
    }

    /// The same in the window's own pixels, for drawing that must be crisp.
    pub(super) fn pixel_viewports(&self) -> impl Iterator<Item = Viewport> {
        let factor = self.pixels_per_point;
        self.viewports().map(move |view| Viewport {
            origin: (view.origin * factor).round(),
            scale: view.scale * factor,
            min: (view.min * factor).round(),
            max: (view.max * factor).round(),
        })
    }

    /// Where a sprite must be to cover these pixels. To the camera, the window is one unit square.
    pub(super) fn placement(&self, pixels: Rect, depth: f32) -> Transform {
        let window = (self.window * self.pixels_per_point).round().max(Vec2::ONE);
        let middle = pixels.center() / window - 0.5;
        Transform::from_xyz(middle.x, -middle.y, depth).with_scale((pixels.size().max(Vec2::ZERO) / window).extend(1.0))
    }

    /// Whether cells are large enough, or few enough, to be entities.
    pub(in crate::app) fn shows_cells(&self, size: Size) -> bool {
        self.scale >= 16.0 || (self.scale >= 7.0 && size.area() * self.panes.len() <= 5_000)
    }

    pub(in crate::app) fn pane_at(&self, point: Vec2) -> Option<usize> {
        self.panes.iter().position(|pane| pane.contains(point))
    }

    pub(in crate::app) fn spot(&self, pane: usize, point: Vec2) -> Spot {
        let view = self.viewports().nth(pane).unwrap_or(Viewport { scale: 1.0, ..default() });
        Spot { cell: view.cell(point), point: view.point(point).as_dvec2() }
    }

    /// Splits the area into the arrangement that shows the map largest.
    fn lay_out(&mut self, count: usize, map: Vec2) {
        let heading = if count > 1 { HEADING } else { 0.0 };
        let slot = |columns: usize| self.area.size() / Vec2::new(columns as f32, count.div_ceil(columns) as f32);
        let fit = |columns: usize| {
            ((slot(columns) - Vec2::new(0.0, heading) - 2.0 * MARGIN / count.min(2) as f32) / map).min_element()
        };
        let columns = (1..=count).max_by(|&one, &other| fit(one).total_cmp(&fit(other))).unwrap_or(1);
        let scale = fit(columns).clamp(1e-3, CLOSEST / 2.0);
        // Whole pixels make every cell the same size.
        let pixels = scale * self.pixels_per_point;
        self.fitted_scale = if pixels >= 6.0 { pixels.floor() / self.pixels_per_point } else { scale };
        let pane = |place: usize| {
            let corner = self.area.min + slot(columns) * Vec2::new((place % columns) as f32, (place / columns) as f32);
            let gap = Vec2::splat(if count > 1 { 2.0 } else { 0.0 });
            let min = corner + gap + Vec2::new(0.0, heading);
            Rect { min, max: (corner + slot(columns) - gap).max(min) }
        };
        self.panes = (0..count).map(pane).collect();
    }

    fn zoom(&mut self, factor: f32, point: Vec2) {
        let offset = self.pane_at(point).map_or(Vec2::ZERO, |pane| point - self.panes[pane].center());
        let scale = (self.scale * factor).max(self.fitted_scale / 2.0).min(CLOSEST);
        self.centre += offset / self.scale - offset / scale;
        (self.scale, self.is_fitted) = (scale, false);
    }

    fn pan(&mut self, points: Vec2) {
        (self.centre, self.is_fitted) = (self.centre - points / self.scale, false);
    }
}

pub(super) fn aim(mut view: ResMut<MapView>, stage: Stage, time: Res<Time>, mut pace: ResMut<Pace>) {
    let size = stage.figure(0).grid.size();
    let map = Vec2::new(size.width() as f32, size.height() as f32);
    let is_playing = stage.tab() == Tab::Play;
    let subject = Some((size, if is_playing { stage.arcade.round } else { stage.document.opening() }, is_playing));
    let is_new = std::mem::replace(&mut view.subject, subject) != subject;
    view.lay_out(stage.panes(), map);
    view.is_fitted |= is_new;
    if is_playing {
        let [farthest, closest] = WHILE_PLAYING;
        view.scale = view.fitted_scale.clamp(if stage.arcade.game.has_fog() { IN_FOG } else { farthest }, closest);
        // The camera follows the player, but not past the edge of the maze.
        let half_seen = ((view.area.size() / 2.0 - MARGIN) / view.scale).min(map / 2.0);
        let target = stage.arcade.game.player.position().max(half_seen).min(map - half_seen);
        view.centre = if is_new { target } else { view.centre.lerp(target, 1.0 - (-6.0 * pace.seconds(&time)).exp()) };
        pace.stay_awake_if(view.centre.distance(target) > 0.01);
    } else if view.is_fitted {
        (view.centre, view.scale) = (map / 2.0, view.fitted_scale);
    } else {
        view.centre = view.centre.clamp(Vec2::ZERO, map);
    }
}

pub(super) fn on_action(action: On<Action>, mut view: ResMut<MapView>, pointer: Res<Pointer>) {
    let focus = pointer
        .hover
        .and_then(|(pane, spot)| Some(view.viewports().nth(pane)?.pixel(spot.point.as_vec2())))
        .unwrap_or(Vec2::NAN);
    match *action {
        _ if view.subject.is_some_and(|(.., is_playing)| is_playing) => {}
        Action::Zoom(factor, point) if factor.is_finite() => view.zoom(factor, point),
        Action::Pan(points) if points.is_finite() => view.pan(points),
        Action::Do(Command::ZoomIn) => view.zoom(1.4, focus),
        Action::Do(Command::ZoomOut) => view.zoom(1.0 / 1.4, focus),
        Action::Do(Command::Pan(direction)) => {
            view.pan(Vec2::new(direction.dx() as f32, direction.dy() as f32) * -80.0)
        }
        Action::Do(Command::Fit) => view.is_fitted = true,
        _ => {}
    }
}

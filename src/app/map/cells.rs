//! An entity for each cell in view, while cells are large enough to tell apart.

use bevy::prelude::*;

use super::{MapView, Stage, sprite_color};
use crate::{
    app::Pace,
    grid::Pos,
    picture::{self, Viewport},
    scene::Tab,
    teach::Mark,
};

/// The seconds that a cell takes to change.
const FADE: f32 = 0.22;

/// One cell of one pane.
#[derive(Component)]
#[require(Transform)]
pub struct GridCell {
    pub pos: Pos,
    pub pane: usize,
    pub mark: Mark,
    pub color: picture::Color,
    /// The colour that it is fading from, and how far along that is.
    was: picture::Color,
    change: f32,
}

/// What shows between a pane's cells, as the grid's lines.
#[derive(Component)]
pub(super) struct Board(usize);

fn square() -> Sprite {
    Sprite::from_color(Color::NONE, Vec2::ONE)
}

type Span = Option<(Pos, Pos)>;

fn holds(span: Span, pos: Pos) -> bool {
    span.is_some_and(|(first, last)| (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y))
}

pub(super) fn spawn_cells_in_view(
    mut commands: Commands,
    cells: Query<(Entity, &GridCell)>,
    boards: Query<Entity, With<Board>>,
    view: Res<MapView>,
    stage: Stage,
    mut spawned: Local<Vec<Span>>,
) {
    let size = stage.figure(0).grid.size();
    let wanted: Vec<Span> =
        view.viewports().map(|pane| pane.visible(size).filter(|_| view.shows_cells(size))).collect();
    if wanted == *spawned {
        return;
    }
    let is_gone = |cell: &GridCell| !holds(wanted.get(cell.pane).copied().flatten(), cell.pos);
    let gone = cells.iter().filter(|(_, cell)| is_gone(cell)).map(|(entity, _)| entity);
    gone.chain(&boards).for_each(|entity| commands.entity(entity).despawn());
    for (pane, (first, last)) in wanted.iter().enumerate().filter_map(|(pane, span)| Some((pane, (*span)?))) {
        let (figure, old) = (stage.figure(pane), spawned.get(pane).copied().flatten());
        let new = first.box_to(last).filter(|&pos| !holds(old, pos)).map(|pos| {
            let color = stage.veiled(pos, figure.tile(pos, &Viewport::default()).color);
            (GridCell { pos, pane, mark: figure.mark(pos), color, was: color, change: 1.0 }, square())
        });
        commands.spawn_batch(new.collect::<Vec<_>>());
        commands.spawn((Board(pane), square()));
    }
    *spawned = wanted;
}

pub(super) fn recolor(
    mut cells: Query<(&mut GridCell, &mut Sprite, &mut Transform)>,
    mut boards: Query<(&Board, &mut Sprite, &mut Transform), Without<GridCell>>,
    view: Res<MapView>,
    stage: Stage,
    time: Res<Time>,
    mut pace: ResMut<Pace>,
) {
    let panes: Vec<_> =
        view.pixel_viewports().enumerate().map(|(pane, viewport)| (viewport, stage.figure(pane))).collect();
    let clipped =
        |min, max, viewport: &Viewport| Rect { min, max }.intersect(Rect { min: viewport.min, max: viewport.max });
    let passed = pace.seconds(&time) / FADE;
    for (mut cell, mut sprite, mut transform) in &mut cells {
        let (viewport, figure) = &panes[cell.pane];
        let tile = figure.tile(cell.pos, viewport);
        let (color, mark) = (stage.veiled(cell.pos, tile.color), figure.mark(cell.pos));
        if color != cell.color {
            // It starts partway, so that drawing feels immediate.
            (cell.was, cell.color, cell.change) = (cell.was.mix(cell.color, cell.change), color, 0.3);
        } else {
            cell.change = (cell.change + passed).min(1.0);
        }
        cell.mark = mark;
        pace.stay_awake_if(cell.change < 1.0);
        // A cell that joins the frontier pops up.
        let shrink = if matches!(mark, Mark::Frontier(_)) {
            ((1.0 - cell.change).powi(2) * 0.5 * viewport.scale).floor()
        } else {
            0.0
        };
        // In Play the grid's lines would give away what the fog hides.
        let max = if stage.tab() == Tab::Play && figure.grid.is_open(cell.pos) { tile.max + 1.0 } else { tile.max };
        transform.set_if_neq(view.placement(clipped(tile.min + shrink, max - shrink, viewport), 1.0));
        sprite.color = sprite_color(cell.was.mix(color, cell.change));
    }
    for (&Board(pane), mut sprite, mut transform) in &mut boards {
        let (viewport, figure) = &panes[pane];
        let size = figure.grid.size();
        let far_corner = viewport.pixel(Vec2::new(size.width() as f32, size.height() as f32)).round();
        *transform = view.placement(clipped(viewport.origin - 1.0, far_corner, viewport), 0.0);
        sprite.color = sprite_color(figure.palette.grid_line);
    }
}

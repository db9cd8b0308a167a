//! From far out the map is textures: a texel a cell, or a texel for a square of cells once cells
//! are smaller than pixels. Only chunks that are in view and have changed are painted and uploaded.

use std::time::Duration;

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{MapView, Stage};
use crate::{
    app::{ActiveSearch, Document, Pace, explore::Carver},
    grid::{Direction, Pos, Size},
    picture::{Figure, Theme},
    scene::Tab,
};

/// Texels along a chunk's side: a whole number of the blocks in which a search reports changes.
const SIDE: i32 = crate::teach::BLOCK * 2;
/// How far into a frame painting may go on, once a few chunks are done.
const BUDGET: Duration = Duration::from_millis(18);
const LEAST_A_FRAME: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    pane: usize,
    /// Cells along a texel's side.
    span: i32,
    /// Its top left cell.
    corner: Pos,
}

impl Key {
    fn holding(pos: Pos, pane: usize, span: i32) -> Self {
        let cells = SIDE * span;
        Self { pane, span, corner: Pos::new(pos.x / cells * cells, pos.y / cells * cells) }
    }
}

struct Chunk {
    entity: Entity,
    image: Handle<Image>,
    /// The frame since which it has been out of date.
    stale_since: Option<u64>,
}

/// When any of this changes, every chunk is out of date.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    theme: Theme,
    tab: Tab,
    line_up: u64,
    is_carving: bool,
    is_smooth: bool,
    heat_scales: Option<[f64; 4]>,
}

#[derive(Resource, Default)]
pub(super) struct Chunks {
    all: HashMap<Key, Chunk>,
    span: i32,
    frame: u64,
    look: Option<Look>,
    size: Option<Size>,
}

impl Chunks {
    fn outdate(&mut self, pos: Pos, pane: usize) {
        if let Some(chunk) = self.all.get_mut(&Key::holding(pos, pane, self.span.max(1))) {
            chunk.stale_since.get_or_insert(self.frame);
        }
    }

    fn outdate_all(&mut self) {
        for chunk in self.all.values_mut() {
            chunk.stale_since.get_or_insert(self.frame);
        }
    }
}

pub(super) fn note_changes(
    mut chunks: ResMut<Chunks>,
    mut search: ResMut<ActiveSearch>,
    document: Res<Document>,
    carver: Res<Carver>,
) {
    chunks.frame += 1;
    for (pane, lane) in search.lanes.iter_mut().enumerate() {
        lane.replay.take_changes().for_each(|pos| chunks.outdate(pos, pane));
    }
    for &pos in &carver.changed {
        chunks.outdate(pos, 0);
    }
    match document.changed_cells() {
        Some(cells) => {
            for pane in 0..document.setup().racers.len() {
                for &pos in cells {
                    chunks.outdate(pos, pane);
                }
            }
        }
        None => chunks.outdate_all(),
    }
}

pub(super) fn repaint(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    mut images: ResMut<Assets<Image>>,
    view: Res<MapView>,
    stage: Stage,
    mut pace: ResMut<Pace>,
) {
    let chunks = &mut *chunks;
    let size = stage.figure(0).grid.size();
    let viewports: Vec<_> = view.pixel_viewports().filter(|_| !view.shows_cells(size)).collect();
    let scale = viewports.first().map_or(1.0, |viewport| viewport.scale);
    chunks.span = ((0.75 / scale).ceil() as u32).next_power_of_two().min(4096) as i32;
    let heat_scale = |pane: usize| {
        stage
            .search
            .lanes
            .get(pane)
            .filter(|lane| lane.replay.search().is_some())
            .map_or(0.0, |lane| lane.replay.trace().heat_scale())
    };
    let look = Look {
        theme: stage.preferences.theme,
        tab: stage.tab(),
        line_up: stage.search.line_up,
        is_carving: stage.carver.carving.is_some(),
        // Texels of one or two pixels would beat against the screen's.
        is_smooth: scale < 2.5,
        heat_scales: stage.document.setup().overlays.heat.then(|| [0, 1, 2, 3].map(heat_scale)),
    };
    if chunks.look.replace(look) != Some(look) {
        chunks.outdate_all();
    }

    let (span, cells) = (chunks.span, SIDE * chunks.span);
    let in_view = viewports.iter().enumerate().filter_map(|(pane, viewport)| Some((pane, viewport.visible(size)?)));
    let mut wanted: Vec<Key> = in_view
        .flat_map(|(pane, (first, last))| {
            let places = Pos::new(first.x / cells, first.y / cells).box_to(Pos::new(last.x / cells, last.y / cells));
            places.map(move |place| Key { pane, span, corner: Pos::new(place.x * cells, place.y * cells) })
        })
        .collect();
    wanted.sort_by_key(|key| chunks.all.get(key).map_or(0, |chunk| chunk.stale_since.unwrap_or(u64::MAX)));
    let is_other_size = chunks.size.replace(size) != Some(size);
    let (mut is_complete, mut painted) = (true, 0);
    for &key in wanted.iter().filter(|_| !is_other_size) {
        if chunks.all.get(&key).is_some_and(|chunk| chunk.stale_since.is_none()) {
            continue;
        } else if painted >= LEAST_A_FRAME && pace.spent() > BUDGET {
            is_complete = false;
            break;
        }
        painted += 1;
        let image = paint(&stage.figure(key.pane), key, look.is_smooth);
        let chunk = chunks.all.entry(key).or_insert_with(|| Chunk {
            entity: commands.spawn_empty().id(),
            image: images.reserve_handle(),
            stale_since: None,
        });
        chunk.stale_since = None;
        _ = images.insert(&chunk.image, image);
    }
    pace.stay_awake_if(!is_complete || is_other_size);

    chunks.all.retain(|key, chunk| {
        // Chunks of another scale stand in until the new ones are all painted.
        let is_kept = !is_other_size && (wanted.contains(key) || (key.span != span && !is_complete));
        let Some(viewport) = viewports.get(key.pane).filter(|_| is_kept) else {
            commands.entity(chunk.entity).despawn();
            return false;
        };
        let point = |pos: Pos| Vec2::new(pos.x as f32, pos.y as f32);
        let end = point(key.corner.ahead(Direction::DownRight, SIDE * key.span))
            .min(point(Pos::new(size.width(), size.height())));
        let whole = Rect { min: viewport.pixel(point(key.corner)).round(), max: viewport.pixel(end).round() };
        let seen = whole.intersect(Rect { min: viewport.min, max: viewport.max });
        let texel = |pixel: Vec2| {
            (pixel - whole.min) / whole.size().max(Vec2::ONE) * (end - point(key.corner)) / key.span as f32
        };
        let rect = Some(Rect { min: texel(seen.min), max: texel(seen.max) });
        let sprite = Sprite { image: chunk.image.clone(), rect, custom_size: Some(Vec2::ONE), ..default() };
        commands.entity(chunk.entity).insert((sprite, view.placement(seen, if key.span == span { 1.0 } else { 0.0 })));
        true
    });
}

fn paint(figure: &Figure, Key { span, corner, .. }: Key, is_smooth: bool) -> Image {
    let size = figure.grid.size();
    let texels = |from: i32, length: i32| ((length - from + span - 1) / span).min(SIDE);
    let (across, down) = (texels(corner.x, size.width()), texels(corner.y, size.height()));
    let mut pixels = Vec::with_capacity((across * down) as usize);
    for y in 0..down {
        pixels.extend((0..across).map(|x| {
            let [red, green, blue] = figure.texel(Pos::new(corner.x + x * span, corner.y + y * span), span).0;
            [red, green, blue, u8::MAX]
        }));
    }
    let extent = Extent3d { width: across as u32, height: down as u32, depth_or_array_layers: 1 };
    let image = Image::new(
        extent,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Image { sampler: if is_smooth { ImageSampler::linear() } else { ImageSampler::nearest() }, ..image }
}

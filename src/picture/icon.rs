//! The program's icon: a path round a wall.

use glam::Vec2;
use image::RgbImage;

use super::{Shape, Theme, page::Page, raster};

pub(crate) fn app_icon() -> RgbImage {
    let palette = Theme::Light.palette();
    let points = [[14.0, 50.0], [14.0, 14.0], [32.0, 14.0], [32.0, 50.0], [50.0, 50.0], [50.0, 14.0]].map(Vec2::from);
    let shapes = vec![
        Shape::Line { points: points.to_vec(), width: 8.0, color: palette.path },
        Shape::Disc { centre: points[0], radius: 9.0, color: palette.start },
        Shape::Disc { centre: points[5], radius: 9.0, color: palette.goal },
    ];
    raster::draw(&Page { width: 64, height: 64, paper: palette.wall, bitmap: None, shapes })
}

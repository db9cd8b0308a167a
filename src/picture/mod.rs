//! A search as a picture, an animation, a table or a worksheet.
//!
//! ```
//! use gridwalk::{Progress, picture::{Export, ExportFormat, Theme}, scene};
//!
//! let scene = scene::read(b"S.#\n..G\n", &Default::default())?.scene;
//! let export = Export { scene: &scene, theme: Theme::Dark, step: None };
//! assert!(export.render(ExportFormat::Gif, &Progress::default())?.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod export;
mod figure;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod icon;
mod page;
mod palette;
mod raster;
mod shape;
mod strokes;
mod vector;

pub use export::{Export, ExportError, ExportFormat, key_path};
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub(crate) use icon::app_icon;
pub use palette::{Color, Palette, Theme};
// The window draws the same `Figure` as the exports do. These are for it, and are no promise.
#[doc(hidden)]
pub use {
    figure::Figure,
    shape::{Shape, Viewport, centre},
    strokes::{arrowhead, marker_shapes, path_shapes},
};

//! How a map and its search look. The window and the exports both draw a [`Figure`].

#[cfg(feature = "files")]
mod animation;
#[cfg(feature = "files")]
mod export;
mod figure;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod icon;
#[cfg(feature = "files")]
mod page;
mod palette;
#[cfg(feature = "files")]
mod raster;
mod shape;
mod strokes;
#[cfg(feature = "files")]
mod vector;

#[cfg(feature = "files")]
pub use export::{Export, ExportError, ExportFormat, key_path};
pub use figure::{Figure, Tile};
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub(crate) use icon::app_icon;
pub use palette::{Color, Palette, Theme};
pub use shape::{Shape, Viewport, centre};
pub use strokes::{arrowhead, marker_shapes, path_shapes};

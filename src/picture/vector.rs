//! A page as SVG.

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::Vec2;
use svg::{
    Document, Node,
    node::element::{Circle, Image, Polygon, Polyline, Rectangle, Text},
};

use super::{Color, Shape, page::Page, raster};

pub(super) fn svg(page: &Page) -> String {
    let mut document = Document::new()
        .set("viewBox", (0, 0, page.width, page.height))
        .set("width", page.width)
        .set("height", page.height)
        .set("font-family", "Inter, Helvetica, Arial, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", paint(page.paper)));
    if let Some((bitmap, min, max)) = &page.bitmap {
        let image = Image::new().set("href", format!("data:image/png;base64,{}", STANDARD.encode(raster::png(bitmap))));
        document.append(placed(image.set("style", "image-rendering:pixelated"), *min, *max));
    }
    for shape in &page.shapes {
        document.append(element(shape));
    }
    document.to_string()
}

fn paint(Color([red, green, blue]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn placed<T: Node>(mut element: T, min: Vec2, max: Vec2) -> T {
    for (name, value) in [("x", min.x), ("y", min.y), ("width", max.x - min.x), ("height", max.y - min.y)] {
        element.assign(name, value);
    }
    element
}

fn element(shape: &Shape) -> Box<dyn Node> {
    let list = |points: &[Vec2]| {
        points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
    };
    match *shape {
        Shape::Box { min, max, rounding, color } => {
            let rectangle = placed(Rectangle::new(), min, max).set("fill", paint(color));
            // Smoothed edges would show as seams between walls.
            if rounding > 0.0 { rectangle.set("rx", rounding) } else { rectangle.set("shape-rendering", "crispEdges") }
                .into()
        }
        Shape::Disc { centre, radius, color } => {
            Circle::new().set("cx", centre.x).set("cy", centre.y).set("r", radius).set("fill", paint(color)).into()
        }
        Shape::Line { ref points, width, color } => Polyline::new()
            .set("points", list(points))
            .set("fill", "none")
            .set("stroke", paint(color))
            .set("stroke-width", width)
            .into(),
        Shape::Triangle { ref corners, color } => {
            Polygon::new().set("points", list(corners)).set("fill", paint(color)).into()
        }
        Shape::Text { at, is_centred, size, ref text, color } => Text::new(text)
            .set("x", at.x)
            .set("y", at.y + 0.35 * size)
            .set("font-size", size)
            .set("text-anchor", if is_centred { "middle" } else { "start" })
            .set("fill", paint(color))
            .into(),
    }
}

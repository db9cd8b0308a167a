//! Fonts, spacing and colours for egui, and drawing the library's shapes with it.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Painter,
    RichText, Stroke, TextStyle, epaint::text::VariationCoords, vec2,
};

use super::Screen;
use crate::picture::{Color, Palette, Shape, Theme};

/// How much larger everything is in presentation mode.
const FOR_THE_ROOM: f32 = 1.4;

pub fn tint(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn position(point: Vec2) -> egui::Pos2 {
    egui::pos2(point.x, point.y)
}

pub fn rectangle(min: Vec2, max: Vec2) -> egui::Rect {
    egui::Rect::from_min_max(position(min), position(max))
}

fn family(name: &str) -> FontFamily {
    FontFamily::Name(name.into())
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(family("bold"))
}

/// Icons have a family of their own, because the text font uses the same private characters.
pub fn icon(glyph: &str) -> RichText {
    RichText::new(glyph).family(family("icons")).size(16.0)
}

fn fonts() -> FontDefinitions {
    let inter = |weight: f32| {
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE)
            .tweak(FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() })
    };
    let mut fonts = FontDefinitions::empty();
    for (name, data, family) in [
        ("text", inter(430.0), FontFamily::Proportional),
        ("bold", inter(640.0), family("bold")),
        ("icons", FontData::from_static(&crate::app::icons::FONT), family("icons")),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, vec![name.into(), "text".into()]);
    }
    fonts.families.insert(FontFamily::Monospace, vec!["text".into()]);
    fonts
}

/// Styles the context. Returns false in the first frame, when the fonts are not ready yet.
pub(super) fn apply(context: &Context, screen: &Screen) -> bool {
    let preferences = &screen.stage.preferences;
    let applied: Option<Theme> = context.data(|data| data.get_temp(egui::Id::new("theme")));
    if applied != Some(preferences.theme) {
        context.data_mut(|data| data.insert_temp(egui::Id::new("theme"), preferences.theme));
        context.set_theme(if screen.palette().is_dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.all_styles_mut(|style| dress(style, screen.palette()));
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_fonts(fonts());
        context.request_repaint();
    }
    context
        .set_zoom_factor(preferences.interface_zoom * if screen.interface.is_presenting { FOR_THE_ROOM } else { 1.0 });
    context.fonts(|fonts| fonts.families().contains(&family("icons")))
}

fn dress(style: &mut egui::Style, palette: &Palette) {
    let shade = |share| tint(palette.panel.mix(palette.text, share));
    let accent = tint(palette.accent);
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, FontId::new(17.0, family("bold"))),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) = (vec2(6.0, 6.0), vec2(8.0, 4.0), 24.0);
    (spacing.icon_width, spacing.slider_rail_height, spacing.combo_height, spacing.indent) = (18.0, 5.0, 520.0, 18.0);
    spacing.scroll.fade.strength = 0.0;
    spacing.window_margin = egui::Margin::same(18);

    let visuals = &mut style.visuals;
    *visuals = if palette.is_dark { egui::Visuals::dark() } else { egui::Visuals::light() };
    (visuals.panel_fill, visuals.window_fill) = (shade(0.0), shade(0.0));
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (shade(0.06), shade(0.04));
    (visuals.window_stroke, visuals.weak_text_color) =
        (Stroke::new(1.0, shade(0.14)), Some(tint(palette.faint_text())));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(12), CornerRadius::same(8));
    visuals.selection = egui::style::Selection { bg_fill: accent, stroke: Stroke::new(1.0, Color32::WHITE) };
    (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.6 };
    // A blinking cursor would keep the window from sleeping.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, share) in [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.07),
        (&mut widgets.hovered, 0.13),
        (&mut widgets.active, 0.2),
        (&mut widgets.open, 0.13),
    ] {
        (widget.weak_bg_fill, widget.bg_fill, widget.bg_stroke) = (shade(share), shade(share * 1.8), Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.4, tint(palette.text)), CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, shade(0.11));
}

pub fn paint(painter: &Painter, shapes: impl IntoIterator<Item = Shape>) {
    for shape in shapes {
        match shape {
            Shape::Box { min, max, rounding, color } => {
                _ = painter.rect_filled(rectangle(min, max), rounding, tint(color))
            }
            Shape::Disc { centre, radius, color } => _ = painter.circle_filled(position(centre), radius, tint(color)),
            Shape::Triangle { corners, color } => {
                _ = painter.add(egui::Shape::convex_polygon(corners.map(position).to_vec(), tint(color), Stroke::NONE))
            }
            Shape::Line { points, width, color } if width < 4.0 => {
                _ = painter.line(points.into_iter().map(position).collect(), (width, tint(color)))
            }
            // egui has no round joins, so a thick line is segments with a disc at each corner.
            Shape::Line { points, width, color } => {
                for pair in points.windows(2) {
                    painter.line_segment([position(pair[0]), position(pair[1])], (width, tint(color)));
                }
                for point in points {
                    painter.circle_filled(position(point), width / 2.0, tint(color));
                }
            }
            Shape::Text { at, is_centred, size, text, color } => {
                // Each size has its own glyphs in the atlas, so keep to whole ones.
                let font = FontId::new(
                    size.round().clamp(1.0, 96.0),
                    if text.len() == 1 && !text.starts_with(char::is_numeric) {
                        family("bold")
                    } else {
                        FontFamily::Proportional
                    },
                );
                painter.text(
                    position(at),
                    if is_centred { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER },
                    text,
                    font,
                    tint(color),
                );
            }
        }
    }
}

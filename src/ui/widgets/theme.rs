//! The interface's egui theme: its colours, spacing and scale.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle, Vec2, Visuals, vec2};

use crate::character::State;
use crate::render::{PIN_COLORS, Rgba};
use crate::workspace::GhostKind;

pub const ACCENT: Color32 = Color32::from_rgb(70, 190, 235);
pub const WARNING: Color32 = Color32::from_rgb(255, 196, 80);
pub const ERROR: Color32 = Color32::from_rgb(255, 120, 110);
pub const GOOD: Color32 = Color32::from_rgb(110, 220, 130);
pub const FAINT: Color32 = Color32::from_rgb(140, 150, 162);
pub const SELECTED: Color32 = Color32::from_rgb(255, 184, 26);
/// The colour of an exclusion's outline.
pub const AIR: Color32 = Color32::from_rgb(255, 150, 215);
/// The background of fields, gauges and rulers.
pub const INSET_FILL: Color32 = Color32::from_rgb(15, 18, 23);
const PANEL: Color32 = Color32::from_rgb(27, 32, 40);

pub fn install(context: &Context) {
    super::fonts::install(context);
    context.options_mut(|options| {
        // The app advances the simulation within a pass, so a second pass would advance it twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
    });
    let mut visuals = Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = INSET_FILL;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = Color32::from_rgb(24, 104, 142);
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = Color32::from_rgb(205, 212, 220);
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 55, 66);
    widgets.inactive.fg_stroke.color = Color32::from_rgb(218, 224, 231);
    for (widget, fill) in [
        (&mut widgets.inactive, [49, 57, 70]),
        (&mut widgets.hovered, [66, 77, 94]),
        (&mut widgets.active, [40, 124, 164]),
    ] {
        let fill = Color32::from_rgb(fill[0], fill[1], fill[2]);
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.corner_radius = CornerRadius::same(3);
    }
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        style.visuals = visuals;
        style.spacing.item_spacing = vec2(6.0, 3.0);
        style.spacing.indent = 12.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.slider_rail_height = 5.0;
        // A bar that showed only under the pointer would make a list that is cut short seem whole.
        style.spacing.scroll.dormant_handle_opacity = 0.4;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
    });
}

/// Without a `chosen` scale, the interface grows in steps with the window, and shrinks to fit a small one.
pub fn scale(context: &Context, chosen: Option<f32>, pixel_density: f32) {
    let pixels = context.screen_rect().size() * context.pixels_per_point();
    let wanted =
        chosen.map_or_else(|| suited_scale(pixels, pixel_density), |scale| pixel_density * scale.clamp(0.5, 4.0));
    if (context.pixels_per_point() - wanted).abs() > 1e-3 {
        context.set_pixels_per_point(wanted);
    }
}

/// The scale that suits a window of this size, in pixels for each point.
fn suited_scale(pixels: Vec2, pixel_density: f32) -> f32 {
    const ROOMY: Vec2 = vec2(1600.0, 900.0);
    /// In a window of fewer points than this, the cards over the view run into each other.
    const TIGHT: Vec2 = vec2(1000.0, 560.0);
    let in_steps = |scale: f32| (scale * 4.0 + 0.01).floor() / 4.0;
    let grown = pixel_density * in_steps((pixels / ROOMY).min_elem() / pixel_density).clamp(1.0, 4.0);
    grown.min(in_steps((pixels / TIGHT).min_elem())).max(0.75)
}

/// A translucent backing for what floats over the view.
pub fn card() -> Frame {
    Frame::new()
        .fill(Color32::from_rgba_unmultiplied(17, 21, 27, 232))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(9, 7))
        .stroke(Stroke::NONE)
}

pub fn state_color(state: State) -> Color32 {
    match state {
        State::Climb => Color32::from_rgb(186, 140, 240),
        State::Swim => Color32::from_rgb(50, 150, 225),
        State::Walk => Color32::from_rgb(214, 184, 116),
        State::Fall => Color32::from_rgb(165, 172, 182),
        State::None => Color32::from_rgb(60, 66, 76),
    }
}

pub fn pin_color(index: usize) -> Color32 {
    let [red, green, blue] = PIN_COLORS[index % PIN_COLORS.len()];
    Color32::from_rgb(red, green, blue)
}

pub fn ghost_style(kind: &GhostKind) -> (&str, Color32) {
    match kind {
        GhostKind::Recorded => ("as played", Color32::from_rgb(235, 240, 245)),
        GhostKind::Retuned => ("with this tuning", Color32::from_rgb(255, 160, 40)),
        GhostKind::Pinned(index, name) => (name, pin_color(*index)),
        GhostKind::Client => ("client", ERROR),
    }
}

pub fn rgba(color: Color32, opacity: f32) -> Rgba {
    let [red, green, blue] = [color.r(), color.g(), color.b()].map(|channel| f32::from(channel) / 255.0);
    [red, green, blue, opacity]
}

pub fn warning(ui: &mut egui::Ui, text: &str) {
    ui.label(egui::RichText::new(format!("⚠ {text}")).small().color(WARNING));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_fits_the_window_at_any_pixel_density() {
        for (width, height, density, scale) in [
            (1280.0, 720.0, 1.0, 1.0),
            (2560.0, 1440.0, 1.0, 1.5),
            (2560.0, 1440.0, 2.0, 2.0),
            (1280.0, 720.0, 2.0, 1.25),
            (800.0, 600.0, 1.0, 0.75),
        ] {
            assert_eq!(suited_scale(vec2(width, height), density), scale);
        }
    }
}

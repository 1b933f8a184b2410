//! Draws the underwater vignette that a scene's scripts can lay over the view.

use egui::{Color32, Context, LayerId, Mesh, Rect, Vec2};

/// Draws a deep blue vignette, which is strongest toward the edges of the view.
pub fn tint(context: &Context, area: Rect, amount: f32) {
    const SPOKES: u32 = 32;
    if amount == 0.0 {
        return;
    }
    let blue = |opacity: f32| Color32::from_rgb(2, 18, 48).gamma_multiply(amount * opacity);
    let mut mesh = Mesh::default();
    mesh.colored_vertex(area.center(), blue(0.35));
    for spoke in 0..SPOKES {
        let direction = Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
        mesh.colored_vertex(area.center() + 0.72 * direction * area.size(), blue(1.0));
        mesh.add_triangle(0, 1 + spoke, 1 + (spoke + 1) % SPOKES);
    }
    context.layer_painter(LayerId::background()).with_clip_rect(area).add(mesh);
}

//! What scripts show over the view.

use egui::{Align2, Color32, Context, Label, LayerId, Mesh, ProgressBar, Rect, RichText, Vec2};

use crate::ui::widgets::{cards, theme};
use crate::workspace::Workspace;

/// The tint, the breath meter, and a `print` that the console is not open to show.
pub fn show(context: &Context, area: Rect, workspace: &Workspace, print: Option<&str>) {
    tint(context, area, workspace.sim().world().scripts().overlay() as f32);
    let breath = workspace.sim().world().scripts().breath();
    if breath.is_none() && print.is_none() {
        return;
    }
    cards::card(context, "script", area, Align2::CENTER_BOTTOM, |ui| {
        ui.set_width(190.0);
        if let Some(breath) = breath {
            let left = (breath.capacity - breath.held).max(0.0);
            let share = (left / breath.capacity) as f32;
            let color = if share < 0.25 { theme::ERROR } else { theme::ACCENT };
            ui.add(ProgressBar::new(share).fill(color.gamma_multiply(0.6)).text(format!("Breath {left:.1} s")));
        }
        if let Some(print) = print {
            ui.vertical_centered(|ui| ui.add(Label::new(RichText::new(print).color(Color32::WHITE)).truncate()));
        }
    });
}

/// Deep blue, and strongest toward the edges of the view.
fn tint(context: &Context, area: Rect, amount: f32) {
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

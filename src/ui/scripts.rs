//! Scripts in the window: the editor, the HELIX readout, their curves, and what they show over the view.

use egui::{Align2, Color32, Context, Grid, Label, LayerId, Mesh, ProgressBar, Rect, RichText, TextBuffer, Ui, Vec2};
use egui_code_editor::{CodeEditor, ColorTheme, Syntax};
use egui_plot::Line;

use super::properties::Rows;
use super::{console, hud, plots, theme};
use crate::property::{Kind, Value};
use crate::scene::ObjectId;
use crate::script::HelixValue;
use crate::sim::Sim;
use crate::workspace::Workspace;

fn luau() -> Syntax {
    let mut syntax = Syntax::lua();
    syntax.keywords.insert("continue");
    syntax.types = ["math", "string", "table", "print", "swimlab", "memory", "Character"].into();
    syntax
}

/// The inspector of a script. Each key that is typed is an edit, and so restarts it.
pub fn editor(rows: &mut Rows<'_>, ui: &mut Ui, id: &ObjectId, kind: Kind, value: &Value) {
    let Some(script) = rows.workspace.scene().scripts.find(&id.name).cloned() else { return };
    // A script has one or the other.
    let without: &[&str] = if script.source.is_empty() { &["source"] } else { &["source", "file"] };
    rows.table(ui, &id.path(), kind, value, "More", without);

    // The status below takes the place of its notice.
    rows.workspace.notices.dismiss_starting(&console::stop_notice(&id.name));
    let sim = rows.workspace.sim();
    let error = sim.script_error(&id.name);
    let status = match error {
        Some(error) => RichText::new(format!("Stopped: {error}")).color(theme::ERROR),
        None if !script.enabled => RichText::new("Turned off").color(theme::FAINT),
        None if script.file.is_empty() => RichText::new("Running. An edit restarts it.").color(theme::GOOD),
        None => RichText::new("Running. Saving its file restarts it.").color(theme::GOOD),
    };
    // A fixed height, so that the code holds still while errors come and go.
    ui.allocate_ui(Vec2::new(ui.available_width(), 44.0), |ui| {
        ui.set_height(44.0);
        let mut job = egui::text::LayoutJob::default();
        status.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Min);
        job.wrap.max_rows = 3;
        ui.add(Label::new(job).wrap());
    });

    let line = error.and_then(|error| error.line);
    if script.file.is_empty() {
        let mut source = script.source.clone();
        if code(ui, id, &mut source, line) {
            rows.set(&id.path().join("source"), Value::Text(source));
        }
    } else if let Ok(text) = sim.assets().text(&script.file) {
        code(ui, id, &mut text.as_str(), line);
    }
}

/// Returns whether the text was changed.
fn code(ui: &mut Ui, id: &ObjectId, text: &mut dyn TextBuffer, error_line: Option<usize>) -> bool {
    let mut editor = CodeEditor::default()
        .id_source(id.path().to_string())
        .with_syntax(luau())
        .with_theme(ColorTheme::GITHUB_DARK)
        .with_fontsize(12.0)
        .with_rows(16)
        .vscroll(false);
    // A floating bar would lie over the last line, and take its clicks.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let shown = editor.show(ui, text);
    // Lines do not wrap, so a row is a line.
    if let Some(row) = error_line.and_then(|line| shown.galley.rows.get(line.checked_sub(1)?)) {
        let band =
            Rect::from_x_y_ranges(ui.max_rect().x_range(), row.rect.translate(shown.galley_pos.to_vec2()).y_range());
        ui.painter().rect_filled(band, 2.0, theme::ERROR.gamma_multiply(0.25));
    }
    shown.response.changed()
}

pub fn helix_readout(ui: &mut Ui, sim: &Sim) {
    ui.label(
        RichText::new("What the HELIX functions return now, in centimetres with Z up").small().color(theme::FAINT),
    );
    Grid::new("helix").striped(true).min_row_height(14.0).spacing([6.0, 1.0]).show(ui, |ui| {
        for (name, value) in sim.helix_values() {
            let color = if value == HelixValue::Flag(true) { theme::GOOD } else { Color32::WHITE };
            ui.label(RichText::new(name).size(10.5));
            ui.add(Label::new(RichText::new(value.to_string()).size(10.5).color(color)).truncate());
            ui.end_row();
        }
    });
}

/// The curves that scripts have plotted between two times, in one plot.
pub fn curves(ui: &mut Ui, curves: Vec<(&str, Vec<[f64; 2]>)>, span: (f64, f64)) {
    ui.horizontal(|ui| {
        for (index, (name, points)) in curves.iter().enumerate().take(4) {
            let text = format!("{name} {:.2}", points[points.len() - 1][1]);
            ui.add(Label::new(RichText::new(text).small().color(theme::pin_color(index))).truncate());
        }
    });
    let values = || curves.iter().flat_map(|(_, points)| points).map(|point| point[1]);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let margin = if high > low { 0.08 * (high - low) } else { 1.0 };
    plots::fixed_plot(ui, "scripts", span, (low - margin, high + margin), |plot| {
        for (index, (name, points)) in curves.into_iter().enumerate() {
            plot.line(Line::new(points).name(name).color(theme::pin_color(index)).width(1.5_f32));
        }
    });
}

/// The tint, the breath meter, and a `print` that the console is not open to show.
pub fn over_the_view(context: &Context, area: Rect, workspace: &Workspace, print: Option<&str>) {
    tint(context, area, workspace.sim().script_overlay() as f32);
    let breath = workspace.sim().script_breath();
    if breath.is_none() && print.is_none() {
        return;
    }
    hud::card(context, "script", area, Align2::CENTER_BOTTOM, |ui| {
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

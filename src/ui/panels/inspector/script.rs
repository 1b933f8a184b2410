//! The inspector for a Luau script, with its code editor. Also the readout of what the script functions that copy the
//! HELIX platform's API return now.

use egui::{Color32, Grid, Label, Rect, RichText, TextBuffer, Ui, Vec2};
use egui_code_editor::{CodeEditor, ColorTheme, Syntax};

use super::parameters;
use super::rows::PropertyRows;
use crate::property::{Kind, Value};
use crate::scene::ObjectId;
use crate::script::HelixValue;
use crate::sim::Sim;
use crate::ui::panels::dock::console;
use crate::ui::widgets::theme;
use crate::workspace::Request;

fn luau() -> Syntax {
    let mut syntax = Syntax::lua();
    syntax.keywords.insert("continue");
    syntax.types = ["math", "string", "table", "print", "swimlab", "memory", "Character"].into();
    syntax
}

/// The inspector of a script. Each key that is typed in its code is an edit, and so restarts it.
pub fn editor(rows: &mut PropertyRows<'_>, ui: &mut Ui, id: &ObjectId, kind: Kind, value: &Value) {
    let Some(script) = rows.workspace.scene().scripts.find(&id.name).cloned() else { return };
    // A script has either a source or a file.
    let without: &[&str] = if script.source.is_empty() { &["source"] } else { &["source", "file"] };
    rows.table(ui, &id.path(), kind, value, without);

    parameters::show(rows, ui, id, &script);

    // The status line below shows the script's error, so its notice is not needed.
    rows.workspace.send(Request::Dismiss(console::stop_notice(&id.name)));
    let sim = rows.workspace.sim();
    let error = sim.world().scripts().error(&id.name);
    let status = match &error {
        Some(error) => RichText::new(format!("Stopped: {error}")).color(theme::ERROR),
        None if !script.enabled => RichText::new("Turned off").color(theme::FAINT),
        None if script.file.is_empty() => RichText::new("Running. An edit restarts it.").color(theme::GOOD),
        None => RichText::new("Running. Saving its file restarts it.").color(theme::GOOD),
    };
    // The height is fixed, so that the code holds still while errors come and go.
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
        if code_editor(ui, id, &mut source, line) {
            rows.set(&id.path().join("source"), Value::Text(source));
        }
    } else if let Ok(text) = sim.files.assets.text(&script.file) {
        code_editor(ui, id, &mut text.as_str(), line);
    }
}

/// Shows the code editor, and returns whether the text was changed.
fn code_editor(ui: &mut Ui, id: &ObjectId, text: &mut dyn TextBuffer, error_line: Option<usize>) -> bool {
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
    Grid::new("helix").striped(true).min_row_height(14.0).min_col_width(130.0).spacing([6.0, 1.0]).show(ui, |ui| {
        for (name, value) in sim.world().scripts().helix_values() {
            let color = if value == HelixValue::Flag(true) { theme::GOOD } else { Color32::WHITE };
            ui.label(RichText::new(name).size(10.5));
            ui.add(Label::new(RichText::new(value.to_string()).size(10.5).color(color)).truncate());
            ui.end_row();
        }
    });
}

//! The Export menu.

use egui::Ui;

use crate::exchange::{ExportFormat, export};
use crate::scene::Units;
use crate::ui::dialogs::file_purpose::Purpose;
use crate::ui::widgets::menu::item;
use crate::workspace::{EngineRequest, Request, Workspace};

const FORMATS: [(ExportFormat, &str); 3] = [
    (ExportFormat::Json, "Tuning as JSON"),
    (ExportFormat::Cpp, "Swim Step as C++"),
    (ExportFormat::CSharp, "Swim Step as C#"),
];

/// Returns what a file is to be chosen for.
pub fn items(ui: &mut Ui, workspace: &Workspace, units: &mut Units) -> Option<Purpose> {
    let mut wanted = None;
    ui.radio_value(units, Units::Metres, "In metres");
    ui.radio_value(units, Units::Centimetres, "In centimetres, for Unreal");
    ui.add_enabled_ui(workspace.scene().character.is_some(), |ui| {
        ui.separator();
        for (format, label) in FORMATS {
            if item(ui, &format!("{label}…"), "", true) {
                wanted = Some(Purpose::Export(format, *units));
            }
        }
        ui.separator();
        wanted = godot_items(ui, workspace).or(wanted.take());
        ui.separator();
        for (format, label) in FORMATS {
            if item(ui, &format!("Copy {label}"), "", true) {
                let copied = export(workspace.scene(), format, *units).map(|text| ui.ctx().copy_text(text));
                workspace
                    .send(copied.map_or_else(Request::warn, |()| Request::Say("Copied to the clipboard".to_owned())));
            }
        }
    });
    ui.separator();
    item(ui, "Trace of This Run as CSV…", "", true).then_some(Purpose::ExportTrace).or(wanted)
}

fn godot_items(ui: &mut Ui, workspace: &Workspace) -> Option<Purpose> {
    let export = item(ui, "Godot Project…", "", true).then_some(Purpose::ExportGodot);
    let Some(folder) = workspace.linked_project() else {
        return item(ui, "Live Link to a Godot Project…", "", true).then_some(Purpose::LinkGodot).or(export);
    };
    if item(ui, &format!("End the Live Link to {}", folder.file_name().unwrap_or_default().display()), "", true) {
        workspace.send(EngineRequest::Link(None));
    }
    export
}

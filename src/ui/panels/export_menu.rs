//! The File > Export menu: the swim settings as JSON, C++ or C#, a Godot project, and the trace of what was played as
//! CSV.

use egui::Ui;

use crate::exchange::{ExportFormat, export};
use crate::scene::Units;
use crate::ui::dialogs::file_purpose::FilePurpose;
use crate::ui::widgets::menu::item;
use crate::workspace::{EngineRequest, Request, Workspace};

const FORMATS: [(ExportFormat, &str); 3] = [
    (ExportFormat::Json, "Tuning as JSON"),
    (ExportFormat::Cpp, "Swim Step as C++"),
    (ExportFormat::CSharp, "Swim Step as C#"),
];

/// Shows the menu's items. Returns what a file is to be chosen for, if an item needs one.
pub fn items(ui: &mut Ui, workspace: &Workspace, units: &mut Units) -> Option<FilePurpose> {
    let mut wanted = None;
    ui.radio_value(units, Units::Metres, "In metres");
    ui.radio_value(units, Units::Centimetres, "In centimetres, for Unreal");
    ui.add_enabled_ui(workspace.scene().character.is_some(), |ui| {
        ui.separator();
        for (format, label) in FORMATS {
            if item(ui, &format!("{label}…"), "", true) {
                wanted = Some(FilePurpose::Export(format, *units));
            }
        }
        ui.separator();
        godot_items(ui, workspace, &mut wanted);
        ui.separator();
        for (format, label) in FORMATS {
            if item(ui, &format!("Copy {label}"), "", true) {
                match export(workspace.scene(), format, *units) {
                    Ok(text) => {
                        ui.ctx().copy_text(text);
                        workspace.send(Request::Say("Copied to the clipboard".to_owned()));
                    }
                    Err(error) => workspace.send(Request::warn(error)),
                }
            }
        }
    });
    ui.separator();
    if item(ui, "Trace of This Run as CSV…", "", true) {
        wanted = Some(FilePurpose::ExportTrace);
    }
    wanted
}

fn godot_items(ui: &mut Ui, workspace: &Workspace, wanted: &mut Option<FilePurpose>) {
    if item(ui, "Godot Project…", "", true) {
        *wanted = Some(FilePurpose::ExportGodot);
    }
    let Some(folder) = workspace.linked_project() else {
        if item(ui, "Live Link to a Godot Project…", "", true) {
            *wanted = Some(FilePurpose::LinkGodot);
        }
        return;
    };
    if item(ui, &format!("End the Live Link to {}", folder.file_name().unwrap_or_default().display()), "", true) {
        workspace.send(EngineRequest::Link(None));
    }
}

//! The Export menu.

use egui::Ui;

use crate::exchange::{ExportFormat, export};
use crate::scene::Units;
use crate::ui::dialogs::file_purpose::Purpose;
use crate::ui::widgets::menu::item;
use crate::workspace::{Request, Workspace};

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

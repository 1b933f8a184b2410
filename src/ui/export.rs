//! The Export menu.

use egui::Ui;

use super::Interface;
use super::file_purpose::Purpose;
use super::menus::{item, menu};
use crate::lab::{ExportFormat, export};
use crate::scene::Units;
use crate::workspace::Workspace;

const FORMATS: [(ExportFormat, &str); 3] = [
    (ExportFormat::Json, "Tuning as JSON"),
    (ExportFormat::Cpp, "Swim Step as C++"),
    (ExportFormat::CSharp, "Swim Step as C#"),
];

impl Interface {
    pub(super) fn export_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        menu(ui, "Export", |ui| {
            ui.radio_value(&mut self.export_units, Units::Metres, "In metres");
            ui.radio_value(&mut self.export_units, Units::Centimetres, "In centimetres, for Unreal");
            let units = self.export_units;
            ui.add_enabled_ui(workspace.scene().character.is_some(), |ui| {
                ui.separator();
                for (format, label) in FORMATS {
                    self.picker_item(ui, workspace, &format!("{label}…"), Purpose::Export(format, units));
                }
                ui.separator();
                for (format, label) in FORMATS {
                    if item(ui, &format!("Copy {label}"), "", true) {
                        let copied = export(workspace.scene(), format, units).map(|text| ui.ctx().copy_text(text));
                        workspace.notices.report(copied.map_err(Into::into), "Copied to the clipboard");
                    }
                }
            });
            ui.separator();
            self.picker_item(ui, workspace, "Trace of This Run as CSV…", Purpose::ExportTrace);
        });
    }
}

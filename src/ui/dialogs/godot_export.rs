//! The dialog that says what a Godot project would leave out, before its folder is chosen.

use egui::{Context, Id, Modal, ScrollArea};

use super::file_picker::FilePicker;
use super::file_purpose::FilePurpose;
use crate::exchange::godot;
use crate::workspace::{Request, Workspace};

#[derive(Default)]
pub struct GodotExport {
    /// The dialog is open while this is not empty.
    left_out: Vec<String>,
}

impl GodotExport {
    /// Goes straight on to choosing the folder if nothing would be left out.
    pub fn begin(&mut self, workspace: &Workspace, picker: &mut FilePicker) {
        match godot::left_out(workspace.scene(), &workspace.sim().files.assets) {
            Ok(names) if names.is_empty() => picker.open(FilePurpose::ExportGodot, workspace),
            Ok(names) => self.left_out = names,
            Err(error) => workspace.send(Request::warn(format!("{error:#}"))),
        }
    }

    pub fn is_open(&self) -> bool {
        !self.left_out.is_empty()
    }

    pub fn show(&mut self, context: &Context, workspace: &Workspace, picker: &mut FilePicker) {
        if !self.is_open() {
            return;
        }
        let modal = Modal::new(Id::new("godot export")).show(context, |ui| {
            ui.set_width(380.0);
            ui.heading("Export to Godot?");
            ui.label("The project gets the whole level, except for:");
            ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                for name in &self.left_out {
                    ui.label(format!("• {name}"));
                }
            });
            ui.add_space(8.0);
            let [export, cancel] = ui.horizontal(|ui| ["Export…", "Cancel"].map(|it| ui.button(it).clicked())).inner;
            if export {
                picker.open(FilePurpose::ExportGodot, workspace);
            }
            export || cancel
        });
        if modal.inner || modal.should_close() {
            self.left_out.clear();
        }
    }
}

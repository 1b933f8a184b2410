//! The dialog that says what a Godot project would leave out, before its folder is chosen.

use egui::{Align2, Context, ScrollArea, Window};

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

    /// Returns whether it was open.
    pub fn close(&mut self) -> bool {
        !std::mem::take(&mut self.left_out).is_empty()
    }

    pub fn show(&mut self, context: &Context, workspace: &Workspace, picker: &mut FilePicker) {
        if self.left_out.is_empty() {
            return;
        }
        let window = Window::new("Export to Godot?").anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        window.resizable(false).collapsible(false).show(context, |ui| {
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
            if export || cancel {
                self.close();
            }
        });
    }
}

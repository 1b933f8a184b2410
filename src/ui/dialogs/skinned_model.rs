//! The dialog that asks whether a skinned model that was dropped on the window is the character's model or level
//! geometry.

use egui::{Align2, Context, Window};

use crate::scene::Collection;
use crate::workspace::{ImportAs, Request, Workspace};

pub fn show(context: &Context, workspace: &Workspace) {
    let Some((path, place)) = workspace.skinned_model() else { return };
    let window = Window::new("Draw the character as this model?").anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    window.resizable(false).collapsible(false).show(context, |ui| {
        ui.label(format!("{} has a skeleton.", path.file_name().unwrap_or_default().display()));
        ui.horizontal(|ui| {
            let solid = ImportAs::Mesh(Collection::Solids, *place);
            for (label, role) in
                [("Use it as the figure", Some(ImportAs::Figure)), ("Add it as a solid", Some(solid)), ("Cancel", None)]
            {
                if ui.button(label).clicked() {
                    workspace.send(Request::UseSkinnedModel(role));
                }
            }
        });
    });
}

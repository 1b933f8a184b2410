//! The window in which the user rebinds keys and gamepad buttons.

use egui::{Align2, Context, Grid, Rect};

use crate::platform::Devices;
use crate::ui::input::actions::{Bindable, bindables, key_label};
use crate::ui::widgets::dialog_window;
use crate::workspace::{Request, Workspace};

#[derive(Default)]
pub struct BindingsWindow {
    pub open: bool,
    /// The action that the next key or button goes to.
    listening: Option<&'static dyn Bindable>,
}

/// The keys of `action`, apart from the key `name`.
fn bindings_without(workspace: &Workspace, action: &dyn Bindable, name: &str) -> Vec<String> {
    let mut names: Vec<String> = action.bindings(workspace.preferences()).into_iter().map(str::to_owned).collect();
    names.retain(|old| old != name);
    names
}

fn unbind(workspace: &Workspace, action: &'static dyn Bindable, name: &str) {
    set_bindings(workspace, action, bindings_without(workspace, action, name));
}

fn set_bindings(workspace: &Workspace, action: &'static dyn Bindable, names: Vec<String>) {
    workspace.send(Request::prefer(move |preferences| {
        preferences.bindings.insert(action.id().to_owned(), names);
    }));
}

/// Gives the key `name` to `action`, and takes it from any other action that has it.
fn assign(workspace: &Workspace, action: &'static dyn Bindable, name: &str) {
    let has_it = |other: &&dyn Bindable| other.id() != action.id() && other.is_bound_to(name, workspace.preferences());
    if let Some(other) = bindables().find(has_it) {
        unbind(workspace, other, name);
        workspace.send(Request::Say(format!("{} is no longer \"{}\"", key_label(name), other.description())));
    }
    let mut names = bindings_without(workspace, action, name);
    names.push(name.to_owned());
    set_bindings(workspace, action, names);
}

impl BindingsWindow {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace, devices: &Devices) {
        let Self { open, listening } = self;
        if let (Some(action), Some(press)) = (*listening, devices.presses.first()) {
            *listening = None;
            if press.name != "Escape" {
                assign(workspace, action, &press.name);
            }
        }
        let preferences = workspace.preferences();
        dialog_window::show(context, "Keys and Buttons", (area, Align2::LEFT_TOP), open, |ui| {
            ui.weak("Click a key to remove it. Sensitivity and dead zone are under Controls in the object list.");
            if ui.button("Reset all").clicked() {
                workspace.send(Request::prefer(|preferences| preferences.bindings.clear()));
            }
            Grid::new("bindings").striped(true).show(ui, |ui| {
                for action in bindables() {
                    ui.label(action.description());
                    ui.horizontal(|ui| {
                        for name in action.bindings(preferences) {
                            if ui.button(key_label(name)).clicked() {
                                unbind(workspace, action, name);
                            }
                        }
                        let is_listening = listening.is_some_and(|listener| listener.id() == action.id());
                        let label = if is_listening { "press a key or button…" } else { "+" };
                        if ui.selectable_label(is_listening, label).clicked() {
                            *listening = Some(action);
                        }
                    });
                    ui.end_row();
                }
            });
        });
        if !*open {
            *listening = None;
        }
    }
}

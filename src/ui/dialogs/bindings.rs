//! The window in which keys and buttons are rebound.

use egui::{Context, Grid, ScrollArea, Window};

use crate::platform::Devices;
use crate::ui::input::actions::{Bindable, bindables, key_label};
use crate::workspace::{Request, Workspace};

#[derive(Default)]
pub struct BindingsWindow {
    pub open: bool,
    /// The action that the next key or button goes to.
    listening: Option<&'static dyn Bindable>,
}

fn rebind(workspace: &Workspace, action: &'static dyn Bindable, name: &str, bound: bool) {
    let others = action.bindings(workspace.preferences()).into_iter().filter(|old| *old != name);
    let names = others.chain(bound.then_some(name)).map(str::to_owned).collect();
    workspace.send(Request::prefer(move |preferences| _ = preferences.bindings.insert(action.id().to_owned(), names)));
}

impl BindingsWindow {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn show(&mut self, context: &Context, workspace: &Workspace, devices: &Devices) {
        let Self { open, listening } = self;
        if let (Some(action), Some(press)) = (*listening, devices.presses.first()) {
            *listening = None;
            if press.name != "Escape" {
                if let Some(other) = bindables()
                    .find(|other| other.id() != action.id() && other.is_bound_to(&press.name, workspace.preferences()))
                {
                    rebind(workspace, other, &press.name, false);
                    workspace.send(Request::Say(format!(
                        "{} is no longer \"{}\"",
                        key_label(&press.name),
                        other.about().0
                    )));
                }
                rebind(workspace, action, &press.name, true);
            }
        }
        let preferences = workspace.preferences();
        Window::new("Keys and Buttons").open(open).default_pos([200.0, 60.0]).collapsible(false).show(context, |ui| {
            ui.weak("Click a key to remove it. Sensitivity and dead zone are under Controls in the object list.");
            ScrollArea::vertical().max_height(440.0).show(ui, |ui| {
                Grid::new("bindings").striped(true).show(ui, |ui| {
                    for action in bindables() {
                        ui.label(action.about().0);
                        ui.horizontal(|ui| {
                            let removed = action
                                .bindings(preferences)
                                .into_iter()
                                .filter(|name| ui.button(key_label(name)).clicked())
                                .last();
                            if let Some(name) = removed.map(str::to_owned) {
                                rebind(workspace, action, &name, false);
                            }
                            let is_listening = listening.is_some_and(|listener| listener.id() == action.id());
                            if ui
                                .selectable_label(
                                    is_listening,
                                    if is_listening { "press a key or button…" } else { "+" },
                                )
                                .clicked()
                            {
                                *listening = Some(action);
                            }
                        });
                        ui.end_row();
                    }
                });
            });
            if ui.button("Reset all").clicked() {
                workspace.send(Request::prefer(|preferences| preferences.bindings.clear()));
            }
        });
        listening.take_if(|_| !*open);
    }
}

//! The inspector panel, which shows and edits every property of the selected object.

mod baseline;
mod blind_trial;
mod character;
mod figure;
mod multi_selection;
mod parameters;
mod readouts;
mod references;
mod rows;
mod script;
mod steps;
mod swimmer;

use egui::{Align, Id, Layout, RichText, ScrollArea, TextEdit, Ui};

use self::baseline::Baseline;
use self::rows::PropertyRows;
use super::objects;
use crate::property::{Edit, Field, Kind, Path, Value};
use crate::scene::{Collection, ObjectId, Scene};
use crate::ui::dialogs::file_picker::FilePicker;
use crate::ui::input::selection_commands;
use crate::ui::widgets::menu::menu;
use crate::ui::widgets::{theme, values};
use crate::water::{BodyKind, RiverPoint};
use crate::workspace::{BuildRequest, EditRequest, Workspace};

#[derive(Default)]
pub struct Inspector {
    search: String,
    baseline: Baseline,
    /// A cache of the selected object's values, with the document's revision and the object's id. A river may have
    /// 10,000 points, which are too many to read in each frame.
    table: Option<(u64, ObjectId, Value)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, picker: &mut FilePicker) {
        ui.add_space(4.0);
        if let Some(trial) = workspace.visible().trial {
            return blind_trial::show(ui, workspace, trial);
        }
        if workspace.selection().len() > 1 {
            return multi_selection::show(ui, workspace);
        }
        let Some(id) = workspace.selection().only().cloned() else {
            ui.weak("Select an object in the list, or click one in Build mode.");
            return;
        };
        let path = id.path();
        let revision = workspace.document().revision();
        self.table.take_if(|(read_at, of, _)| (*read_at, &*of) != (revision, &id));
        let (_, _, value) = self
            .table
            .get_or_insert_with(|| (revision, id.clone(), workspace.scene().value(&path).unwrap_or_default()));
        let (kind, _) = Scene::KIND.descend(&path).expect("an object's path is declared");

        ui.horizontal(|ui| {
            if !id.collection.holds_many() {
                ui.heading(objects::title(&id));
            } else if let Some(name) = values::line(ui, Id::new(("name", &id)), &id.name, 150.0) {
                workspace.send(BuildRequest::Rename(id.clone(), name));
            }
            if id.collection.is_optional() {
                menu(ui, "☰", |ui| selection_commands::items(ui, workspace));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(TextEdit::singleline(&mut self.search).hint_text("Search properties").desired_width(120.0));
            });
        });
        ui.separator();

        let search = self.search.to_lowercase();
        self.baseline.update(workspace);
        if id.collection == Collection::Character {
            self.baseline.show(ui, workspace);
        }
        let mut rows = PropertyRows { workspace, picker, search: &search, baseline: &self.baseline };
        ScrollArea::vertical().id_salt(&id).auto_shrink(false).show(ui, |ui| {
            // Leaves the reset buttons clear of the scroll bar.
            ui.set_max_width(ui.available_width() - 6.0);
            let top = ui.cursor().top();
            match id.collection {
                Collection::Character => character::show(&mut rows, ui, kind, value),
                Collection::World => world_rows(&mut rows, ui, kind, value),
                Collection::Scripts => script::editor(&mut rows, ui, &id, kind, value),
                Collection::Props => {
                    readouts::prop(ui, rows.workspace, &id.name);
                    let is_compound =
                        rows.workspace.scene().props.find(&id.name).is_some_and(|prop| !prop.parts.is_empty());
                    rows.table(ui, &path, kind, value, if is_compound { &["shape", "size"] } else { &[] });
                }
                Collection::Figure => figure::show(&mut rows, ui, kind, value),
                Collection::Swimmers => swimmer::show(&mut rows, ui, &id, kind, value),
                Collection::Triggers => {
                    rows.table(ui, &path, kind, value, &[]);
                    steps::show(&mut rows, ui, "When it is entered", &path, value, "enter");
                    steps::show(&mut rows, ui, "When it is left", &path, value, "leave");
                }
                Collection::Water => {
                    river_channel_rows(&mut rows, ui, &id);
                    rows.table(ui, &path, kind, value, &[]);
                }
                _ => rows.table(ui, &path, kind, value, &[]),
            }
            if !search.is_empty() && ui.cursor().top() == top {
                ui.weak("No property of this object has that in its name.");
            }
        });
    }
}

/// Shows a river's mean width, depth and speed. Changing one sets it at every point.
fn river_channel_rows(rows: &mut PropertyRows<'_>, ui: &mut Ui, id: &ObjectId) {
    let river = rows.workspace.scene().water.find(&id.name).filter(|body| body.kind == BodyKind::River).cloned();
    let Some(river) = river else { return };
    if !rows.search.is_empty() {
        return;
    }
    ui.weak("Along the whole river. Points sets them one by one.");
    for (which, name) in ["width", "depth", "speed"].into_iter().enumerate() {
        let property = RiverPoint::KIND.property(name).expect("it is declared");
        let mean =
            river.points.iter().map(|point| river.channel(point)[which]).sum::<f64>() / river.points.len() as f64;
        if let Some(value) = rows.unbound_number_row(ui, property, mean) {
            let edit = |point: usize| Edit::set(id.path().join("points").join(point).join(name), value.clone());
            rows.workspace.send(EditRequest::Drag(
                format!("changing the {name} of {}", id.name),
                (0..river.points.len()).map(edit).collect(),
            ));
        }
    }
    ui.separator();
}

fn world_rows(rows: &mut PropertyRows<'_>, ui: &mut Ui, kind: Kind, value: &Value) {
    let scene = rows.workspace.scene();
    let about = Value::table([("name", scene.name.to_value()), ("notes", scene.notes.to_value())]);
    for name in ["name", "notes"] {
        rows.property(ui, &Path::default(), Scene::KIND.property(name).expect("it is declared"), &about);
    }
    ui.separator();
    rows.table(ui, &Path::new(["world"]), kind, value, &[]);
    ui.label(
        RichText::new(format!("The water clock reads {:.2} s.", rows.workspace.sim().water().time)).color(theme::FAINT),
    );
    timeline_summary(ui, rows.workspace);
}

fn timeline_summary(ui: &mut Ui, workspace: &Workspace) {
    let entries = workspace.scene().timeline.entries();
    let Some(last) = entries.last() else { return };
    let summary = format!("The timeline has {} entries over {:.1} s.", entries.len(), last.at);
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(summary);
        if ui.button("Remove").clicked() {
            workspace.send(BuildRequest::RemoveTimeline);
        }
    });
    ui.weak(
        "Removing it also removes what it builds and changes. To keep that, let it play and use File > Save Moment.",
    );
    if let Some(error) = workspace.document().timeline_error() {
        theme::warning(ui, &error.to_string());
    }
}

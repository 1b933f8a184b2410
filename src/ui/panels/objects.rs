//! The list of the scene's objects.

use egui::{Label, RichText, ScrollArea, TextEdit, Ui};

use crate::property::{Edit, Value};
use crate::scene::{Collection, ObjectId};
use crate::sim::KINDS;
use crate::ui::widgets::menu::item;
use crate::ui::widgets::theme;
use crate::workspace::{BuildRequest, EditRequest, Request, Workspace};

enum Row {
    Heading(Collection, usize),
    Object(ObjectId),
}

#[derive(Default)]
pub struct ObjectList {
    search: String,
    folded: Vec<Collection>,
    /// Rebuilt only when the scene, the search or the folding changes: there may be 100,000.
    rows: Vec<Row>,
    built_at: Option<u64>,
}

pub fn title(id: &ObjectId) -> String {
    if id.collection.holds_many() { id.name.to_string() } else { format!("{:?}", id.collection) }
}

/// Duplicate, disable and delete, as a menu's items.
pub fn object_items(ui: &mut Ui, workspace: &Workspace, id: &ObjectId) {
    let enabled = is_enabled(workspace, id);
    if item(ui, "Duplicate", "", id.collection.holds_many()) {
        workspace.send(BuildRequest::Duplicate(id.clone()));
    }
    if item(ui, if enabled { "Disable" } else { "Enable" }, "", id.collection.is_optional()) {
        workspace.send(EditRequest::Edit(vec![Edit::set(id.path().join("enabled"), !enabled)]));
    }
    if item(ui, "Delete", "", id.collection.is_optional()) {
        workspace.send(BuildRequest::Delete(id.clone()));
    }
}

fn is_enabled(workspace: &Workspace, id: &ObjectId) -> bool {
    !id.collection.is_optional() || workspace.scene().value(&id.path().join("enabled")) != Ok(Value::Bool(false))
}

impl ObjectList {
    /// Returns whether an object was double-clicked, to be looked at.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> bool {
        ui.add_space(4.0);
        let searched = ui
            .add(TextEdit::singleline(&mut self.search).hint_text("Search objects").desired_width(f32::INFINITY))
            .changed();
        if self.built_at.replace(workspace.document().revision()) != Some(workspace.document().revision()) || searched {
            self.build(workspace);
        }
        let mut wants_look = false;
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, self.rows.len(), |ui, shown| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for row in &self.rows[shown] {
                ui.horizontal(|ui| match row {
                    Row::Heading(collection, count) => {
                        let is_folded = self.folded.contains(collection);
                        let text =
                            RichText::new(format!("{} {collection:?} ({count})", if is_folded { "⏵" } else { "⏷" }))
                                .color(theme::FAINT);
                        if ui.add(Label::new(text).sense(egui::Sense::click())).clicked() {
                            self.folded.retain(|other| other != collection);
                            self.folded.extend((!is_folded).then_some(*collection));
                            self.built_at = None;
                        }
                    }
                    Row::Object(id) => wants_look |= object_row(ui, workspace, id),
                });
            }
        });
        wants_look
    }

    fn build(&mut self, workspace: &Workspace) {
        let search = self.search.to_lowercase();
        self.rows.clear();
        for collection in KINDS.iter().map(|kind| kind.collection) {
            let matches = |id: &ObjectId| {
                search.is_empty() || collection.name().contains(&search) || id.name.to_lowercase().contains(&search)
            };
            let ids: Vec<ObjectId> = workspace
                .scene()
                .names(collection)
                .map(|name| ObjectId::new(collection, name))
                .filter(matches)
                .collect();
            if collection.holds_many() && !ids.is_empty() {
                self.rows.push(Row::Heading(collection, ids.len()));
            }
            if !self.folded.contains(&collection) || !search.is_empty() {
                self.rows.extend(ids.into_iter().map(Row::Object));
            }
        }
    }
}

fn object_row(ui: &mut Ui, workspace: &Workspace, id: &ObjectId) -> bool {
    if id.collection.holds_many() {
        ui.add_space(10.0);
    }
    let path = id.path();
    let text = match (workspace.warnings().any(|warning| warning.path.starts_with(&path)), is_enabled(workspace, id)) {
        (true, _) => RichText::new(format!("⚠ {}", title(id))).color(theme::WARNING),
        (false, true) => RichText::new(title(id)),
        (false, false) => RichText::new(title(id)).strikethrough().color(theme::FAINT),
    };
    let response = ui.selectable_label(workspace.selection() == Some(id), text);
    if response.clicked() || response.secondary_clicked() {
        workspace.send(Request::Select(Some(id.clone())));
    }
    response.context_menu(|ui| object_items(ui, workspace, id));
    response.double_clicked()
}

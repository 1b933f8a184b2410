//! The object list panel (an outliner): the scene's objects by kind and by group, with search and selection.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Label, Response, RichText, ScrollArea, Sense, TextEdit, Ui};

use crate::scene::{Collection, ObjectId, label_of};
use crate::sim::KINDS;
use crate::ui::input::selection_commands::{self, is_enabled};
use crate::ui::widgets::theme;
use crate::workspace::{Request, SelectMode, Workspace};

/// A scene with more objects than this opens with its sections closed, so that the list does not daunt a newcomer.
const MAX_ROWS_AT_FIRST: usize = 16;

#[derive(Clone, PartialEq)]
enum Row {
    Heading(Collection, usize),
    Group(Arc<str>),
    Object(ObjectId),
}

#[derive(Default)]
pub struct ObjectList {
    search: String,
    collapsed: Vec<Collection>,
    /// The selected object whose section was last opened to show it.
    revealed: Option<ObjectId>,
    expanded_groups: BTreeSet<Arc<str>>,
    /// The rows are rebuilt only when the scene, the search or the folding changes: there may be 100,000.
    rows: Vec<Row>,
    built_at: Option<u64>,
    has_been_built: bool,
    /// Where a range that is chosen with Shift starts.
    anchor: Option<Row>,
}

pub fn title(id: &ObjectId) -> String {
    if id.collection.holds_many() { id.name.to_string() } else { id.collection.title() }
}

impl Row {
    fn objects<'a>(&'a self, workspace: &'a Workspace) -> &'a [ObjectId] {
        match self {
            Self::Heading(..) => &[],
            Self::Group(name) => workspace.document().groups().members(name),
            Self::Object(id) => std::slice::from_ref(id),
        }
    }
}

impl ObjectList {
    /// Shows the list. Returns whether an object was double-clicked, to frame it in the view.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> bool {
        ui.add_space(4.0);
        let searched = ui
            .add(TextEdit::singleline(&mut self.search).hint_text("Search objects").desired_width(f32::INFINITY))
            .changed();
        self.reveal_selection(workspace);
        if self.built_at.replace(workspace.document().revision()) != Some(workspace.document().revision()) || searched {
            self.rebuild_rows(workspace);
        }
        let mut was_double_clicked = false;
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, self.rows.len(), |ui, shown| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for index in shown {
                if let Some(response) = ui.horizontal(|ui| self.row(ui, workspace, index)).inner {
                    self.select(&response, workspace, index);
                    response.context_menu(|ui| selection_commands::items(ui, workspace));
                    was_double_clicked |= response.double_clicked();
                }
            }
        });
        was_double_clicked
    }

    /// Opens the section of an object that has just been selected elsewhere, such as in the view.
    fn reveal_selection(&mut self, workspace: &Workspace) {
        let selected = workspace.selection().only();
        if selected != self.revealed.as_ref() {
            self.revealed = selected.cloned();
            self.collapsed.retain(|collection| selected.is_none_or(|id| id.collection != *collection));
            self.built_at = None;
        }
    }

    /// Shows one row. Returns the response of its label, if it can be selected.
    fn row(&mut self, ui: &mut Ui, workspace: &Workspace, index: usize) -> Option<Response> {
        let expander = |ui: &mut Ui, is_collapsed: bool, text: &str| {
            let text = RichText::new(format!("{}{text}", if is_collapsed { "⏵" } else { "⏷" })).color(theme::FAINT);
            ui.add(Label::new(text).sense(Sense::click())).clicked()
        };
        match &self.rows[index] {
            Row::Heading(collection, count) => {
                let is_collapsed = self.collapsed.contains(collection);
                if expander(ui, is_collapsed, &format!(" {} ({count})", collection.title())) {
                    self.collapsed.retain(|other| other != collection);
                    if !is_collapsed {
                        self.collapsed.push(*collection);
                    }
                    self.built_at = None;
                }
                None
            }
            row @ Row::Group(name) => {
                if expander(ui, !self.expanded_groups.contains(name), "") {
                    if !self.expanded_groups.remove(name) {
                        self.expanded_groups.insert(name.clone());
                    }
                    self.built_at = None;
                }
                let members = row.objects(workspace);
                let text = RichText::new(format!("{name} ({})", members.len())).strong();
                Some(ui.selectable_label(workspace.selection().contains_all(members), text))
            }
            Row::Object(id) => Some(object_row(ui, workspace, id)),
        }
    }

    /// Ctrl adds or removes one, and Shift takes a range. A right click keeps a selection that it is in.
    fn select(&mut self, response: &Response, workspace: &Workspace, index: usize) {
        let objects = |rows: &[Row]| rows.iter().flat_map(|row| row.objects(workspace)).cloned().collect();
        let is_selected = || workspace.selection().contains_all(self.rows[index].objects(workspace));
        if !(response.clicked() || response.secondary_clicked() && !is_selected()) {
            return;
        }
        let modifiers = response.ctx.input(|input| input.modifiers);
        let anchor = self.rows.iter().position(|row| Some(row) == self.anchor.as_ref());
        if modifiers.shift
            && let Some(anchor) = anchor
        {
            let how = if modifiers.command { SelectMode::Add } else { SelectMode::Replace };
            return workspace.send(Request::Select(how, objects(&self.rows[anchor.min(index)..=anchor.max(index)])));
        }
        let how = if modifiers.command || modifiers.shift { SelectMode::Toggle } else { SelectMode::Replace };
        workspace.send(Request::Select(how, objects(&self.rows[index..=index])));
        self.anchor = Some(self.rows[index].clone());
    }

    fn rebuild_rows(&mut self, workspace: &Workspace) {
        if !std::mem::replace(&mut self.has_been_built, true) && workspace.scene().objects().count() > MAX_ROWS_AT_FIRST
        {
            self.collapsed = Collection::ALL.iter().copied().filter(|it| *it != Collection::Scripts).collect();
        }
        let search = self.search.to_lowercase();
        let groups = workspace.document().groups();
        let is_found = |name: &str| search.is_empty() || name.to_lowercase().contains(&search);
        let is_kind_found = |collection: &&Collection| is_found(collection.name()) || is_found(&collection.title());
        let kinds: Vec<Collection> = Collection::ALL.iter().filter(is_kind_found).copied().collect();
        let matches = |id: &ObjectId| kinds.contains(&id.collection) || is_found(&id.name);
        let ids_of = |collection: Collection| -> Vec<ObjectId> {
            let ids = workspace.scene().names(collection).map(|name| ObjectId::new(collection, name));
            ids.filter(|id| matches(id) && groups.name_of(id).is_none()).collect()
        };
        let collections =
            |many: bool| KINDS.iter().map(|kind| kind.collection).filter(move |it| it.holds_many() == many);

        self.rows = collections(false).flat_map(ids_of).map(Row::Object).collect();
        for (name, members) in groups.iter() {
            let is_expanded = self.expanded_groups.contains(name);
            let is_shown = |id: &&ObjectId| is_expanded && is_found(name) || !search.is_empty() && matches(id);
            let shown: Vec<Row> = members.iter().filter(is_shown).cloned().map(Row::Object).collect();
            if is_found(name) || !shown.is_empty() {
                self.rows.push(Row::Group(name.clone()));
                self.rows.extend(shown);
            }
        }
        for collection in collections(true) {
            let ids = ids_of(collection);
            if !ids.is_empty() {
                self.rows.push(Row::Heading(collection, ids.len()));
            }
            if !self.collapsed.contains(&collection) || !search.is_empty() {
                self.rows.extend(ids.into_iter().map(Row::Object));
            }
        }
    }
}

fn object_row(ui: &mut Ui, workspace: &Workspace, id: &ObjectId) -> Response {
    if id.collection.holds_many() {
        ui.add_space(if workspace.document().groups().name_of(id).is_some() { 22.0 } else { 10.0 });
    }
    let path = id.path();
    let warning = workspace.warnings().find(|warning| warning.path.starts_with(&path));
    let text = match (warning.is_some(), is_enabled(workspace, id)) {
        (true, _) => RichText::new(format!("⚠ {}", title(id))).color(theme::WARNING),
        (false, true) => RichText::new(title(id)),
        (false, false) => RichText::new(title(id)).strikethrough().color(theme::FAINT),
    };
    let row = ui.selectable_label(workspace.selection().contains(id), text);
    match warning {
        Some(warning) => row.on_hover_text(format!("{}: {}", label_of(&warning.path), warning.message)),
        None => row,
    }
}

//! Builds the inspector's rows from the properties' declarations: a label, a widget that suits the type, and a reset
//! button for each. It works for any table of the scene.

use egui::{Align, Button, CollapsingHeader, Id, Label, Layout, RichText, Sense, TextEdit, Ui, vec2};

use indexmap::IndexMap;

use super::baseline::Baseline;
use super::readouts;
use super::references::{names_for, next_waypoint};
use crate::character;
use crate::property::{Edit, Kind, Path, Property, Role, Value};
use crate::scene::label_of;
use crate::ui::dialogs::file_picker::FilePicker;
use crate::ui::dialogs::file_purpose::FilePurpose;
use crate::ui::input::actions::Bindable;
use crate::ui::widgets::menu::item;
use crate::ui::widgets::{theme, values};
use crate::workspace::Workspace;
use crate::workspace::{EditRequest, Request};

const RESET_WIDTH: f32 = 18.0;
/// Longer lists are edited by their handles in the view, or in the file.
const MAX_ITEMS_SHOWN: usize = 100;

pub struct PropertyRows<'a> {
    pub workspace: &'a Workspace,
    pub picker: &'a mut FilePicker,
    /// The search text, in lower case. While it is not empty, only the properties that match show, without sections.
    pub search: &'a str,
    pub baseline: &'a Baseline,
}

impl PropertyRows<'_> {
    /// Shows the main properties of the table `value` at `path`, then the advanced ones in sections, then its tables.
    /// The properties named in `without` are left to the caller.
    pub fn table(&mut self, ui: &mut Ui, path: &Path, kind: Kind, value: &Value, without: &[&str]) {
        let is_shown = |property: &&Property| {
            let is_dormant = property.is_dormant_in(value) && self.search.is_empty();
            property.rule.role != Role::Memory
                && property.applies_in(value)
                && !is_dormant
                && !without.contains(&property.name)
        };
        let mut sections: IndexMap<&str, Vec<&'static Property>> = IndexMap::new();
        for property in kind.properties().iter().filter(is_shown) {
            let section = match (property.rule.role, property.kind) {
                (Role::Advanced, _) => property.rule.section.unwrap_or("More"),
                (_, Kind::Table(_)) if !sections.keys().all(|section| section.is_empty()) => property.name,
                _ => "",
            };
            sections.entry(section).or_default().push(property);
        }
        sections.sort_by_cached_key(|section, _| !section.is_empty());
        for (title, properties) in sections {
            let contents = |rows: &mut Self, ui: &mut Ui| {
                for property in &properties {
                    rows.property(ui, path, property, value);
                }
            };
            if properties[0].rule.role == Role::Advanced {
                let paths: Vec<Path> = properties.iter().map(|property| path.join(property.name)).collect();
                self.section_with_warnings(ui, title, (&path.join(title), &paths), false, contents);
            } else {
                contents(self, ui);
            }
        }
    }

    /// Shows a table with an `enabled` switch. While that is off, it is one line.
    pub fn switchable_table(&mut self, ui: &mut Ui, path: &Path, property: &Property, value: &Value) {
        if !self.search.is_empty() {
            // A search for its name finds all of it.
            let search = if property.name.contains(self.search) { "" } else { self.search };
            if !search.is_empty() {
                return self.table(ui, path, property.kind, value, &[]);
            }
            return PropertyRows { search, workspace: self.workspace, picker: self.picker, baseline: self.baseline }
                .switchable_table(ui, path, property, value);
        }
        let mut on = value.entry("enabled") == Some(&Value::Bool(true));
        let mut title = property.label();
        if on && let Some(button) = character::Button::ALL.iter().find(|button| button.name() == property.name) {
            title += &format!(" (press {})", button.key(self.workspace.preferences()));
        }
        let mut title = RichText::new(title).strong();
        if self.baseline.differing(&path.join("enabled")).is_some() {
            title = title.color(theme::WARNING);
        }
        let switch = ui.checkbox(&mut on, title);
        if switch.on_hover_text(property.help()).changed() {
            self.workspace.send(EditRequest::Edit(vec![Edit::set(path.join("enabled"), on)]));
        }
        if on {
            self.table(ui, path, property.kind, value, &["enabled"]);
        }
    }

    /// Shows a collapsible section, or just its contents during a search.
    pub fn section(
        &mut self,
        ui: &mut Ui,
        title: &str,
        path: &Path,
        open: bool,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        self.section_with_warnings(ui, title, (path, std::slice::from_ref(path)), open, contents);
    }

    /// Shows a section whose id is `path`, and is marked if any of what is `inside` it has a warning or differs from
    /// the preset.
    fn section_with_warnings(
        &mut self,
        ui: &mut Ui,
        title: &str,
        (path, inside): (&Path, &[Path]),
        open: bool,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        if !self.search.is_empty() {
            return contents(self, ui);
        }
        let has_warning =
            self.workspace.warnings().any(|warning| inside.iter().any(|path| warning.path.starts_with(path)));
        let title = if has_warning {
            RichText::new(format!("{title} ⚠")).color(theme::WARNING)
        } else if inside.iter().any(|path| self.baseline.differs_within(path)) {
            RichText::new(title).color(theme::WARNING)
        } else {
            RichText::new(title).strong()
        };
        CollapsingHeader::new(title).id_salt(path).default_open(open).show_unindented(ui, |ui| contents(self, ui));
    }

    pub fn property(&mut self, ui: &mut Ui, parent: &Path, property: &'static Property, table: &Value) {
        let path = parent.join(property.name);
        let value = table.entry(property.name).unwrap_or(&Value::None);
        let is_match = property.label().to_lowercase().contains(self.search) || property.name.contains(self.search);
        match (property.kind.present(), value) {
            (Kind::Data | Kind::Objects(_), _) => {}
            (Kind::Table(_), Value::None) if is_match => self.optional_table(ui, &path, property),
            (Kind::Table(_), Value::Table(_)) => {
                self.section(ui, &property.label(), &path, matches!(property.kind, Kind::Optional(_)), |rows, ui| {
                    rows.table(ui, &path, property.kind, value, &[]);
                    if matches!(property.kind, Kind::Optional(_)) && is_match && ui.button("Remove").clicked() {
                        rows.workspace.send(EditRequest::Edit(vec![Edit::delete(path.clone())]));
                    }
                })
            }
            (Kind::List(item), Value::List(items)) if is_match => {
                let title = format!("{} ({})", property.label(), items.len());
                self.section(ui, &title, &path, false, |rows, ui| {
                    PropertyRows { search: "", workspace: rows.workspace, picker: rows.picker, baseline: rows.baseline }
                        .list(ui, &path, property, *item, items)
                });
            }
            _ if is_match => self.row(ui, &path, &property.label(), property, value),
            _ => {}
        }
    }

    fn optional_table(&mut self, ui: &mut Ui, path: &Path, property: &Property) {
        if ui.button(format!("Add {}", property.label())).on_hover_text(property.help()).clicked() {
            self.workspace.send(EditRequest::Edit(vec![Edit::spawn(path.clone(), new_table(property.kind))]));
        }
    }

    fn list(&mut self, ui: &mut Ui, path: &Path, property: &Property, kind: Kind, items: &[Value]) {
        ui.label(RichText::new(property.help()).small().color(theme::FAINT));
        for (index, item) in items.iter().enumerate().take(MAX_ITEMS_SHOWN) {
            let path = path.join(index);
            ui.horizontal(|ui| {
                if ui.small_button("🗙").on_hover_text("Remove").clicked() {
                    self.workspace.send(EditRequest::Edit(vec![Edit::delete(path.clone())]));
                }
                ui.label(
                    RichText::new(format!("{} {index}", property.label().trim_end_matches('s'))).color(theme::FAINT),
                );
                if let Kind::Vector = kind {
                    let edited =
                        values::vector(ui, item, &property.rule, (ui.available_width() - RESET_WIDTH).min(180.0));
                    if let Some(value) = edited {
                        self.set(&path, value);
                    }
                }
            });
            self.table(ui, &path, kind, item, &[]);
        }
        if items.len() > MAX_ITEMS_SHOWN {
            ui.weak(format!("and {} more", items.len() - MAX_ITEMS_SHOWN));
        }
        // Points are inserted in the view, where they have a place to go.
        if !matches!(property.name, "outline" | "points") && ui.button("Add").clicked() {
            let item = next_waypoint(self.workspace.scene(), path).map_or_else(|| new_table(kind), Value::from);
            self.set(path, Value::List(items.iter().cloned().chain([item]).collect()));
        }
        self.warnings_for(ui, path);
    }

    pub fn row(&mut self, ui: &mut Ui, path: &Path, label: &str, property: &Property, value: &Value) {
        let shown = self.workspace.scene().value(path).unwrap_or_default();
        ui.horizontal(|ui| {
            let left = ui.cursor().left();
            self.zero_switch(ui, path, property, &shown);
            self.label(ui, path, label, property, values::LABEL_WIDTH - (ui.cursor().left() - left));
            let width = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
            let size = vec2(width, ui.spacing().interact_size.y);
            let edited = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                self.widget(ui, path, property, &shown, width)
            });
            if let Some(value) = edited.inner {
                self.set(path, value);
            }
            let default = (property.default)();
            if *value != default && !property.rule.required {
                let hint = if default == Value::None {
                    "Leave it out again".to_owned()
                } else {
                    format!("Reset to {}", values::in_words(&default))
                };
                if ui
                    .add(Button::new(RichText::new("⟲").color(theme::ACCENT)).frame(false))
                    .on_hover_text(hint)
                    .clicked()
                {
                    self.set(path, default);
                }
            }
        });
        if let Ok(running) = self.workspace.sim().scene().value(path)
            && running != shown
            && path.len() > 1
            && !self.workspace.run().is_rewound()
        {
            ui.label(
                RichText::new(format!("{running} in this run, from a step or a script")).small().color(theme::ACCENT),
            );
        }
        readouts::for_property(ui, self.workspace, path);
        self.warnings_for(ui, path);
    }

    /// Shows the switch of a number that is off at 0. Turning it on again brings back the value that it had.
    fn zero_switch(&self, ui: &mut Ui, path: &Path, property: &Property, value: &Value) {
        let Some((on_value, number)) = property.rule.on_value.zip(value.as_number()) else { return };
        let id = Id::new(("value when on", path));
        let mut on = number != 0.0;
        if ui.add(egui::Checkbox::without_text(&mut on)).changed() {
            let last = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0.0), number));
            let restored = if last == 0.0 { on_value } else { last };
            self.set(path, Value::Number(if on { restored } else { 0.0 }));
        }
    }

    /// Shows a row for a number that has no one place in the scene. Returns what it is changed to.
    pub fn unbound_number_row(&self, ui: &mut Ui, property: &Property, number: f64) -> Option<Value> {
        let row = ui.horizontal(|ui| {
            let right = ui.cursor().left() + values::LABEL_WIDTH + ui.spacing().item_spacing.x;
            ui.label(property.label());
            ui.add_space(right - ui.cursor().left());
            let width = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
            values::number(ui, number, &property.rule, false, width)
        });
        row.inner
    }

    pub fn warnings_for(&self, ui: &mut Ui, path: &Path) {
        for warning in self.workspace.warnings().filter(|warning| warning.path.starts_with(path)) {
            theme::warning(ui, &values::as_sentence(&warning.message));
        }
    }

    fn label(&mut self, ui: &mut Ui, path: &Path, label: &str, property: &Property, width: f32) {
        let key = path.to_string();
        let is_favorite = self.workspace.preferences().favorites.contains(&key);
        let mut text = label.to_owned();
        if !self.search.is_empty() && path.len() >= 3 && matches!(path[0].as_str(), "character" | "camera") {
            text = label_of(&path[usize::from(path[0] == "camera")..]);
        }
        if matches!(property.kind.present(), Kind::Vector) && !property.rule.unit.is_empty() {
            text += &format!(" ({})", property.rule.unit);
        }
        let differing = self.baseline.differing(path);
        let text = if differing.is_some() { RichText::new(text).color(theme::WARNING) } else { text.into() };
        let size = vec2(width, ui.spacing().interact_size.y);
        let response = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).truncate().sense(Sense::click()))
        });
        let is_number = matches!(property.kind.present(), Kind::Number);
        let response = response.inner.on_hover_ui(|ui| {
            ui.strong(label);
            ui.label(property.help());
            if let Some((preset, value)) = differing {
                ui.colored_label(theme::WARNING, format!("The preset {preset} has {}.", values::in_words(value)));
            }
            let range = if is_number && property.rule.min > -1e6 {
                format!(", {}", property.rule.allowed())
            } else {
                String::new()
            };
            ui.label(RichText::new(format!("{key}{range}")).small().color(theme::FAINT));
        });
        response.context_menu(|ui| {
            if item(ui, if is_favorite { "Remove from favourites" } else { "Add to favourites" }, "", is_number) {
                let key = key.clone();
                self.workspace.send(Request::prefer(move |preferences| {
                    preferences.favorites.retain(|other| *other != key);
                    if !is_favorite {
                        preferences.favorites.push(key);
                    }
                }));
            }
            if item(ui, "Copy path", "", true) {
                ui.ctx().copy_text(key.clone());
            }
        });
    }

    /// Shows the widget for the property at `path`, and returns the value that the user changes it to.
    pub fn widget(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        property: &Property,
        value: &Value,
        width: f32,
    ) -> Option<Value> {
        let id = Id::new(path);
        let rule = &property.rule;
        let text = value.as_text().unwrap_or_default();
        match (property.kind.present(), rule.role) {
            (Kind::Switch, _) => {
                let mut on = *value == Value::Bool(true);
                ui.checkbox(&mut on, "").changed().then_some(on.into())
            }
            (kind @ (Kind::Number | Kind::Integer), _) => {
                values::number(ui, value.as_number()?, rule, matches!(kind, Kind::Integer), width)
            }
            (Kind::Vector, _) => values::vector(ui, value, rule, width),
            (Kind::Color, _) => values::color(ui, value),
            (Kind::Choice(names), _) => values::choice(ui, id, text, names, values::sentence_case, width),
            (Kind::Text, Role::Multiline) => {
                let mut text = text.to_owned();
                ui.add(TextEdit::multiline(&mut text).id(id).desired_width(width - 8.0).desired_rows(3))
                    .changed()
                    .then_some(Value::Text(text))
            }
            (Kind::Text, Role::File(extensions)) => {
                let typed = values::line(ui, id, text, width - 28.0);
                if ui.button("…").clicked() {
                    self.picker.open(FilePurpose::Property(path.clone(), extensions), self.workspace);
                }
                typed.map(Value::Text)
            }
            (Kind::Text, _) => match names_for(self.workspace.scene(), path) {
                Some(names) => values::choice(
                    ui,
                    id,
                    text,
                    &names.iter().map(String::as_str).collect::<Vec<_>>(),
                    str::to_owned,
                    width,
                ),
                None => values::line(ui, id, text, width).map(Value::Text),
            },
            _ => None,
        }
    }

    pub fn set(&self, path: &Path, value: Value) {
        self.workspace.send(EditRequest::Set(path.clone(), value));
    }
}

/// A new table, with the keys that it must have.
fn new_table(kind: Kind) -> Value {
    Value::table(
        kind.properties()
            .iter()
            .filter(|property| property.rule.required)
            .map(|property| (property.name, (property.default)())),
    )
}

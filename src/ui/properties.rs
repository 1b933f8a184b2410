//! Rows for any table of properties, built from its declarations.

use egui::{Align, Button, CollapsingHeader, Id, Label, Layout, RichText, Sense, TextEdit, Ui, vec2};

use super::file_picker::FilePicker;
use super::file_purpose::Purpose;
use super::{theme, widgets};
use crate::property::{Edit, Kind, Path, Property, Role, Value};
use crate::scene::Scene;
use crate::water::BodyKind;
use crate::workspace::Workspace;

const LABEL_WIDTH: f32 = 118.0;
const RESET_WIDTH: f32 = 18.0;
/// Longer lists are edited by their handles in the view, or in the file.
const MOST_ITEMS_SHOWN: usize = 100;

pub struct Rows<'a> {
    pub workspace: &'a mut Workspace,
    pub picker: &'a mut FilePicker,
    /// In lower case. While it is not empty, only the properties that match show, unfolded.
    pub search: &'a str,
}

impl Rows<'_> {
    /// The main properties of the table `value` at `path`, then the advanced ones folded under
    /// `more`, then its tables. The properties named in `without` are left to the caller.
    pub fn table(&mut self, ui: &mut Ui, path: &Path, kind: Kind, value: &Value, more: &str, without: &[&str]) {
        let shown = |role: fn(Role) -> bool| {
            kind.properties().iter().filter(move |property| {
                role(property.rule.role) && property.applies_in(value) && !without.contains(&property.name)
            })
        };
        let is_advanced = |role: Role| role == Role::Advanced;
        shown(|role| !matches!(role, Role::Advanced | Role::Memory))
            .for_each(|property| self.property(ui, path, property, value));
        if shown(is_advanced).next().is_some() {
            self.fold(ui, more, &path.join("more"), false, |rows, ui| {
                shown(is_advanced).for_each(|property| rows.property(ui, path, property, value))
            });
        }
    }

    /// A folding section, or just its contents during a search.
    pub fn fold(
        &mut self,
        ui: &mut Ui,
        title: &str,
        path: &Path,
        open: bool,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        if !self.search.is_empty() {
            return contents(self, ui);
        }
        let has_warning = self.workspace.warnings().any(|warning| warning.path.starts_with(path));
        let title = if has_warning {
            RichText::new(format!("{title} ⚠")).color(theme::WARNING)
        } else {
            RichText::new(title).strong()
        };
        CollapsingHeader::new(title).id_salt(path).default_open(open).show_unindented(ui, |ui| contents(self, ui));
    }

    pub fn property(&mut self, ui: &mut Ui, parent: &Path, property: &'static Property, table: &Value) {
        let (path, value) = (parent.join(property.name), table.entry(property.name).unwrap_or(&Value::None));
        let is_match = property.label().to_lowercase().contains(self.search) || property.name.contains(self.search);
        match (property.kind.present(), value) {
            (Kind::Data | Kind::Objects(_), _) => {}
            (Kind::Table(_), Value::None) if is_match => self.optional_table(ui, &path, property),
            (Kind::Table(_), Value::Table(_)) => {
                self.fold(ui, &property.label(), &path, matches!(property.kind, Kind::Optional(_)), |rows, ui| {
                    rows.table(ui, &path, property.kind, value, "More", &[]);
                    if matches!(property.kind, Kind::Optional(_)) && is_match && ui.button("Remove").clicked() {
                        rows.workspace.edit(vec![Edit::delete(path.clone())]);
                    }
                })
            }
            (Kind::List(item), Value::List(items)) if is_match => {
                let title = format!("{} ({})", property.label(), items.len());
                self.fold(ui, &title, &path, false, |rows, ui| {
                    Rows { search: "", workspace: rows.workspace, picker: rows.picker }
                        .list(ui, &path, property, *item, items)
                });
            }
            _ if is_match => self.row(ui, &path, property, value),
            _ => {}
        }
    }

    fn optional_table(&mut self, ui: &mut Ui, path: &Path, property: &Property) {
        if ui.button(format!("Add {}", property.label())).on_hover_text(property.help()).clicked() {
            self.workspace.edit(vec![Edit::spawn(path.clone(), fresh(property.kind))]);
        }
    }

    fn list(&mut self, ui: &mut Ui, path: &Path, property: &Property, kind: Kind, items: &[Value]) {
        ui.label(RichText::new(property.help()).small().color(theme::FAINT));
        for (index, item) in items.iter().enumerate().take(MOST_ITEMS_SHOWN) {
            let path = path.join(index);
            ui.horizontal(|ui| {
                if ui.small_button("🗙").on_hover_text("Remove").clicked() {
                    self.workspace.edit(vec![Edit::delete(path.clone())]);
                }
                ui.label(RichText::new(format!("{} {index}", property.label())).color(theme::FAINT));
                if let Kind::Vector = kind {
                    let edited =
                        widgets::vector(ui, item, &property.rule, (ui.available_width() - RESET_WIDTH).min(180.0));
                    edited.into_iter().for_each(|value| self.set(&path, value));
                }
            });
            self.table(ui, &path, kind, item, "More", &[]);
        }
        if items.len() > MOST_ITEMS_SHOWN {
            ui.weak(format!("and {} more", items.len() - MOST_ITEMS_SHOWN));
        }
        // Points are inserted in the view, where they have a place to go.
        if !matches!(property.name, "outline" | "points") && ui.button("Add").clicked() {
            self.set(path, Value::List(items.iter().cloned().chain([fresh(kind)]).collect()));
        }
        self.remarks(ui, path);
    }

    fn row(&mut self, ui: &mut Ui, path: &Path, property: &Property, value: &Value) {
        let shown = self.workspace.scene().value(path).unwrap_or_default();
        ui.horizontal(|ui| {
            self.label(ui, path, property);
            let width = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
            let size = vec2(width, ui.spacing().interact_size.y);
            let edited = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                self.widget(ui, path, property, &shown, width)
            });
            edited.inner.into_iter().for_each(|value| self.set(path, value));
            let default = (property.default)();
            if *value != default && !property.rule.required {
                let hint = if default == Value::None {
                    "Leave it out again".to_owned()
                } else {
                    format!("Reset to {default}")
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
                RichText::new(format!("{running} in this run, from a timeline or script")).small().color(theme::ACCENT),
            );
        }
        self.remarks(ui, path);
    }

    /// A row for a number that has no one place in the scene. Returns what it is changed to.
    pub fn loose_number(&self, ui: &mut Ui, property: &Property, number: f64) -> Option<Value> {
        let row = ui.horizontal(|ui| {
            let right = ui.cursor().left() + LABEL_WIDTH + ui.spacing().item_spacing.x;
            ui.label(property.label());
            ui.add_space(right - ui.cursor().left());
            let width = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
            widgets::number(ui, number, &property.rule, false, width)
        });
        row.inner
    }

    fn remarks(&self, ui: &mut Ui, path: &Path) {
        for warning in self.workspace.warnings().filter(|warning| warning.path.starts_with(path)) {
            ui.label(RichText::new(format!("⚠ {}", warning.message)).small().color(theme::WARNING));
        }
    }

    fn label(&mut self, ui: &mut Ui, path: &Path, property: &Property) {
        let key = path.to_string();
        let favorites = &mut self.workspace.preferences.favorites;
        let is_favorite = favorites.contains(&key);
        let mut text = property.label();
        if !self.search.is_empty() && path.len() == 3 && path[0] == "character" {
            text = format!("{}: {text}", path[1]);
        }
        if matches!(property.kind.present(), Kind::Vector) && !property.rule.unit.is_empty() {
            text += &format!(" ({})", property.rule.unit);
        }
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let response = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(text).truncate().sense(Sense::click()))
        });
        let is_number = matches!(property.kind.present(), Kind::Number);
        let response = response.inner.on_hover_ui(|ui| {
            ui.label(property.help());
            let range = if is_number && property.rule.min > -1e6 {
                format!(", {}", property.rule.allowed())
            } else {
                String::new()
            };
            ui.label(RichText::new(format!("{key}{range}")).small().color(theme::FAINT));
        });
        response.context_menu(|ui| {
            if super::menus::item(
                ui,
                if is_favorite { "Remove from favourites" } else { "Add to favourites" },
                "",
                is_number,
            ) {
                favorites.retain(|other| *other != key);
                favorites.extend((!is_favorite).then(|| key.clone()));
            }
            if super::menus::item(ui, "Copy path", "", true) {
                ui.ctx().copy_text(key.clone());
            }
        });
    }

    fn widget(&mut self, ui: &mut Ui, path: &Path, property: &Property, value: &Value, width: f32) -> Option<Value> {
        let (id, rule, text) = (Id::new(path), &property.rule, value.as_text().unwrap_or_default());
        match (property.kind.present(), rule.role) {
            (Kind::Switch, _) => {
                let mut on = *value == Value::Bool(true);
                ui.checkbox(&mut on, "").changed().then_some(on.into())
            }
            (kind @ (Kind::Number | Kind::Integer), _) => {
                widgets::number(ui, value.as_number()?, rule, matches!(kind, Kind::Integer), width)
            }
            (Kind::Vector, _) => widgets::vector(ui, value, rule, width),
            (Kind::Color, _) => widgets::color(ui, value),
            (Kind::Choice(names), _) => widgets::choice(ui, id, text, names, width),
            (Kind::Text, Role::Multiline) => {
                let mut text = text.to_owned();
                ui.add(TextEdit::multiline(&mut text).id(id).desired_width(width - 8.0).desired_rows(3))
                    .changed()
                    .then_some(Value::Text(text))
            }
            (Kind::Text, Role::File(extensions)) => {
                let typed = widgets::line(ui, id, text, width - 28.0);
                if ui.button("…").clicked() {
                    self.picker.open(Purpose::Property(path.clone(), extensions), self.workspace);
                }
                typed.map(Value::Text)
            }
            (Kind::Text, _) => match references(self.workspace.scene(), path) {
                Some(names) => widgets::choice(ui, id, text, &names, width),
                None => widgets::line(ui, id, text, width).map(Value::Text),
            },
            _ => None,
        }
    }

    pub fn set(&mut self, path: &Path, value: Value) {
        if let Err(mistake) = self.workspace.set(path.clone(), value) {
            self.workspace.notices.error(mistake);
        }
    }
}

/// The ids that the property at `path` could name, if it names a body of water.
fn references<'a>(scene: &'a Scene, path: &Path) -> Option<Vec<&'a str>> {
    let kind = match path.name() {
        "joins" => BodyKind::River,
        "ocean" => BodyKind::Ocean,
        _ => return None,
    };
    let others = scene.water.iter().filter(|(id, body)| body.kind == kind && (path[0] != "water" || ***id != path[1]));
    Some([""].into_iter().chain(others.map(|(id, _)| &**id)).collect())
}

/// A new table, with the keys that it must have.
fn fresh(kind: Kind) -> Value {
    Value::table(
        kind.properties()
            .iter()
            .filter(|property| property.rule.required)
            .map(|property| (property.name, (property.default)())),
    )
}

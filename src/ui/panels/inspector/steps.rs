//! The inspector's editor for a list of steps. A step is built by picking an object and one of its properties.

use egui::{Align, ComboBox, Frame, Layout, RichText, Ui};

use super::rows::PropertyRows;
use crate::property::{Change, Edit, Field, Kind, Path, Property, Role, Rule, Table, Value};
use crate::scene::label_of;
use crate::scene::{Collection, ObjectId, Scene, append_leaf_edits};
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::{theme, values};

/// More steps or objects than these are edited in the file.
const MAX_STEPS_SHOWN: usize = 50;
const MAX_OBJECTS_LISTED: usize = 2000;
const SECONDS: Rule = Rule::ANY.positive(20.0);
const LABEL_WIDTH: f32 = 62.0;

/// Shows the steps under `key` of the object whose `table` is at `parent`.
pub fn show(rows: &mut PropertyRows<'_>, ui: &mut Ui, title: &str, parent: &Path, table: &Value, key: &str) {
    let Some(Value::List(before)) = table.entry(key).filter(|_| rows.search.is_empty()) else { return };
    let path = parent.join(key);
    let mut steps = before.clone();
    let mut removed = None;
    ui.separator();
    ui.push_id(key, |ui| {
        ui.horizontal(|ui| {
            ui.strong(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                menu(ui, "Add a step", |ui| steps.extend(new_step_items(ui, rows.workspace.scene())));
            });
        });
        for (index, step) in steps.iter_mut().enumerate().take(MAX_STEPS_SHOWN) {
            let Value::Table(step) = step else { continue };
            let is_kept =
                ui.push_id(index, |ui| Frame::group(ui.style()).show(ui, |ui| show_step(rows, ui, step)).inner);
            if !is_kept.inner {
                removed = Some(index);
            }
        }
    });
    if let Some(index) = removed {
        steps.remove(index);
    }
    if steps != *before {
        rows.set(&path, Value::List(steps));
    }
    rows.warnings_for(ui, &path);
}

/// The items of the menu that adds a step. Returns the step that was chosen.
fn new_step_items(ui: &mut Ui, scene: &Scene) -> Option<Value> {
    let refill = |meter: &str| Value::table([("refill", Value::List(vec![meter.into()]))]);
    let mut chosen = None;
    if item(ui, "Change a property", "", true) {
        let water = scene.water.ids().next().map(|name| ObjectId::new(Collection::Water, name.clone()));
        let (path, value) = likeliest_change(scene, &water.unwrap_or(ObjectId::only(Collection::World)));
        chosen = Some(Value::table([("set", Value::table([(path.to_string(), value)]))]));
    }
    let others = [
        ("Refill breath", refill("breath")),
        ("Refill stamina", refill("stamina")),
        ("Respawn the character", Value::table([("respawn", true.into())])),
    ];
    for (label, step) in others {
        if item(ui, label, "", true) {
            chosen = Some(step);
        }
    }
    chosen
}

/// Shows one step, and changes it as the user says. Returns false if the user removes it.
fn show_step(rows: &mut PropertyRows<'_>, ui: &mut Ui, step: &mut Table) -> bool {
    let mut is_kept = true;
    ui.horizontal(|ui| {
        seconds_field(ui, "After", "How long after the trigger this step runs", step, "at");
        if step.contains_key("set") {
            seconds_field(ui, "over", "How long its numbers take to change. 0 is at once", step, "over");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_kept = !ui.small_button("🗙").on_hover_text("Remove this step").clicked();
        });
    });
    for (key, value) in step.iter_mut() {
        match (key.as_str(), value) {
            ("at" | "over", _) => {}
            ("set", Value::Table(changes)) => show_changes(rows, ui, changes),
            ("respawn", _) => drop(ui.label("Respawn the character")),
            ("refill", Value::List(meters)) => {
                ui.label(format!(
                    "Refill {}",
                    meters.iter().filter_map(Value::as_text).collect::<Vec<_>>().join(" and ")
                ));
            }
            (key, value) => {
                drop(ui.label(RichText::new(format!("{key}: {value}, as in the file")).color(theme::FAINT)))
            }
        }
    }
    is_kept
}

fn seconds_field(ui: &mut Ui, label: &str, help: &str, step: &mut Table, key: &str) {
    ui.label(label).on_hover_text(help);
    let seconds = step.get(key).and_then(Value::as_number).unwrap_or(0.0);
    if let Some(seconds) = values::number_field(ui, seconds, &SECONDS, 56.0, " s") {
        step.insert(key.to_owned(), seconds.into());
    }
}

/// Shows what a step sets, one property at a time.
fn show_changes(rows: &mut PropertyRows<'_>, ui: &mut Ui, changes: &mut Table) {
    let mut leaves = Vec::new();
    for (path, value) in changes.iter() {
        append_leaf_edits(Path::parse(path), value, &mut leaves);
    }
    let mut edited = Table::new();
    let mut has_changed = false;
    for (index, Edit { path, change }) in leaves.into_iter().enumerate() {
        let Change::Set(value) = change else { continue };
        let chosen = ui.push_id(index, |ui| show_change(rows, ui, &path, &value)).inner;
        has_changed |= chosen.is_some();
        let (path, value) = chosen.unwrap_or((path, value));
        edited.insert(path.to_string(), value);
    }
    if has_changed {
        *changes = edited;
    }
}

/// Shows the object, the property and the value of one change. Returns them if the user picks others.
fn show_change(rows: &mut PropertyRows<'_>, ui: &mut Ui, path: &Path, value: &Value) -> Option<(Path, Value)> {
    let scene = rows.workspace.scene();
    let Some(((id, _), (_, property))) = ObjectId::split(path).zip(Scene::KIND.descend(path)) else {
        ui.label(format!("Set {} to {value}", label_of(path)));
        return None;
    };
    let mut chosen = None;
    labelled(ui, "Object", |ui, width| {
        ComboBox::from_id_salt("object").width(width).height(400.0).selected_text(id.path().to_string()).show_ui(
            ui,
            |ui| {
                for other in scene.objects().take(MAX_OBJECTS_LISTED) {
                    if ui.selectable_label(other == id, other.path().to_string()).clicked() && other != id {
                        chosen = Some(likeliest_change(scene, &other));
                    }
                }
            },
        );
    });
    labelled(ui, "Property", |ui, width| {
        ComboBox::from_id_salt("property").width(width).height(400.0).selected_text(title(&id, path)).show_ui(
            ui,
            |ui| {
                for (other, property) in settable(scene, &id) {
                    if ui.selectable_label(other == *path, title(&id, &other)).on_hover_text(property.help()).clicked()
                    {
                        chosen = Some(first_change(scene, other));
                    }
                }
            },
        );
    });
    labelled(ui, "To", |ui, width| {
        // A file may spell a value in other ways than the widgets read, as with a colour.
        let read = scene.edited(&[Edit::set(path.clone(), value.clone())]).and_then(|edited| edited.value(path));
        if let Some(value) = rows.widget(ui, path, property, read.as_ref().unwrap_or(value), width) {
            chosen = Some((path.clone(), value));
        }
    });
    chosen
}

fn labelled(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui, f32)) {
    ui.horizontal(|ui| {
        let right = ui.cursor().left() + LABEL_WIDTH;
        ui.label(label);
        ui.add_space(right - ui.cursor().left());
        contents(ui, ui.available_width() - 8.0);
    });
}

/// The name of the object's property at `path`, such as "Motion: Speed".
fn title(id: &ObjectId, path: &Path) -> String {
    let keys = path[id.path().len()..].iter().map(|key| heck::AsTitleCase(key).to_string());
    keys.collect::<Vec<_>>().join(": ")
}

/// The properties of an object that a step can set with one widget.
fn settable(scene: &Scene, id: &ObjectId) -> Vec<(Path, &'static Property)> {
    fn add(path: &Path, kind: Kind, table: &Value, found: &mut Vec<(Path, &'static Property)>, scene: &Scene) {
        for property in kind.properties().iter().filter(|property| property.applies_in(table)) {
            let path = path.join(property.name);
            match (property.kind.present(), property.rule.role, table.entry(property.name)) {
                (_, Role::Memory | Role::File(_) | Role::Multiline, _)
                | (Kind::List(_) | Kind::Objects(_) | Kind::Data, ..) => {}
                (Kind::Table(_), _, Some(inner @ Value::Table(_))) => add(&path, property.kind, inner, found, scene),
                _ if scene.value(&path).is_ok_and(|value| value != Value::None) => found.push((path, property)),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    add(&id.path(), id.collection.object_kind(), &scene.value(&id.path()).unwrap_or_default(), &mut found, scene);
    found
}

/// The change that a designer most likely wants of this object: a flood, a moved door, or something switched on or off.
fn likeliest_change(scene: &Scene, id: &ObjectId) -> (Path, Value) {
    let all: Vec<Path> = settable(scene, id).into_iter().map(|(path, _)| path).collect();
    let wanted = match id.collection {
        Collection::Water => id.path().join("level"),
        Collection::Solids if scene.waypoints(id).is_some() => id.path().join("motion").join("speed"),
        Collection::Solids => id.path().join("position"),
        _ => id.path().join("enabled"),
    };
    first_change(scene, if all.contains(&wanted) { wanted } else { all.first().cloned().unwrap_or(wanted) })
}

/// A change starts from the property's present value, except a tick box's, which can only be meant to flip.
fn first_change(scene: &Scene, path: Path) -> (Path, Value) {
    match scene.value(&path).unwrap_or_default() {
        Value::Bool(on) => (path, (!on).into()),
        value => (path, value),
    }
}

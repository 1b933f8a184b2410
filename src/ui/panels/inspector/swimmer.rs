//! The inspector for another swimmer: its own properties, the steps of its touch, and its tuning.

use egui::{RichText, Ui};

use super::rows::PropertyRows;
use super::steps;
use crate::property::{Edit, Field, Kind, Path, Value};
use crate::scene::{ObjectId, Scene, Tuning};
use crate::ui::widgets::theme;
use crate::workspace::{EditRequest, free_name};

pub fn show(rows: &mut PropertyRows<'_>, ui: &mut Ui, id: &ObjectId, kind: Kind, value: &Value) {
    rows.table(ui, &id.path(), kind, value, &[]);
    steps::show(rows, ui, "When it touches the character", &id.path(), value, "touch");

    let scene = rows.workspace.scene();
    let name = value.entry("tuning").and_then(Value::as_text).unwrap_or_default();
    let Ok(tuning) = scene.named_tuning(name) else { return };
    ui.separator();
    if scene.tunings.find(name).is_none() {
        let swim = &tuning.swim;
        ui.strong(if name.is_empty() { "The default tuning".to_owned() } else { format!("The preset {name}") });
        ui.label(format!("It swims at {} m/s, and turns at {}°/s.", swim.max_speed, swim.turn_rate));
        if ui.button("Tune a copy").on_hover_text("Stores a copy in the scene, whose values you can change").clicked() {
            let copy = free_name(&id.name, |name| scene.named_tuning(name).is_ok());
            let stored =
                Tuning { ghost: false, preset: name.to_owned(), character: tuning.clone(), ..Tuning::default() };
            let edits = vec![
                Edit::spawn(Path::new(["tunings", &copy]), stored.to_brief_value()),
                Edit::set(id.path().join("tuning"), &*copy),
            ];
            rows.workspace.send(EditRequest::Commit(format!("storing the tuning {copy}"), edits));
        }
        return;
    }
    ui.strong(format!("The tuning {name}"));
    let users = scene.swimmers.iter().filter(|(_, swimmer)| swimmer.tuning == name).count();
    if users > 1 {
        ui.label(RichText::new(format!("{users} swimmers share it.")).color(theme::FAINT));
    }
    let path = Path::new(["tunings", name, "character"]);
    let (kind, _) = Scene::KIND.descend(&path).expect("it is declared");
    let table = tuning.to_value();
    for key in ["height", "radius", "mass"] {
        rows.property(ui, &path, kind.property(key).expect("it is declared"), &table);
    }
    let swim = kind.property("swim").expect("it is declared");
    rows.table(ui, &path.join("swim"), swim.kind, table.entry("swim").unwrap_or(&Value::None), &[]);
}

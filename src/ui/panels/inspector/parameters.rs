//! The inspector's sliders for a script's parameters, and the controls that add, remove and set the range of one.

use egui::{Button, Id, TextEdit, Ui};
use glam::DVec2;

use super::rows::PropertyRows;
use crate::property::{Edit, Field, Path, Property, Rule, Value};
use crate::scene::{ObjectId, Parameter, ScriptSettings};
use crate::ui::widgets::values;
use crate::workspace::EditRequest;

pub fn show(rows: &mut PropertyRows<'_>, ui: &mut Ui, id: &ObjectId, script: &ScriptSettings) {
    let path = id.path().join("parameters");
    let declared = Parameter::KIND.property("value").expect("it is declared");
    for (name, parameter) in script.parameters.iter() {
        let property = Property { rule: parameter.rule(), ..*declared };
        rows.row(ui, &path.join(name).join("value"), name, &property, &parameter.value.into());
    }
    rows.section(ui, "Edit parameters", &path, false, |rows, ui| {
        for (name, parameter) in script.parameters.iter() {
            ui.horizontal(|ui| range_row(rows, ui, &path.join(name), parameter));
        }
        ui.horizontal(|ui| new_parameter_row(rows, ui, &path, script));
    });
}

fn range_row(rows: &PropertyRows<'_>, ui: &mut Ui, path: &Path, parameter: &Parameter) {
    if ui.small_button("🗙").on_hover_text("Remove").clicked() {
        rows.workspace.send(EditRequest::Edit(vec![Edit::delete(path.clone())]));
    }
    ui.label(format!("{} ranges over", path.name()));
    let range = parameter.range.unwrap_or(DVec2::new(parameter.value.min(0.0), parameter.value.max(1.0)));
    let edited = values::vector(ui, &range.into(), &Rule::ANY, 140.0);
    if let Some(range) = edited.and_then(|edited| DVec2::from_value(&edited, &Rule::ANY).ok()) {
        let value = parameter.value.min(range.y).max(range.x);
        rows.set(path, Parameter { value, range: Some(range) }.to_value());
    }
}

fn new_parameter_row(rows: &PropertyRows<'_>, ui: &mut Ui, path: &Path, script: &ScriptSettings) {
    let id = Id::new(("new parameter", path));
    let mut name: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    ui.add(TextEdit::singleline(&mut name).hint_text("Name").desired_width(110.0));
    let is_free = !name.trim().is_empty() && script.parameters.find(name.trim()).is_none();
    if ui
        .add_enabled(is_free, Button::new("Add parameter"))
        .on_hover_text("The script reads it from swimlab.parameters.")
        .clicked()
    {
        let fresh: Value = Parameter { value: 1.0, range: Some(DVec2::new(0.0, 10.0)) }.to_value();
        rows.workspace.send(EditRequest::Edit(vec![Edit::spawn(path.join(name.trim()), fresh)]));
    } else {
        ui.data_mut(|data| data.insert_temp(id, name));
    }
}

//! The inspector for the character: the main swim settings, each with the measured result that it affects most (such as
//! top speed), and the rest in collapsed sections.

use egui::Ui;

use super::rows::PropertyRows;
use super::{readouts, script};
use crate::kernel::moves::MoveSettings;
use crate::lab::Measure;
use crate::property::Field;
use crate::property::{Edit, Kind, Path, Value};
use crate::ui::layout::Panel;
use crate::ui::widgets::values;
use crate::workspace::{EditRequest, Workspace};

/// The swim's main properties, each with the measure that it moves most.
const MAIN_PROPERTIES: [(&str, Measure); 8] = [
    ("max_speed", Measure::TopSpeed),
    ("acceleration", Measure::TimeTo90),
    ("friction", Measure::GlideDistance),
    ("sink_speed", Measure::SinkSpeed),
    ("turn_rate", Measure::TurnTime),
    ("water_jump_speed", Measure::LedgeReach),
    ("swim_depth", Measure::SwimStartsAt),
    ("leave_depth", Measure::SwimEndsAt),
];
const STATES: [&str; 4] = ["walk", "fall", "climb", "sensor"];
/// With these as the sensor's Enter and Leave Fluid Height, the character wades in any water that does not cover it.
const DEEP_WATER_THRESHOLDS: [f64; 2] = [1.0, 0.9];

pub fn show(rows: &mut PropertyRows<'_>, ui: &mut Ui, kind: Kind, value: &Value) {
    let path = Path::new(["character"]);
    let is_unfiltered = rows.search.is_empty();
    let part = |name: &str| {
        (path.join(name), kind.property(name).expect("it is declared"), value.entry(name).unwrap_or(&Value::None))
    };
    let (swim_path, swim, swim_value) = part("swim");
    for (name, measure) in MAIN_PROPERTIES {
        let declared = |name: &str| swim.kind.property(name).expect("it is declared");
        let mut property = declared(name);
        // A value that is overridden makes way for the one that is in force.
        if is_unfiltered && property.is_dormant_in(swim_value) {
            property = declared(property.rule.overridden_by.expect("a main property needs no other"));
        }
        rows.property(ui, &swim_path, property, swim_value);
        if is_unfiltered {
            measure_readout(ui, measure, rows.workspace);
        }
    }
    if is_unfiltered {
        rows.warnings_for(ui, &swim_path.join("enabled"));
        ui.separator();
    }
    let moves: Vec<&str> = MoveSettings::KIND.properties().iter().map(|table| table.name).collect();
    for name in &moves {
        let (path, property, value) = part(name);
        rows.switchable_table(ui, &path, property, value);
    }
    let mut shown_elsewhere = MAIN_PROPERTIES.map(|(name, _)| name).to_vec();
    if is_unfiltered {
        shown_elsewhere.extend(["priority", "enabled"]);
    }
    rows.table(ui, &swim_path, swim.kind, swim_value, &shown_elsewhere);
    if is_unfiltered {
        ui.separator();
        rows.section(ui, "State priorities and immersion", &path.join("now"), false, |rows, ui| {
            readouts::character(ui, rows.workspace);
            deep_water_switch(ui, rows.workspace);
        });
    }
    for (path, property, value) in STATES.map(part) {
        rows.section(ui, &property.label(), &path, false, |rows, ui| {
            rows.table(ui, &path, property.kind, value, &[]);
            if property.name == "sensor" && is_unfiltered {
                script::helix_readout(ui, rows.workspace.sim());
            }
        });
    }
    let tables = [&moves[..], &STATES, &["swim"]].concat();
    rows.section(ui, "Body and start", &path.join("body"), false, |rows, ui| {
        rows.table(ui, &path, kind, value, &tables)
    });
}

/// Shows a measure under its slider. A click opens the card on which a value can be solved for.
fn measure_readout(ui: &mut Ui, measure: Measure, workspace: &Workspace) {
    let measured = workspace.visible().measures.map_or(String::new(), |measures| measures.text(measure));
    let text = match (measure, measured.strip_prefix('-')) {
        (Measure::SinkSpeed, Some(rising)) => format!("Rises at {rising}"),
        _ => format!("{}: {measured}", values::measure_title(measure)),
    };
    let hint = format!("{}. Click for all the measures, and to ask for another value.", measure.meaning());
    if readouts::under_slider(ui, text).on_hover_text(hint).clicked() {
        Panel::Measures.set_open(workspace, true);
    }
}

fn deep_water_switch(ui: &mut Ui, workspace: &Workspace) {
    let Some(sensor) = workspace.scene().character.as_ref().map(|character| &character.sensor) else { return };
    let mut on = sensor.enter_fluid_height >= DEEP_WATER_THRESHOLDS[0];
    let help = "Water that would not cover the character is only waded. It sets the sensor's Enter and Leave Fluid Height to 1 and 0.9.";
    if ui.checkbox(&mut on, "Swim only in water over the head").on_hover_text(help).changed() {
        let [enter, leave] = if on { DEEP_WATER_THRESHOLDS } else { [0.0; 2] };
        workspace.send(EditRequest::Edit(vec![
            Edit::set("character.sensor.enter_fluid_height", enter),
            Edit::set("character.sensor.leave_fluid_height", leave),
        ]));
    }
}

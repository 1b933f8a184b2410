//! Writes a simulation run as CSV, with a row for each tick that holds the state of the character, the props and the
//! camera, and the tick's events.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use glam::DVec3;

use crate::camera::Shot;
use crate::scene::{Assets, Collection, Command, ObjectId, Scene};
use crate::sim::{CharacterState, PropState, Sim, SolidState, TickState};

/// Each column's name, and the function that reads its value from a `T`.
type Columns<T, V> = &'static [(&'static str, fn(&T) -> V)];

const CHARACTER_VECTORS: Columns<CharacterState, DVec3> = &[("position", |c| c.position), ("velocity", |c| c.velocity)];

const CHARACTER_CELLS: Columns<CharacterState, String> = &[
    ("speed", |c| c.velocity.length().to_string()),
    ("facing", |c| c.facing.to_string()),
    ("state", |c| c.state.name().to_owned()),
    ("immersion", |c| c.immersion.to_string()),
    ("surface_swimming", |c| c.surface_swimming.to_string()),
    ("diving", |c| c.diving.to_string()),
    ("can_swim", |c| c.can_swim.to_string()),
    ("touching_surface", |c| c.touching_surface.to_string()),
    ("eye_to_surface", |c| cell(c.eye_to_surface)),
    ("fluid_height", |c| cell(c.fluid_height)),
    ("water", |c| cell(c.water.as_deref().map(escape_formula))),
    ("source", |c| cell(c.source.map(|source| source.name()))),
];

/// These columns come after the props', so that those keep their positions.
const MOVE_CELLS: Columns<CharacterState, String> = &[
    ("pitch", |c| c.pitch.to_string()),
    ("bank", |c| c.bank.to_string()),
    ("breath", |c| cell(c.breath)),
    ("stamina", |c| cell(c.stamina)),
];

/// These follow the camera, for the same reason.
const BODY_VECTORS: Columns<CharacterState, DVec3> = &[
    ("collider.tail", |c| c.collider.tail),
    ("collider.head", |c| c.collider.head),
    ("eye", |c| c.eye),
    ("forward", |c| c.forward),
    ("up", |c| c.up),
];

const BODY_CELLS: Columns<CharacterState, String> = &[("collider.radius", |c| c.collider.radius.to_string())];

const CAMERA_VECTORS: Columns<Shot, DVec3> = &[("position", |shot| shot.position)];

const CAMERA_CELLS: Columns<Shot, String> = &[
    ("look.heading", |shot| shot.look.x.to_string()),
    ("look.pitch", |shot| shot.look.y.to_string()),
    ("field_of_view", |shot| shot.field_of_view.to_string()),
    ("under_water", |shot| shot.under_water.to_string()),
];

const SOLID_VECTORS: Columns<SolidState, DVec3> = &[("position", |it| it.position), ("rotation", |it| it.rotation)];
const PROP_VECTORS: Columns<PropState, DVec3> = &[
    ("position", |prop| prop.position),
    ("rotation", |prop| prop.rotation),
    ("velocity", |prop| prop.velocity),
    ("angular_velocity", |prop| prop.angular_velocity),
];

const PROP_CELLS: Columns<PropState, String> = &[("submerged_volume", |prop| prop.submerged_volume.to_string())];

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from running the user's text as a formula.
fn escape_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn push_headings<T>(object: &str, vectors: Columns<T, DVec3>, cells: Columns<T, String>, row: &mut Vec<String>) {
    row.extend(vectors.iter().flat_map(|(name, _)| ["x", "y", "z"].map(|axis| format!("{object}.{name}.{axis}"))));
    row.extend(cells.iter().map(|(name, _)| format!("{object}.{name}")));
}

/// Appends an object's cells, which are empty if it is not there.
fn push_values<T>(object: Option<&T>, vectors: Columns<T, DVec3>, cells: Columns<T, String>, row: &mut Vec<String>) {
    row.extend(vectors.iter().flat_map(|(_, read)| [0, 1, 2].map(|axis| cell(object.map(|it| read(it)[axis])))));
    row.extend(cells.iter().map(|(_, read)| cell(object.map(read))));
}

pub struct TraceTable {
    /// Every prop, swimmer and moving solid that the run can hold, those that its timeline and steps spawn included.
    props: BTreeSet<Arc<str>>,
    swimmers: BTreeSet<Arc<str>>,
    solids: BTreeSet<Arc<str>>,
    has_headings: bool,
}

impl TraceTable {
    pub fn new(scene: &Scene) -> Self {
        let mut ids: BTreeSet<ObjectId> = scene.objects().collect();
        let mut solids: BTreeSet<Arc<str>> = BTreeSet::new();
        solids.extend(scene.solids.iter().filter(|(_, solid)| solid.motion.is_some()).map(|(id, _)| id.clone()));
        for command in scene.commands() {
            if let Command::Rename { object, name } = command {
                ids.insert(ObjectId::new(object.collection, name.clone()));
            }
            for (id, _) in command.edits().iter().filter_map(|edit| ObjectId::split(&edit.path)) {
                if id.collection == Collection::Solids && matches!(command, Command::Ease { .. }) {
                    solids.insert(id.name.clone());
                }
                ids.insert(id);
            }
        }
        let names =
            |collection| ids.iter().filter(|id| id.collection == collection).map(|id| id.name.clone()).collect();
        Self { props: names(Collection::Props), swimmers: names(Collection::Swimmers), solids, has_headings: false }
    }

    /// Writes one row, after the headings if it is the first.
    pub fn write(&mut self, out: &mut impl Write, state: &TickState) -> io::Result<()> {
        // The row goes through a buffer, so that a failure to write keeps its own `io::ErrorKind`.
        let mut csv = csv::Writer::from_writer(Vec::new());
        if !std::mem::replace(&mut self.has_headings, true) {
            let mut row = ["tick", "time", "water_time"].map(String::from).to_vec();
            push_headings("character", CHARACTER_VECTORS, CHARACTER_CELLS, &mut row);
            for id in &self.props {
                push_headings(&format!("props.{id}"), PROP_VECTORS, PROP_CELLS, &mut row);
            }
            push_headings("character", &[], MOVE_CELLS, &mut row);
            if state.camera.is_some() {
                push_headings("camera", CAMERA_VECTORS, CAMERA_CELLS, &mut row);
            }
            push_headings("character", BODY_VECTORS, BODY_CELLS, &mut row);
            for id in &self.solids {
                push_headings(&format!("solids.{id}"), SOLID_VECTORS, &[], &mut row);
            }
            for id in &self.swimmers {
                push_headings(&format!("swimmers.{id}"), CHARACTER_VECTORS, CHARACTER_CELLS, &mut row);
            }
            csv.write_record(row.iter().map(String::as_str).chain(["events"]))?;
        }
        let mut row = vec![state.tick.to_string(), state.time.to_string(), state.water_time.to_string()];
        push_values(state.character.as_ref(), CHARACTER_VECTORS, CHARACTER_CELLS, &mut row);
        for id in &self.props {
            push_values(state.props.get(id), PROP_VECTORS, PROP_CELLS, &mut row);
        }
        push_values(state.character.as_ref(), &[], MOVE_CELLS, &mut row);
        if let Some(shot) = &state.camera {
            push_values(shot.as_ref(), CAMERA_VECTORS, CAMERA_CELLS, &mut row);
        }
        push_values(state.character.as_ref(), BODY_VECTORS, BODY_CELLS, &mut row);
        for id in &self.solids {
            push_values(state.solids.get(id), SOLID_VECTORS, &[], &mut row);
        }
        for id in &self.swimmers {
            push_values(state.swimmers.get(id), CHARACTER_VECTORS, CHARACTER_CELLS, &mut row);
        }
        row.push(if state.events.is_empty() { String::new() } else { serde_json::to_string(&state.events)? });
        csv.write_record(row)?;
        csv.flush()?;
        out.write_all(csv.get_ref())
    }
}

/// Replays a recording to its last timeline entry, and returns every tick of it.
pub fn recording_csv(recording: Scene, assets: Assets) -> String {
    let seconds = recording.timeline.entries().last().map_or(0.0, |entry| entry.at);
    let mut table = TraceTable::new(&recording);
    let mut sim = Sim::new(recording, assets);
    let mut bytes = Vec::new();
    loop {
        table.write(&mut bytes, &sim.take_state()).expect("memory takes any write");
        if sim.has_lasted(seconds) {
            return String::from_utf8(bytes).expect("every cell is text");
        }
        sim.step();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{SceneFile, Text};

    #[test]
    fn a_recording_is_written_to_its_last_entry() {
        let file = SceneFile::parse(Text::new("scene", "format = 1\ncharacter = {}\n[[timeline]]\nat = 0.5")).unwrap();
        let csv = recording_csv(file.scene.clone(), file.assets());
        assert_eq!(csv.lines().count(), 1 + 31);
        assert!(csv.lines().last().unwrap().starts_with("30,0.5,"));
    }
}

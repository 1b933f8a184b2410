//! Handles the level editor's requests to add, draw and rename objects, and to move the character's start.

use glam::{DVec2, DVec3};

use crate::buoyancy::{Hull, PropSettings};
use crate::character::RespawnPoint;
use crate::geometry::at_height;
use crate::property::{Diagnostic, Edit, Field, Rule, Value, rounded_vector};
use crate::scene::label_of;
use crate::scene::{Collection, Command, ObjectId, RopeSettings, Scene, parse_value};
use crate::sim::{Addition, PropView, Sim};
use crate::water::BodyKind;
use crate::workspace::arranging::names::{free_id, free_ids};
use crate::workspace::run_update::RunUpdate;
use crate::workspace::sketch::DECIMALS;
use crate::workspace::{Document, Notices, Playback, Selection, Sketch, course};

pub enum BuildRequest {
    /// Adds an item of the Add menu at this place.
    Add(Addition, DVec3),
    /// Adds a body of water that was drawn. The scene refuses an outline that crosses itself.
    AddSketch(Sketch),
    /// Drops copies of a prop in a loose block above `at`.
    AddProps {
        name: String,
        prop: Box<PropSettings>,
        count: usize,
        at: DVec3,
    },
    /// Adds gates along the path that was just swum.
    AddGates,
    Rename(ObjectId, String),
    RemoveTimeline,
    /// Puts the character where it then respawns. The scene's start moves too if `moves_start`.
    DropCharacter {
        at: DVec3,
        moves_start: bool,
    },
}

pub fn handle(
    request: BuildRequest,
    document: &mut Document,
    selection: &mut Selection,
    playback: &mut Playback,
    notices: &mut Notices,
) -> Result<RunUpdate, Diagnostic> {
    let scene = document.scene();
    let sim = playback.run().sim();
    let added = match request {
        BuildRequest::Add(Addition { collection: Collection::Ropes, template }, at) => {
            let rope = rope_to(sim, selection, at).ok_or_else(|| Diagnostic::new("A rope needs a prop to hold"))?;
            vec![Edit::spawn(free_id(scene, Collection::Ropes, template.label).path(), rope.to_brief_value())]
        }
        BuildRequest::Add(Addition { collection, template }, mut at) => {
            if let Some(max_drop) = template.max_drop {
                at.y = floor_below(sim, at, max_drop);
            }
            let is_everywhere = matches!(collection, Collection::Water | Collection::Terrain);
            let offset = if is_everywhere { DVec3::ZERO } else { rounded_vector(at, DECIMALS) };
            spawn_copy(scene, &free_id(scene, collection, template.label), parse_value(template.table), offset)
        }
        BuildRequest::AddSketch(sketch) => {
            let name = if sketch.kind == BodyKind::Custom { "pool" } else { sketch.kind.name() };
            let body = sketch.body(scene, sim.world().environment.ground.terrain().map(AsRef::as_ref));
            vec![Edit::spawn(free_id(scene, Collection::Water, name).path(), body.to_brief_value())]
        }
        BuildRequest::AddProps { name, prop, count, at } => block_of_props(scene, &name, &prop, count, at),
        BuildRequest::AddGates => {
            let gates = course::gates_along(playback.run(), scene)
                .ok_or_else(|| Diagnostic::at("gates", "swim the course first, for 7 m or more"))?;
            notices.say(format!("Added {} gates. Reset the scene to swim them", gates.len()));
            let ids = free_ids(scene, Collection::Gates, "gate");
            ids.zip(gates).map(|(id, gate)| Edit::spawn(id.path(), gate.to_brief_value())).collect()
        }
        BuildRequest::Rename(id, name) => {
            let renamed = ObjectId::new(id.collection, name.trim());
            if renamed != id {
                document.rename(&id, &renamed.name)?;
                *selection = renamed.into();
            }
            return Ok(RunUpdate::Continue);
        }
        BuildRequest::RemoveTimeline => {
            document
                .commit("removing the timeline".to_owned(), vec![Edit::set("timeline", Value::List(Vec::new()))])?;
            return Ok(RunUpdate::Restart);
        }
        BuildRequest::DropCharacter { at, moves_start } => {
            drop_character(at, moves_start, document, playback, notices)?;
            return Ok(RunUpdate::ClearGhosts);
        }
    };
    add_objects(document, selection, added)?;
    Ok(RunUpdate::Continue)
}

pub fn can_add(scene: &Scene, addition: &Addition) -> bool {
    match addition.collection {
        Collection::Water => !scene.water.iter().any(|(_, body)| body.enabled && body.is_unbounded()),
        Collection::Ropes => scene.props.len() > 0,
        collection => collection.holds_many() || !scene.contains(&ObjectId::only(collection)),
    }
}

/// Makes one undo step of `edits`, and selects the first object that they add.
pub fn add_objects(document: &mut Document, selection: &mut Selection, edits: Vec<Edit>) -> Result<(), Diagnostic> {
    let Some((first, _)) = edits.first().and_then(|edit| ObjectId::split(&edit.path)) else { return Ok(()) };
    document.commit(format!("adding {}", label_of(&first.path())), edits)?;
    *selection = first.into();
    Ok(())
}

/// The edits that spawn `table` as `id`, moved by `offset`. A gate goes at the end of the course.
fn spawn_copy(scene: &Scene, id: &ObjectId, table: Value, offset: DVec3) -> Vec<Edit> {
    let mut edits = vec![Edit::spawn(id.path(), table)];
    let mut alone = Scene::default();
    // The object is spawned alone in a scratch scene, only to work out the edits that move it.
    if alone.edit(&edits[0].path, &edits[0].change, &Rule::ANY).is_ok() {
        edits.extend(alone.move_edits(id, offset));
    }
    if id.collection == Collection::Gates {
        edits.push(Edit::set(id.path().join("order"), course::next_order(scene).to_value()));
    }
    edits
}

/// A rope from the selected prop, or else the nearest, to the ground at the place `at`.
fn rope_to(sim: &Sim, selection: &Selection, at: DVec3) -> Option<RopeSettings> {
    const DEEPEST: f64 = 30.0;
    let rank = |prop: &PropView<'_>| {
        let is_selected = selection.contains(&ObjectId::new(Collection::Props, prop.id.clone()));
        if is_selected { 0.0 } else { prop.motion.pose.translation.distance(at) }
    };
    let prop = sim.world().props().min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
    let anchor = rounded_vector(at.with_y(floor_below(sim, at, DEEPEST)), DECIMALS);
    Some(RopeSettings { prop: prop.id.to_string(), anchor, ..RopeSettings::default() })
}

fn floor_below(sim: &Sim, at: DVec3, deepest: f64) -> f64 {
    sim.world().environment.ground.floor_below(at, at.y - deepest)
}

fn block_of_props(scene: &Scene, name: &str, prop: &PropSettings, count: usize, at: DVec3) -> Vec<Edit> {
    let spacing = 1.15 * Hull::new(prop, None).collider.compute_local_aabb().extents().max_element();
    let side = (count as f64).powf(0.4).ceil() as usize;
    let place = |index: usize| {
        let cell = DVec2::new((index % side) as f64, (index / side % side) as f64) - (side as f64 - 1.0) / 2.0;
        at + at_height(cell, 0.7 + (index / (side * side)) as f64) * spacing
    };
    let spawn = |(index, id): (usize, ObjectId)| {
        Edit::spawn(
            id.path(),
            PropSettings { position: rounded_vector(place(index), DECIMALS), ..prop.clone() }.to_brief_value(),
        )
    };
    free_ids(scene, Collection::Props, name).take(count).enumerate().map(spawn).collect()
}

fn drop_character(
    at: DVec3,
    moves_start: bool,
    document: &mut Document,
    playback: &mut Playback,
    notices: &mut Notices,
) -> Result<(), Diagnostic> {
    let position = rounded_vector(at + DVec3::Y * 0.05, DECIMALS);
    let has_character = document.scene().character.is_some();
    let mut edits = if has_character {
        vec![Edit::set("character.position", position), Edit::set("character.velocity", DVec3::ZERO)]
    } else {
        vec![Edit::spawn("character", Value::table([("position", position.into())]))]
    };
    if has_character && !moves_start {
        let point = RespawnPoint { position, look: playback.look(), ..RespawnPoint::default() };
        edits.push(Edit::set("character.respawn_point", point.to_value()));
        playback.command(Command::Edit(edits))?;
        notices.say("It respawns here until you reset the scene. To move the scene's start, drop it in Build mode");
    } else {
        document.commit("moving the start".to_owned(), edits)?;
        notices.say("The scene now starts here");
    }
    Ok(())
}

//! Spawns the other swimmers, applies edits and tunings to them, and saves their state back. Each is a character, with
//! the same components as the player.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::kind::{BuildContext, Template};
use super::limits::{MAX_SPEED, clamp_to_limit};
use super::{ObjectKind, figure};
use crate::character::CharacterSettings;
use crate::geometry::wrap_degrees;
use crate::scene::{Changes, Collection, CourseProgress, InputChange, ObjectChange, ObjectId, Scene};
use crate::scene::{SwimmerMemory, SwimmerSettings};
use crate::sim::World;
use crate::sim::components::{CharacterName, Controls, Pawn, PropLoads, Swimmer, Wetness};
use crate::sim::entities::Entities;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    shape: |world, id| world.entities.get::<Pawn>(id).map(|pawn| pawn.collider()),
    is_clickable: true,
    templates: &[Template::new(
        "Swimmer",
        "{ position = [0, -1.3, 0], behavior = 'path', loop = true, path = [[0, -1.3, 8], [0, -1.3, 0]], figure.color = '#2f7fd8' }",
    )],
    ..ObjectKind::inert(Collection::Swimmers)
};

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    let spawns = |(id, change): (&ObjectId, &ObjectChange)| {
        change.sets("memory") || context.world.entities.get::<Swimmer>(id).is_none()
    };
    if changes.of(Collection::Swimmers).any(spawns) {
        context.prepare_water();
    }
    let BuildContext { world, files, .. } = context;
    let mut tunings = Tunings::default();
    for (id, change) in changes.of(Collection::Swimmers) {
        let Some(settings) = world.scene.swimmers.find(&id.name).filter(|swimmer| swimmer.enabled).cloned() else {
            files.clear_fault(id);
            world.entities.remove(id);
            continue;
        };
        let old = world.entities.cloned::<Swimmer>(id);
        let model = match &old {
            Some(old) if !change.sets("figure") => old.model.clone(),
            _ => Arc::new(figure::load(files, id, settings.figure.clone())),
        };
        match old {
            Some(old) if !change.sets("memory") => {
                update(world, id, Swimmer { settings, model, ..old }, change, &mut tunings)
            }
            _ => {
                let swimmer = Swimmer {
                    id: id.name.clone(),
                    model,
                    next_point: settings.memory.next_point as usize,
                    is_touching_player: settings.memory.is_touching,
                    was_steering: false,
                    driven: Vec::new(),
                    settings,
                };
                spawn(world, id, swimmer, &mut tunings);
            }
        }
    }
    if changes.has_tunings {
        for (swimmer, pawn) in &mut world.query::<(&Swimmer, &mut Pawn)>() {
            pawn.settings = tunings.of(&world.scene, &swimmer.settings);
        }
    }
}

/// One copy of each tuning, for all the swimmers that name it.
#[derive(Default)]
struct Tunings(BTreeMap<String, Arc<CharacterSettings>>);

impl Tunings {
    fn of(&mut self, scene: &Scene, swimmer: &SwimmerSettings) -> Arc<CharacterSettings> {
        let copy = || Arc::new(scene.named_tuning(&swimmer.tuning).expect("the scene has been validated").clone());
        self.0.entry(swimmer.tuning.clone()).or_insert_with(copy).clone()
    }
}

/// The `tuning`, starting where and how the swimmer does.
fn start_of(swimmer: &SwimmerSettings, tuning: &CharacterSettings) -> CharacterSettings {
    let memory = &swimmer.memory;
    CharacterSettings {
        position: swimmer.position,
        look: DVec2::X * swimmer.facing,
        facing: None,
        velocity: memory.velocity,
        respawn_point: memory.respawn_point.clone(),
        state: memory.state,
        memory: memory.body.clone(),
        ..tuning.clone()
    }
}

fn spawn(world: &mut World, id: &ObjectId, swimmer: Swimmer, tunings: &mut Tunings) {
    let tuning = tunings.of(&world.scene, &swimmer.settings);
    let start = start_of(&swimmer.settings, &tuning);
    let around = world.scenery().around(start.position, DVec3::ZERO, &start, 0.0);
    let pawn = Pawn { home: Some(Arc::new(start.respawn_point())), ..Pawn::new(tuning, &start, &around) };
    let mut controls = Controls::default();
    controls.set_view(start.look);
    let course = swimmer.settings.memory.course.clone();
    world.entities.put(id, (name_of(id), controls, PropLoads::default(), course));
    world.entities.put(id, (pawn, Wetness::default(), swimmer));
}

fn name_of(id: &ObjectId) -> CharacterName {
    CharacterName(id.path().to_string().into())
}

/// Leaves the swimmer moving as it was, unless the edit sets its position or its facing.
fn update(world: &mut World, id: &ObjectId, mut swimmer: Swimmer, change: &ObjectChange, tunings: &mut Tunings) {
    let mut pawn = world.entities.cloned::<Pawn>(id).expect("a swimmer has a body");
    pawn.settings = tunings.of(&world.scene, &swimmer.settings);
    pawn.home = Some(Arc::new(start_of(&swimmer.settings, &pawn.settings).respawn_point()));
    if change.sets("position") {
        pawn.character.teleport(swimmer.settings.position);
        pawn.note_teleport();
        world.entities.get_mut::<Wetness>(id).expect("a body has a wetness").teleport();
        swimmer.next_point = 0;
    }
    if change.sets("facing") {
        pawn.character.facing = wrap_degrees(swimmer.settings.facing);
    }
    if change.sets("path") && swimmer.next_point >= swimmer.settings.path.len() {
        swimmer.next_point = 0;
    }
    world.entities.put(id, (name_of(id), pawn, Swimmer { id: id.name.clone(), ..swimmer }));
}

/// Makes each swimmer as loading would, but keeps the input that it has been given.
pub fn rebuild_for_start(world: &mut World) {
    let mut tunings = Tunings::default();
    for id in world.entities.ids_with::<Swimmer>() {
        let swimmer = world.entities.cloned::<Swimmer>(&id).expect("it has just been listed");
        spawn(world, &id, swimmer, &mut tunings);
    }
}

pub fn drive(entities: &Entities, id: &ObjectId, input: InputChange) {
    if let Some(mut swimmer) = entities.get_mut::<Swimmer>(id) {
        swimmer.driven.push(input);
    }
}

/// Writes each swimmer's present state into `moment`, a scene that will start from it.
fn save(world: &World, moment: &mut Scene) {
    for (swimmer, pawn, course) in &mut world.query::<(&Swimmer, &Pawn, &CourseProgress)>() {
        let character = &pawn.character;
        let memory = SwimmerMemory {
            velocity: clamp_to_limit(character.velocity, MAX_SPEED),
            state: character.state,
            respawn_point: Some(pawn.respawn_point()),
            next_point: swimmer.next_point as i64,
            is_touching: swimmer.is_touching_player,
            course: course.clone(),
            body: character.memory.clone(),
        };
        let settings = SwimmerSettings::clone(&swimmer.settings);
        let saved = SwimmerSettings { position: character.position, facing: character.facing, memory, ..settings };
        moment.swimmers.insert(&swimmer.id, saved);
    }
}

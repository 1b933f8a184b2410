//! `World`: all that a tick of the simulation works on. It holds the ECS entities, and the resources that belong to no
//! one of them.

use hecs::{Entity, Ref, RefMut};

use super::components::{CharacterName, Controls, FollowCamera, Held, PLAYER_NAME, Pawn, PropLoads};
use super::entities::{Entities, Query};
use super::resources::{Agenda, Environment, Physics, SettledSolids, Time};
use super::systems::Scenery;
use crate::camera::{self, Shot};
use crate::character::{Character, CharacterSettings, Input};
use crate::scene::{Collection, CourseProgress, ObjectId, Scene};

#[derive(Clone)]
pub struct World {
    /// The simulation's own copy of the scene, with the edits that timelines and scripts have made.
    pub(super) scene: Scene,
    pub(super) entities: Entities,
    /// The character that the keys, the timeline and scripts steer. No system treats it differently.
    pub(super) player: Entity,
    pub(super) physics: Physics,
    pub environment: Environment,
    pub(super) settled_solids: SettledSolids,
    /// Whether an edit has changed the water or the terrain since the water's fields were last requested.
    pub(super) are_fields_stale: bool,
    pub(super) time: Time,
    pub(super) agenda: Agenda,
}

impl World {
    /// A world in which none of the scene's objects is built yet.
    pub(super) fn empty(scene: Scene) -> Self {
        let mut entities = Entities::default();
        let player =
            (CharacterName(PLAYER_NAME.into()), Controls::default(), PropLoads::default(), scene.course.clone());
        let agenda = Agenda::starting_with(&scene.pending);
        Self {
            agenda,
            player: entities.put(&ObjectId::only(Collection::Character), player),
            entities,
            physics: Physics::default(),
            environment: Environment::default(),
            settled_solids: SettledSolids::default(),
            are_fields_stale: false,
            time: Time::new(scene.world.tick_rate),
            scene,
        }
    }

    pub(super) fn query<Q: hecs::Query>(&self) -> Query<'_, Q> {
        self.entities.query()
    }

    pub fn scenery(&self) -> Scenery<'_> {
        Scenery::new(&self.entities, &self.environment, self.time.dt())
    }

    /// The player's body, unless the scene has no character.
    pub fn player(&self) -> Option<Ref<'_, Pawn>> {
        self.entities.entity(self.player).get::<&Pawn>()
    }

    /// The player's current input.
    pub fn input(&self) -> Input {
        self.entities.entity(self.player).get::<&Controls>().expect("a character has controls").input
    }

    /// What the player or the timeline holds, before any script has driven the character.
    pub fn player_input(&self) -> Input {
        let controls = self.entities.entity(self.player).get::<&Controls>().expect("a character has controls");
        Input { look: controls.input.look, ..controls.player_input }
    }

    pub(super) fn player_controls(&self) -> RefMut<'_, Controls> {
        self.entities.entity(self.player).get::<&mut Controls>().expect("a character has controls")
    }

    /// The player's progress through the course.
    pub fn course(&self) -> Ref<'_, CourseProgress> {
        self.entities.entity(self.player).get::<&CourseProgress>().expect("a character has its progress")
    }

    /// The player's character with its settings, as timelines and scripts have left them.
    pub fn character(&self) -> Option<(Character, &CharacterSettings)> {
        Some((self.player()?.character.clone(), self.scene.character.as_ref()?))
    }

    /// What the camera shows after the last tick. Without a character there is no shot.
    pub fn shot(&self) -> Option<Shot> {
        let camera = self.entities.get::<FollowCamera>(&ObjectId::only(Collection::Camera))?;
        let target = self.entities.entity(camera.target);
        let pawn = target.get::<&Pawn>()?;
        let look = target.get::<&Controls>()?.input.look;
        let settings = &self.scene.camera;
        let subject = pawn.as_subject(pawn.pose(), look.with_y(settings.allowed_pitch(look.y)));
        let around = self.scenery().in_sight(&pawn, settings);
        Some(camera::aim(&mut camera.memory.clone(), settings, &subject, &around, 0.0))
    }

    pub fn is_holding_prop(&self) -> bool {
        self.query::<&Held>().iter().next().is_some()
    }
}

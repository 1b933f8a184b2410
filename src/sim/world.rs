//! All that a tick works on: the entities, and the resources that belong to no one of them.

use hecs::Ref;

use super::components::{Follower, Held, Player};
use super::entities::{Entities, Query};
use super::resources::{Controls, Environment, Physics, SettledSolids, Time};
use super::systems::Scenery;
use crate::camera::{self, Shot};
use crate::character::{Character, CharacterSettings, Load};
use crate::scene::{Collection, CourseProgress, ObjectId, Scene};

#[derive(Clone)]
pub struct World {
    /// With the overlay that timelines and scripts have written.
    pub(super) scene: Scene,
    pub(super) entities: Entities,
    pub(super) physics: Physics,
    pub environment: Environment,
    pub(super) settled_solids: SettledSolids,
    /// An edit has changed the water or the terrain since the water's fields were last ordered.
    pub(super) are_fields_stale: bool,
    pub course: CourseProgress,
    pub(super) time: Time,
    pub(super) controls: Controls,
    /// What the character did to props in the last tick.
    pub(super) loads: Vec<Load>,
}

impl World {
    /// With none of the scene's objects built yet.
    pub(super) fn empty(scene: Scene) -> Self {
        Self {
            entities: Entities::default(),
            physics: Physics::default(),
            environment: Environment::default(),
            settled_solids: SettledSolids::default(),
            are_fields_stale: false,
            time: Time::new(scene.world.tick_rate),
            controls: Controls::default(),
            loads: Vec::new(),
            course: scene.course.clone(),
            scene,
        }
    }

    pub(super) fn query<Q: hecs::Query>(&self) -> Query<'_, Q> {
        self.entities.query()
    }

    /// What the character can meet, with the props that are up to `reach` beyond its own.
    pub fn scenery(&self, reach: f64) -> Scenery<'_> {
        Scenery {
            props: self.query(),
            environment: &self.environment,
            dt: self.time.dt(),
            speed_scale: self.controls.speed_scale,
            reach,
        }
    }

    pub fn player(&self) -> Option<Ref<'_, Player>> {
        self.entities.get(&ObjectId::only(Collection::Character))
    }

    /// The character with its settings, the overlay included.
    pub fn character(&self) -> Option<(Character, &CharacterSettings)> {
        Some((self.player()?.character.clone(), self.scene.character.as_ref()?))
    }

    /// What the camera shows after the last tick. Without a character there is none.
    pub fn shot(&self) -> Option<Shot> {
        let (player, settings, look) = (self.player()?, &self.scene.camera, self.controls.input.look);
        let mut memory = self.query::<&Follower>().iter().next()?.memory.clone();
        let (subject, around) = (
            player.as_subject(look.with_y(settings.allowed_pitch(look.y))),
            self.scenery(0.0).in_sight(&player, settings),
        );
        Some(camera::aim(&mut memory, settings, &subject, &around, 0.0))
    }

    pub fn is_holding_prop(&self) -> bool {
        self.query::<&Held>().iter().next().is_some()
    }
}

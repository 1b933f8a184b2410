//! What the trace, scripts and the window read of triggers, moving solids, ropes and other swimmers.

use glam::DVec3;
use hecs::Ref;

use super::character::CharacterState;
use crate::scene::{Collection, CourseProgress, ObjectId};
use crate::sim::World;
use crate::sim::components::{Controls, MovingSolid, Pawn, PropMotion, Rope, Swimmer, Trigger};

pub struct SwimmerView<'a> {
    pub swimmer: Ref<'a, Swimmer>,
    pub pawn: Ref<'a, Pawn>,
    pub controls: Ref<'a, Controls>,
    pub course: Ref<'a, CourseProgress>,
}

/// Each list is in order of id.
impl World {
    pub fn triggers(&self) -> impl Iterator<Item = Ref<'_, Trigger>> {
        self.entities.of(Collection::Triggers)
    }

    pub fn moving_solids(&self) -> impl Iterator<Item = Ref<'_, MovingSolid>> {
        // Most solids are fixed, so going through them all by id would be slow.
        let mut names: Vec<_> = self.query::<&MovingSolid>().iter().map(|moving| moving.solid.id.clone()).collect();
        names.sort();
        names.into_iter().filter_map(|name| self.entities.get(&ObjectId::new(Collection::Solids, name)))
    }

    pub fn ropes(&self) -> impl Iterator<Item = Ref<'_, Rope>> {
        self.entities.of(Collection::Ropes)
    }

    /// Where a rope's ends are, `fraction` of the way through the last tick, unless one of its props is not in the world.
    pub fn rope_ends(&self, rope: &Rope, fraction: f64) -> Option<[DVec3; 2]> {
        let pose =
            |id: &ObjectId| self.entities.get::<PropMotion>(id).map(|it| it.previous_pose.lerp(&it.pose, fraction));
        let anchor = rope.anchor_prop.as_ref().map_or(Some(Default::default()), pose)?;
        Some([pose(&rope.prop)? * rope.settings.attach, anchor * rope.settings.anchor])
    }

    pub fn swimmers(&self) -> impl Iterator<Item = SwimmerView<'_>> {
        self.scene.swimmers.ids().filter_map(|name| self.swimmer(name))
    }

    pub fn swimmer(&self, name: &str) -> Option<SwimmerView<'_>> {
        let id = ObjectId::new(Collection::Swimmers, name);
        let entities = &self.entities;
        Some(SwimmerView {
            swimmer: entities.get(&id)?,
            pawn: entities.get(&id)?,
            controls: entities.get(&id)?,
            course: entities.get(&id)?,
        })
    }
}

impl SwimmerView<'_> {
    pub fn state(&self) -> CharacterState {
        CharacterState::of(&self.pawn.character, &self.pawn.settings)
    }
}

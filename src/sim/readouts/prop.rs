//! A read-only view of a prop, for the trace, scripts and the window.

use std::ops::Deref;
use std::sync::Arc;

use glam::DVec3;
use hecs::Ref;
use serde::Serialize;

use crate::geometry::degrees_from_rotation;
use crate::scene::{Collection, ObjectId};
use crate::sim::World;
use crate::sim::components::{Floating, Prop, PropMotion};

pub struct PropView<'a> {
    world: &'a World,
    prop: Ref<'a, Prop>,
    pub floating: Ref<'a, Floating>,
    pub motion: PropMotion,
}

impl Deref for PropView<'_> {
    type Target = Prop;

    fn deref(&self) -> &Prop {
        &self.prop
    }
}

/// What keeps a prop up or lets it sink, in the world's axes, for the inspector and the overlay.
#[derive(Clone, Copy, Debug)]
pub struct Hydrostatics {
    /// The prop's mass, in kilograms.
    pub mass: f64,
    pub submerged_fraction: f64,
    pub center_of_mass: DVec3,
    /// The centre of buoyancy, or `None` while the prop is dry.
    pub center_of_buoyancy: Option<DVec3>,
    /// The three forces are in newtons. Lift and drag act at the centre of buoyancy.
    pub weight: DVec3,
    pub lift: DVec3,
    pub drag: DVec3,
}

impl<'a> PropView<'a> {
    fn new(world: &'a World, prop: Ref<'a, Prop>, motion: Ref<'a, PropMotion>, floating: Ref<'a, Floating>) -> Self {
        Self { world, motion: *motion, prop, floating }
    }

    pub fn state(&self) -> PropState {
        let Self { world, prop, floating, motion } = self;
        PropState {
            position: motion.pose.translation,
            rotation: degrees_from_rotation(motion.pose.rotation),
            velocity: motion.velocity,
            angular_velocity: motion.spin.map(f64::to_degrees),
            submerged_volume: floating.measure(prop, motion, &world.environment, world.time.dt()).volume,
        }
    }

    pub fn hydrostatics(&self) -> Hydrostatics {
        let wet = &self.floating.submersion;
        let gravity = self.world.environment.gravity;
        let center_of_mass = self.motion.pose * self.hull.center_of_mass;
        Hydrostatics {
            mass: self.hull.mass(),
            submerged_fraction: (wet.volume / self.hull.volume).min(1.0),
            center_of_mass,
            center_of_buoyancy: (wet.volume > 0.0).then(|| center_of_mass + wet.center),
            weight: DVec3::NEG_Y * self.hull.mass() * gravity,
            lift: DVec3::Y * wet.displaced * gravity,
            drag: wet.drag,
        }
    }
}

/// A prop after a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PropState {
    /// The position of its origin.
    pub position: DVec3,
    /// Its rotation, in degrees about the world's Z first, then its X, then its Y.
    pub rotation: DVec3,
    /// The velocity of its centre of mass.
    pub velocity: DVec3,
    /// Its spin, in degrees a second about the world's axes.
    pub angular_velocity: DVec3,
    /// The volume that is under water, in cubic metres.
    pub submerged_volume: f64,
}

impl World {
    /// Every prop, in order of id.
    pub fn props(&self) -> impl Iterator<Item = PropView<'_>> {
        let states = self.entities.of(Collection::Props).zip(self.entities.of(Collection::Props));
        let props = self.entities.of::<Prop>(Collection::Props).zip(states);
        props.map(|(prop, (motion, floating))| PropView::new(self, prop, motion, floating))
    }

    pub fn prop(&self, name: impl Into<Arc<str>>) -> Option<PropView<'_>> {
        let id = ObjectId::new(Collection::Props, name);
        Some(PropView::new(self, self.entities.get(&id)?, self.entities.get(&id)?, self.entities.get(&id)?))
    }
}

//! A prop as it is now.

use std::ops::Deref;

use glam::DVec3;
use hecs::Ref;

use super::PropState;
use crate::geometry::degrees_from_rotation;
use crate::sim::World;
use crate::sim::components::{Floating, Motion, Prop};

pub struct PropView<'a> {
    world: &'a World,
    prop: Ref<'a, Prop>,
    pub floating: Ref<'a, Floating>,
    pub motion: Motion,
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
    /// In kilograms.
    pub mass: f64,
    pub submerged_fraction: f64,
    pub center_of_mass: DVec3,
    /// `None` while it is dry.
    pub center_of_buoyancy: Option<DVec3>,
    /// In newtons. Lift and drag act at the centre of buoyancy.
    pub weight: DVec3,
    pub lift: DVec3,
    pub drag: DVec3,
}

impl<'a> PropView<'a> {
    pub(in crate::sim) fn new(
        world: &'a World,
        prop: Ref<'a, Prop>,
        motion: Ref<'a, Motion>,
        floating: Ref<'a, Floating>,
    ) -> Self {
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
        let (wet, gravity) = (&self.floating.submersion, self.world.environment.gravity);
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

//! The components of props: movable rigid bodies that float, sink and can be pushed.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use rapier3d_f64::prelude::{MassProperties, RigidBodyHandle};

use super::PropMotion;
use crate::buoyancy::{ContactLoad, ExternalForce, Floater, Hull, Pass, PropSettings, Submersion, Tick};
use crate::character::Obstacle;
use crate::geometry::{Model, mass_properties};
use crate::sim::Environment;
use crate::water::BatchQuery;

/// A prop's settings and shape. Only edits change them.
#[derive(Clone)]
pub struct Prop {
    pub id: Arc<str>,
    pub settings: Arc<PropSettings>,
    pub model: Option<Arc<Model>>,
    /// Its collider, its mass, its volume and its predicted draft.
    pub hull: Arc<Hull>,
    pub(in crate::sim) body: RigidBodyHandle,
}

/// A prop's buoyancy state, which is kept from tick to tick.
#[derive(Clone)]
pub struct Floating {
    /// How it lay in the water at the start of the last tick, or when it was last edited.
    pub submersion: Submersion,
    /// A parked prop has left the world, and is not simulated until it is moved back or the world reaches it.
    pub parked: bool,
    /// The water's force and added mass, which the contact solver applies in this tick. It is `None` unless the prop
    /// touches something.
    pub(in crate::sim) contact_load: Option<Box<ContactLoad>>,
    /// The mass and inertia that the contact solver was last given, while the prop touches something.
    pub(in crate::sim) solver_mass: Option<Box<(f64, DMat3)>>,
}

/// The water inside a boat: for each part of a prop that has hollow parts, the share that is flooded.
#[derive(Clone, PartialEq)]
pub struct Bilge(pub Vec<f64>);

impl Bilge {
    pub fn as_authored(settings: &PropSettings) -> Option<Self> {
        let is_hollow = settings.parts.iter().any(|part| part.hollow);
        is_hollow.then(|| Self(settings.parts.iter().map(|part| part.filled).collect()))
    }

    pub fn written_into(&self, settings: &PropSettings) -> PropSettings {
        let mut settings = settings.clone();
        for (part, filled) in settings.parts.iter_mut().zip(&self.0) {
            part.filled = *filled;
        }
        settings
    }
}

/// Marks a prop that has been placed or reshaped since the last tick.
#[derive(Clone)]
pub struct JustPlaced;

/// Marks the prop that the pointer is dragging toward `target`.
#[derive(Clone)]
pub struct Held {
    pub target: DVec3,
}

impl Prop {
    pub(in crate::sim) fn mass_properties(&self) -> MassProperties {
        mass_properties(self.hull.center_of_mass, self.hull.mass(), self.hull.inertia())
    }

    /// The prop as a character or a rope meets it, while it displaces this mass of water.
    pub(in crate::sim) fn as_obstacle(&self, motion: &PropMotion, displaced: f64) -> Obstacle {
        let PropMotion { pose, velocity, spin, previous_pose } = *motion;
        let hull = &self.hull;
        let axes = DMat3::from_quat(pose.rotation);
        // The rest of its inertia is that of the water that moves with it.
        let own_share = hull.mass() / hull.moving_mass(displaced);
        Obstacle {
            id: self.id.clone(),
            pose,
            previous_pose,
            shape: hull.collider.clone(),
            center_of_mass: pose * hull.center_of_mass,
            velocity,
            spin,
            growth: None,
            inverse_mass: own_share / hull.mass(),
            inverse_inertia: axes * hull.inertia().inverse() * axes.transpose() * own_share,
            is_character: false,
        }
    }
}

impl Floating {
    /// Measures a prop that has just been placed.
    pub(in crate::sim) fn new(prop: &Prop, motion: &PropMotion, environment: &Environment, dt: f64) -> Self {
        let unmeasured =
            Self { submersion: Submersion::default(), parked: false, contact_load: None, solver_mass: None };
        Self { submersion: unmeasured.measure(prop, motion, environment, dt), ..unmeasured }
    }

    /// How the prop lies in the water at this instant. [`Self::submersion`] is a tick older, but costs nothing.
    pub(in crate::sim) fn measure(
        &self,
        prop: &Prop,
        motion: &PropMotion,
        environment: &Environment,
        dt: f64,
    ) -> Submersion {
        let query = BatchQuery::new(&environment.water);
        let tick = Tick { gravity: environment.gravity, dt };
        Pass::default().run_without_fast_path(&query, tick, &[self.floater(prop, motion, None, false)])[0].submersion
    }

    #[inline(always)]
    pub(in crate::sim) fn floater<'a>(
        &self,
        prop: &'a Prop,
        motion: &PropMotion,
        external_force: Option<&'a ExternalForce>,
        touching: bool,
    ) -> Floater<'a> {
        Floater {
            hull: &prop.hull,
            pose: motion.pose,
            velocity: motion.velocity,
            spin: motion.spin,
            external_force,
            touching,
            displaced: self.submersion.displaced,
            guess: self.submersion.guess,
        }
    }
}

//! Rapier, which moves props and keeps them apart. Gravity is the water pass's to apply.

use glam::DVec3;
use rapier3d_f64::prelude::{
    ColliderBuilder, ColliderHandle, MassProperties, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::Sim;
use super::floating::place_of;
use super::props::RecentHulls;
use crate::geometry::{Pose, SharedShape};

/// A prop must be slower than about this, in m/s, to fall asleep. Rapier's default would stop a drift that can be seen.
const SLEEPING_SPEED: f64 = 0.002;

#[derive(Default)]
pub struct Physics {
    pub world: PhysicsWorld,
    pub hulls: RecentHulls,
    /// One more than the highest place that a body has had.
    places: usize,
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = &self.world;
        // The pipelines hold only scratch space, and there are no joints or soft bodies.
        let world = PhysicsWorld {
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            ..PhysicsWorld::default()
        };
        Self { world, hulls: self.hulls.clone(), places: self.places }
    }
}

impl Physics {
    pub fn insert_fixed(&mut self, pose: Pose, shape: SharedShape) -> ColliderHandle {
        self.world.colliders.insert(ColliderBuilder::new(shape).position(pose))
    }

    pub fn remove_fixed(&mut self, handle: ColliderHandle) {
        self.world.remove_collider(handle);
    }

    pub fn insert_prop(&mut self, body: RigidBodyBuilder, mass: MassProperties, shape: SharedShape) -> RigidBodyHandle {
        // Rapier's gyroscopic term gains energy, so the water pass has its own.
        let body = body.additional_mass_properties(mass).gyroscopic_forces_enabled(false);
        let (handle, _) = self.world.insert(body, ColliderBuilder::new(shape).density(0.0));
        let body = &mut self.world.bodies[handle];
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
        body.activation_mut().normalized_linear_threshold = SLEEPING_SPEED;
        self.places = self.places.max(place_of(handle) + 1);
        handle
    }

    /// For each body's place, whether it was in contact with anything in the last step.
    pub fn touching(&self) -> Vec<bool> {
        let mut touching = vec![false; self.places];
        for pair in self.world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            for collider in [pair.collider1, pair.collider2] {
                if let Some(body) = self.world.colliders.get(collider).and_then(|collider| collider.parent()) {
                    touching[place_of(body)] = true;
                }
            }
        }
        touching
    }
}

impl Sim {
    pub(super) fn step_physics(&mut self) {
        let dt = self.dt();
        let world = &mut self.physics.world;
        world.gravity = DVec3::ZERO;
        world.integration_parameters.dt = dt;
        // Sweeps are only against fixed colliders, and cost a fifth of the step even where there are none.
        world.integration_parameters.max_ccd_substeps = usize::from(world.colliders.len() > world.bodies.len());
        world.step();
    }
}

//! Rapier, which moves props and keeps them apart.

use rapier3d_f64::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld};

use super::Sim;
use crate::geometry::{Pose, SharedShape};

#[derive(Default)]
pub struct Physics(pub PhysicsWorld);

impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = &self.0;
        // The pipelines hold only scratch space, and there are no joints or soft bodies.
        Self(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            ..PhysicsWorld::default()
        })
    }
}

impl Physics {
    pub fn insert_fixed(&mut self, pose: Pose, shape: SharedShape) -> ColliderHandle {
        self.0.colliders.insert(ColliderBuilder::new(shape).position(pose))
    }

    pub fn remove_fixed(&mut self, handle: ColliderHandle) {
        self.0.remove_collider(handle);
    }
}

impl Sim {
    pub(super) fn step_physics(&mut self) {
        let dt = self.dt();
        let world = &mut self.physics.0;
        world.gravity = glam::DVec3::NEG_Y * self.scene.world.gravity;
        world.integration_parameters.dt = dt;
        world.step();
    }
}

//! The Rapier world, which solves contacts between props. A rigid body is enabled only while something is near its
//! prop. Rapier has no gravity here, because the buoyancy system applies it together with buoyancy.

use std::sync::mpsc::channel;

use glam::DVec3;
use rapier3d_f64::prelude::{
    ActiveEvents, ActiveHooks, ChannelEventCollector, ColliderBuilder, MassProperties, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle,
};

use super::BroadPhase;
use super::broad_phase::body_index;
use super::contact_counts::ContactCounts;
use super::hulls::RecentHulls;
use super::seams::SeamFilter;
use crate::geometry::{Ground, Pose, SharedShape, cylinders_in};
use crate::sim::components::StaticCollider;

/// How much work a step gives to contacts.
#[derive(Clone, Copy)]
pub struct SolverEffort {
    pub substeps: usize,
    /// Shapes nearer than this, in metres, are solved as contacts before they touch.
    pub margin: f64,
    /// A contact's points are found again once its shapes have slid this far past each other, in metres.
    pub reuse_distance: f64,
}

#[derive(Default)]
pub struct Physics {
    pub world: PhysicsWorld,
    pub hulls: RecentHulls,
    pub broad_phase: BroadPhase,
    contact_counts: ContactCounts,
    /// One more than the highest index that a body has had.
    body_slots: usize,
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
        Self {
            world,
            hulls: self.hulls.clone(),
            broad_phase: self.broad_phase.clone(),
            contact_counts: self.contact_counts.clone(),
            body_slots: self.body_slots,
        }
    }
}

impl Physics {
    pub fn insert_static(&mut self, pose: Pose, shape: SharedShape) -> StaticCollider {
        let hooks =
            if shape.as_heightfield().is_some() { ActiveHooks::empty() } else { ActiveHooks::MODIFY_SOLVER_CONTACTS };
        let handle =
            self.world.colliders.insert(ColliderBuilder::new(shape.clone()).position(pose).active_hooks(hooks));
        self.broad_phase.intrusions.push(shape.compute_aabb(&pose));
        StaticCollider { pose, shape, handle }
    }

    pub fn remove_static(&mut self, fixed: Option<StaticCollider>) {
        if let Some(fixed) = fixed {
            self.world.remove_collider(fixed.handle);
        }
    }

    pub fn insert_prop(&mut self, pose: Pose, mass: MassProperties, shape: SharedShape) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().pose(pose).enabled(false);
        // Rapier's gyroscopic term gains energy, so the buoyancy system has its own.
        let body = body.additional_mass_properties(mass).gyroscopic_forces_enabled(false);
        let body = body.soft_ccd_prediction(ccd_prediction(&shape));
        let collider = ColliderBuilder::new(shape).density(0.0).active_events(ActiveEvents::COLLISION_EVENTS);
        let (handle, _) = self.world.insert(body, collider);
        let body = &mut self.world.bodies[handle];
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
        self.body_slots = self.body_slots.max(body_index(handle) + 1);
        handle
    }

    /// Adds a body that moves as it is told to, whatever it meets.
    pub fn insert_kinematic(&mut self, pose: Pose, shape: SharedShape) -> RigidBodyHandle {
        // Looking ahead lets it meet a prop at the right place, and not a tick's travel inside it.
        let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose).soft_ccd_prediction(f64::MAX);
        self.broad_phase.intrusions.push(shape.compute_aabb(&pose));
        // The hook also keeps Rapier from reusing contacts, whose stale arms make cargo creep off a turntable.
        let collider = ColliderBuilder::new(shape).density(0.0).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let (handle, _) = self.world.insert(body, collider);
        self.body_slots = self.body_slots.max(body_index(handle) + 1);
        handle
    }

    pub fn remove_prop(&mut self, handle: RigidBodyHandle) {
        self.broad_phase.remove(handle);
        self.world.remove_body(handle);
    }

    /// Changes a prop where it is, so that it keeps its contacts.
    pub fn refit_prop(&mut self, handle: RigidBodyHandle, mass: MassProperties, shape: Option<SharedShape>) {
        let body = &mut self.world.bodies[handle];
        if let Some(shape) = shape {
            body.set_soft_ccd_prediction(ccd_prediction(&shape));
            self.world.colliders[body.colliders()[0]].set_shape(shape);
        }
        body.reset_forces(false);
        body.reset_torques(false);
        body.set_additional_mass_properties(mass, true);
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
    }

    /// For each body's index, whether it was in contact with anything in the last step.
    pub fn touching(&self) -> Vec<bool> {
        let mut touching = vec![false; self.body_slots];
        for collider in self.contact_counts.touching() {
            if let Some(body) = self.world.colliders.get(collider).and_then(|collider| collider.parent()) {
                touching[body_index(body)] = true;
            }
        }
        touching
    }

    pub fn step(&mut self, ground: &Ground, dt: f64, effort: SolverEffort) {
        let world = &mut self.world;
        world.gravity = DVec3::ZERO;
        world.integration_parameters.dt = dt;
        world.integration_parameters.num_solver_iterations = effort.substeps;
        world.integration_parameters.normalized_prediction_distance = effort.margin;
        world.integration_parameters.normalized_contact_recycle_distance = effort.reuse_distance;
        // Sweeps are only against fixed colliders, and cost a fifth of the step even where there are none.
        world.integration_parameters.max_ccd_substeps = usize::from(world.colliders.len() > world.bodies.len());
        let (sender, events) = channel();
        world.step_with_events(&SeamFilter(ground), &ChannelEventCollector::new(sender, channel().0, channel().0));
        for event in events.try_iter() {
            self.contact_counts.note(event);
        }
    }
}

/// How far ahead a prop looks for contacts, as its speed needs. Rapier's sweeps miss cylinders.
fn ccd_prediction(shape: &SharedShape) -> f64 {
    if cylinders_in(shape).next().is_some() { f64::MAX } else { 0.0 }
}

//! Solves contacts between props (movable rigid bodies): copies those that have something near them into Rapier, steps
//! it, and copies their motion back.

use glam::DVec3;
use rapier3d_f64::prelude::{RigidBody, RigidBodyHandle};

use super::coasting::BroadPhaseResult;
use crate::buoyancy::ContactLoad;
use crate::geometry::mass_properties;
use crate::sim::components::{Floating, Prop, PropMotion};
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, Physics, SolverEffort};

/// A change in force of this share of its weight wakes a prop.
const WAKE_FORCE_SHARE: f64 = 1e-5;
/// A prop sleeps after half a second under twice this speed, in m/s. Rapier's default would stop a drift that can be seen.
const SLEEPING_SPEED: f64 = 0.002;
/// A dry prop has no drift to lose. At the finer speed, some box in a large stack would keep all of it awake.
const DRY_SLEEPING_SPEED: f64 = 0.012;
/// The contact solver's inertia is replaced once it is out by this share.
const STALE_INERTIA: f64 = 0.02;
/// Rapier's default effort, which a stack needs to stay firm.
const FULL_EFFORT: SolverEffort = SolverEffort { substeps: 4, margin: 0.02, reuse_distance: 0.05 };
/// This effort is enough for floating props: water bears their weight, so their contacts do not. With no
/// margin, pairs that have parted leave the solver sooner, which halves its work in a jam.
const LIGHT_EFFORT: SolverEffort = SolverEffort { substeps: 1, margin: 0.0, reuse_distance: 0.02 };
/// The lighter effort is used where this many floating props touch.
const CROWD_SIZE: usize = 500;

/// `stand_ins` are the temporary bodies of the characters that props are squeezing.
pub fn solve_contacts(
    mut props: Query<'_, (&Prop, &mut PropMotion, &mut Floating)>,
    neighbors: &BroadPhaseResult,
    stand_ins: &[RigidBodyHandle],
    physics: &mut Physics,
    environment: &Environment,
    dt: f64,
) {
    let mut props = props.view();
    let bodies = &mut physics.world.bodies;
    for &handle in &neighbors.newly_alone {
        bodies[handle].set_enabled(false);
    }
    let mut afloat_in_contact = 0;
    for &(_, entity) in &neighbors.with_neighbors {
        let (prop, _, floating) = props.get_mut(entity).expect("it is a prop");
        if floating.contact_load.is_some() && is_afloat(prop, floating) {
            afloat_in_contact += 1;
        }
        if afloat_in_contact == CROWD_SIZE {
            break;
        }
    }
    let is_crowd = stand_ins.is_empty() && afloat_in_contact == CROWD_SIZE;
    let effort = if is_crowd { LIGHT_EFFORT } else { FULL_EFFORT };
    for (handle, entity) in &neighbors.with_neighbors {
        let (prop, motion, floating) = props.get_mut(*entity).expect("it is a prop");
        let body = &mut bodies[*handle];
        body.set_enabled(true);
        // Rapier gives these to all that the prop is touching, too.
        let extra_substeps = if is_afloat(prop, floating) { 0 } else { FULL_EFFORT.substeps - effort.substeps };
        body.set_additional_solver_iterations(extra_substeps);
        let sleeping_speed = if floating.submersion.volume > 0.0 { SLEEPING_SPEED } else { DRY_SLEEPING_SPEED };
        if body.activation().normalized_linear_threshold != sleeping_speed {
            body.activation_mut().normalized_linear_threshold = sleeping_speed;
        }
        if *body.position() != motion.pose {
            body.set_position(motion.pose, true);
        }
        match floating.contact_load.as_deref().copied() {
            Some(contact_load) => apply_water_load(body, prop, floating, contact_load, environment.gravity),
            None => clear_water_load(body, prop, floating),
        }
        body.set_linvel(motion.velocity, true);
        body.set_angvel(motion.spin, true);
    }
    physics.step(&environment.ground, dt, effort);
    for (handle, entity) in &neighbors.with_neighbors {
        let (_, motion, _) = props.get_mut(*entity).expect("it is a prop");
        let body = &physics.world.bodies[*handle];
        motion.pose = *body.position();
        motion.velocity = body.linvel();
        motion.spin = body.angvel();
    }
}

/// Whether the prop is in water that can bear its weight.
fn is_afloat(prop: &Prop, floating: &Floating) -> bool {
    let wet = &floating.submersion;
    wet.displaced * prop.hull.volume > prop.hull.mass() * wet.volume
}

/// Takes back what [`apply_water_load`] left on the body.
fn clear_water_load(body: &mut RigidBody, prop: &Prop, floating: &mut Floating) {
    if floating.solver_mass.take().is_some() {
        body.reset_forces(false);
        body.reset_torques(false);
        body.set_additional_mass_properties(prop.mass_properties(), false);
    }
}

/// Gives a rigid body the water's force and added mass. Changes too small to matter do not wake it.
fn apply_water_load(
    body: &mut RigidBody,
    prop: &Prop,
    floating: &mut Floating,
    contact_load: ContactLoad,
    gravity: f64,
) {
    let ContactLoad { force, mass, own_inertia: inertia } = contact_load;
    let hull = &prop.hull;
    let tolerance = WAKE_FORCE_SHARE * gravity * hull.mass().max(floating.submersion.displaced);
    let wakes = force.linear.distance(body.user_force()) > tolerance
        || force.angular.distance(body.user_torque()) > tolerance * libm::cbrt(hull.volume);
    if body.is_sleeping() && !wakes {
        return;
    }
    if wakes {
        body.wake_up(true);
    }
    body.reset_forces(false);
    body.reset_torques(false);
    body.add_force(force.linear, false);
    body.add_torque(force.angular, false);

    let last_given = floating.solver_mass.get_or_insert_with(|| Box::new((hull.mass(), hull.inertia())));
    let tolerance = STALE_INERTIA * DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z).min_element();
    if (last_given.0 - mass).abs() > STALE_INERTIA * mass || !last_given.1.abs_diff_eq(inertia, tolerance) {
        **last_given = (mass, inertia);
        let properties = mass_properties(hull.center_of_mass, mass, inertia);
        body.set_additional_mass_properties(properties, false);
    }
}

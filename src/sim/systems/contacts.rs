//! Handing the props that have company to Rapier for a step.

use glam::DVec3;
use rapier3d_f64::prelude::{RigidBody, RigidBodyHandle};

use super::coasting::Sorted;
use crate::buoyancy::Pressure;
use crate::geometry::mass_properties;
use crate::sim::components::{Floating, Motion, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::{Effort, Environment, Physics};

/// A change in force of this share of its weight wakes a prop.
const WAKING: f64 = 1e-5;
/// A prop sleeps after half a second under twice this speed, in m/s. Rapier's default would stop a drift that can be seen.
const SLEEPING_SPEED: f64 = 0.002;
/// A dry prop has no drift to lose. At the finer speed, some box in a large stack would keep all of it awake.
const DRY_SLEEPING_SPEED: f64 = 0.012;
/// The contact solver's inertia is replaced once it is out by this share.
const STALE_INERTIA: f64 = 0.02;
/// Rapier's own numbers, which a stack needs to stay firm.
const FULL: Effort = Effort { substeps: 4, margin: 0.02 };
/// Enough for floating props: water bears their weight, so their contacts do not.
const LIGHT: Effort = Effort { substeps: 1, margin: 0.005 };
/// The lighter effort is used where this many floating props touch.
const CROWD: usize = 500;

pub fn solve_contacts(
    mut props: Query<'_, (&Prop, &mut Motion, &mut Floating)>,
    sorted: &Sorted,
    stand_in: Option<RigidBodyHandle>,
    physics: &mut Physics,
    environment: &Environment,
    dt: f64,
) {
    let (mut props, bodies) = (props.view(), &mut physics.world.bodies);
    sorted.newly_alone.iter().for_each(|handle| bodies[*handle].set_enabled(false));
    let is_afloat_in_contact = |entity| {
        let (prop, _, floating) = props.get_mut(entity).expect("it is a prop");
        floating.pressure.is_some() && is_afloat(prop, floating)
    };
    let entities = sorted.in_company.iter().map(|(_, entity)| *entity);
    let is_crowd = stand_in.is_none() && entities.map(is_afloat_in_contact).filter(|it| *it).nth(CROWD - 1).is_some();
    let effort = if is_crowd { LIGHT } else { FULL };
    for (handle, entity) in &sorted.in_company {
        let ((prop, motion, floating), body) = (props.get_mut(*entity).expect("it is a prop"), &mut bodies[*handle]);
        body.set_enabled(true);
        // Rapier gives these to all that the prop is touching, too.
        let extra_substeps = if is_afloat(prop, floating) { 0 } else { FULL.substeps - effort.substeps };
        body.set_additional_solver_iterations(extra_substeps);
        let sleeping_speed = if floating.submersion.volume > 0.0 { SLEEPING_SPEED } else { DRY_SLEEPING_SPEED };
        if body.activation().normalized_linear_threshold != sleeping_speed {
            body.activation_mut().normalized_linear_threshold = sleeping_speed;
        }
        if *body.position() != motion.pose {
            body.set_position(motion.pose, true);
        }
        match floating.pressure.as_deref().copied() {
            Some(pressure) => press(body, prop, floating, pressure, environment.gravity),
            None => release(body, prop, floating),
        }
        body.set_linvel(motion.velocity, true);
        body.set_angvel(motion.spin, true);
    }
    physics.step(&environment.ground, dt, effort);
    for (handle, entity) in &sorted.in_company {
        let ((_, motion, _), body) = (props.get_mut(*entity).expect("it is a prop"), &physics.world.bodies[*handle]);
        (motion.pose, motion.velocity, motion.spin) = (*body.position(), body.linvel(), body.angvel());
    }
}

/// Wet, and not one that is sinking or has sunk.
fn is_afloat(prop: &Prop, floating: &Floating) -> bool {
    let wet = &floating.submersion;
    wet.displaced * prop.hull.volume > prop.hull.mass() * wet.volume
}

/// Takes back what [`press`] left on the body.
fn release(body: &mut RigidBody, prop: &Prop, floating: &mut Floating) {
    if floating.pressed.take().is_some() {
        body.reset_forces(false);
        body.reset_torques(false);
        body.set_additional_mass_properties(prop.mass_properties(), false);
    }
}

fn press(body: &mut RigidBody, prop: &Prop, floating: &mut Floating, pressure: Pressure, gravity: f64) {
    let (Pressure { force, mass, own_inertia: inertia }, hull) = (pressure, &prop.hull);
    let least = WAKING * gravity * hull.mass().max(floating.submersion.displaced);
    let wakes = force.linear.distance(body.user_force()) > least
        || force.angular.distance(body.user_torque()) > least * libm::cbrt(hull.volume);
    if body.is_sleeping() && !wakes {
        return;
    } else if wakes {
        body.wake_up(true);
    }
    body.reset_forces(false);
    body.reset_torques(false);
    body.add_force(force.linear, false);
    body.add_torque(force.angular, false);

    let known = floating.pressed.get_or_insert_with(|| Box::new((hull.mass(), hull.inertia())));
    let least = STALE_INERTIA * DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z).min_element();
    if (known.0 - mass).abs() > STALE_INERTIA * mass || !known.1.abs_diff_eq(inertia, least) {
        **known = (mass, inertia);
        let properties = mass_properties(hull.center_of_mass, mass, inertia);
        body.set_additional_mass_properties(properties, false);
    }
}

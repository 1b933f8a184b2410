//! Limits a floating prop's new velocity, so that a fast or very light one cannot gain energy where it meets the
//! surface within one tick.
//!
//! The force model sees only how the prop meets the surface as a tick starts. A foam board that is dry then and
//! deep under by the end would come back out faster than it went in.

use glam::{DQuat, DVec3};

use super::precision::double::forces::{ForceInputs, SpatialVector};
use super::precision::double::prism::Plane;
use super::{Hull, Tick};
use crate::geometry::bisect;

const BISECTIONS: usize = 24;

/// Slows the `proposed` rise and turn, relative to the surface, until the prop has enough energy for where they take
/// it.
pub fn limit_energy(
    hull: &Hull,
    inputs: &ForceInputs,
    steady: SpatialVector,
    tick: Tick,
    proposed: SpatialVector,
) -> SpatialVector {
    let wet = &inputs.wet;
    let constants = &hull.constants;
    let dt = tick.dt;
    let hull_from_world = inputs.world_from_hull.transpose();
    let surface = wet.surface_motion;
    let relative = |linear: DVec3, angular: DVec3| {
        SpatialVector { linear: linear - surface.linear, angular: angular - surface.angular }.rotated(&hull_from_world)
    };
    let kinetic = |SpatialVector { linear, angular }: SpatialVector, added: f64| {
        let at = |point: DVec3| linear + angular.cross(point);
        let own = constants.mass * linear.length_squared() + angular.dot(constants.inertia * angular);
        let water = at(wet.center).length_squared() + angular.dot(constants.gyration * angular);
        (own + added * water + inputs.rider * at(inputs.rider_at).dot(hull_from_world.y_axis).powi(2)) / 2.0
    };

    let out_of_reach = 2.0 * (hull.centroid.length() + hull.radius);
    let has_surface = wet.surface.distance.is_finite();
    let plane =
        Plane { normal: wet.surface.normal, distance: if has_surface { wet.surface.distance } else { out_of_reach } };
    let cut = hull.cut(&plane);
    // Where only a part of the footprint is in this water, only that part of the lift grows.
    let share =
        if cut.volume > 0.0 && wet.volume > 0.0 { (wet.displaced / cut.volume).min(wet.density) } else { wet.density };
    let weight = share * tick.gravity;
    let added = constants.added_mass * wet.displaced;
    let rounding = 1e-13 * weight * hull.volume * (out_of_reach + plane.distance.abs());
    let budget = kinetic(relative(inputs.velocity, inputs.spin), added - inputs.gained_mass(constants)) + rounding;
    let has_energy_for = |motion: SpatialVector| {
        let turn = motion.angular * -dt;
        let sunk = if has_surface { plane.normal.dot(motion.linear) * -dt } else { 0.0 };
        let next = Plane { normal: DQuat::from_scaled_axis(turn) * plane.normal, distance: plane.distance + sunk };
        // The work against the lift that the steady force does not already count.
        let expected = cut.depth_integral(&plane) + cut.volume * sunk - cut.moment.dot(turn.cross(plane.normal));
        let extra_work = weight * (hull.cut(&next).depth_integral(&next) - expected);
        let work = (steady.linear.dot(motion.linear) + steady.angular.dot(motion.angular)) * dt;
        kinetic(motion, added) + extra_work <= budget + work
    };

    let wanted = relative(proposed.linear, proposed.angular);
    if has_energy_for(wanted) {
        return proposed;
    }
    let rise = wanted.linear.project_onto_normalized(plane.normal);
    let keeps_glide = has_energy_for(SpatialVector { linear: wanted.linear - rise, angular: DVec3::ZERO });
    let slowed = |share: f64| SpatialVector {
        linear: if keeps_glide { wanted.linear - rise * (1.0 - share) } else { wanted.linear * share },
        angular: wanted.angular * share,
    };
    let (share, _) = bisect(0.0, 1.0, BISECTIONS, |share| has_energy_for(slowed(share)));
    let motion = slowed(share).rotated(&inputs.world_from_hull);
    SpatialVector { linear: motion.linear + surface.linear, angular: motion.angular + surface.angular }
}

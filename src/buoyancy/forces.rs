//! The force model, as one linear system over a prop's six velocities for each tick:
//!
//! `(inertia + added mass + dt · resistance + β dt² · stiffness) Δv = dt · (force − resistance v − γ dt · stiffness v)`
//!
//! It is all straight-line arithmetic, so that a loop over props runs in SIMD lanes.

use glam::{DMat3, DVec3};

use super::Tick;
use super::hull::Build;
use super::immersion::Immersion;
use super::symmetric::{Symmetric, at_least};

/// The share of critical damping that surface waves give at `damping = 1`.
const DAMPING_RATIO: f64 = 0.15;
const TINY: f64 = 1e-100;

/// One prop's tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub build: Build,
    pub wet: Immersion,
    pub world_from_hull: DMat3,
    /// In the world's axes.
    pub velocity: DVec3,
    pub spin: DVec3,
    /// In the hull's axes: what acts on it besides gravity and water, and a mass that rides on it at a point.
    pub force: DVec3,
    pub torque: DVec3,
    pub rider: f64,
    pub rider_at: DVec3,
    /// The added mass that has joined it since the last tick, and takes a share of its momentum.
    pub joining: f64,
    /// The β and γ of the system.
    pub stiffening: f64,
    pub foresight: f64,
}

/// A prop's velocities, or a change in them, or a force and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screw {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Screw {
    #[inline(always)]
    pub fn turned(self, by: &DMat3) -> Self {
        Self { linear: *by * self.linear, angular: *by * self.angular }
    }
}

/// In the hull's axes.
pub struct System {
    pub linear: Symmetric,
    /// Its columns are the linear rows' entries for each angular unknown.
    coupling: [DVec3; 3],
    pub angular: Symmetric,
    pub impulse: Screw,
    /// What acts whatever the velocity.
    pub steady: Screw,
    /// Drag and surface damping.
    pub resistance: DVec3,
}

impl Terms {
    /// How the surface itself moves, in the world's axes.
    #[inline(always)]
    pub fn surface_motion(&self) -> Screw {
        let motion = &self.wet.motion;
        Screw { linear: motion.velocity.with_y(motion.rise), angular: DVec3::new(-motion.tilt.y, 0.0, motion.tilt.x) }
    }

    #[inline(always)]
    pub fn system(&self, Tick { gravity, dt }: Tick) -> System {
        let (build, wet, plane) = (&self.build, &self.wet, &self.wet.waterplane);
        let hull_from_world = self.world_from_hull.transpose();
        let (up, arm, normal) = (hull_from_world.y_axis, wet.center, wet.normal);
        let spin = hull_from_world * self.spin;
        let added = build.added_mass * wet.displaced;
        let moving = build.mass + added + self.rider;

        let acceleration = hull_from_world * wet.motion.acceleration;
        let lift = up * (wet.displaced * gravity) + acceleration * (wet.displaced + added);
        let righting = build.righting_arm * gravity * -at_least(-build.mass, -wet.displaced);
        // The nudge picks a way up for a prop that is exactly upside down.
        let axis = DVec3::new(up.z + 1e-15, 0.0, -up.x);
        let askew = axis * (at_least(2.0 - 2.0 * up.y, 0.0) / at_least(axis.length_squared(), TINY)).sqrt();
        let riding = self.rider_at.cross(up);
        let steady = Screw {
            linear: lift - up * ((build.mass + self.rider) * gravity) + wet.stream_force + self.force,
            angular: arm.cross(lift) + askew * righting - riding * (self.rider * gravity)
                + wet.stream_torque
                + self.torque,
        };

        // Quadratic drag is made linear at the speed that the tick would end with, which never overshoots.
        let slip = hull_from_world * (self.velocity - wet.motion.velocity) + spin.cross(arm);
        let per_mass = dt / moving;
        let unchecked = slip + steady.linear * per_mass;
        let full_drag = wet.displaced * build.drag.swept(unchecked);
        let drag = 2.0 * full_drag / (1.0 + (1.0 + 4.0 * full_drag * per_mass).sqrt());
        let turning = build.turning_drag * spin.abs() * (wet.displaced * dt);

        // The waterplane resists rising and tilting relative to the surface, as a damper and as a spring.
        let damper = 2.0 * DAMPING_RATIO * build.damping * (moving * gravity / at_least(plane.area, TINY)).sqrt();
        let spring = gravity * dt * dt;
        let surface = self.surface_motion();
        let rising = normal.dot(hull_from_world * (self.velocity - surface.linear));
        let tilting = spin - hull_from_world * surface.angular;
        let (lever, rocking) = (plane.moment.cross(normal), plane.spread.crossed(normal));
        let heaving = plane.area * rising + lever.dot(tilting);
        let (plane_now, plane_next) = (damper * dt + self.foresight * spring, damper * dt + self.stiffening * spring);
        // Lift that acts above the centre of mass is a spring too.
        let pendulum = at_least(wet.displaced * arm.dot(up), 0.0) * spring;
        let about_level = Symmetric::point_inertia(up);
        let righting = righting * dt * dt;

        let held_back = slip * (drag * dt + self.joining);
        let impulse = Screw {
            linear: steady.linear * dt - held_back - normal * (heaving * plane_now),
            angular: steady.angular * dt
                - arm.cross(held_back)
                - (turning + build.gyration * self.joining) * spin
                - (lever * rising + rocking * tilting) * plane_now
                - about_level * spin * (righting + self.foresight * pendulum),
        };
        let at_center = added + drag * dt;
        let column = |axis: DVec3, lever: f64, riding: f64| {
            axis * at_center + normal * (lever * plane_next) + up * (riding * self.rider)
        };
        System {
            linear: Symmetric::diagonal(DVec3::splat(build.mass + at_center))
                + Symmetric::outer(normal, normal * (plane.area * plane_next))
                + Symmetric::outer(up, up * self.rider),
            coupling: [
                column(DVec3::new(0.0, -arm.z, arm.y), lever.x, riding.x),
                column(DVec3::new(arm.z, 0.0, -arm.x), lever.y, riding.y),
                column(DVec3::new(-arm.y, arm.x, 0.0), lever.z, riding.z),
            ],
            angular: build.inertia
                + Symmetric::diagonal(build.gyration * added + turning)
                + Symmetric::point_inertia(arm) * at_center
                + rocking * plane_next
                + about_level * (righting + self.stiffening * pendulum)
                + Symmetric::outer(riding, riding * self.rider),
            impulse,
            steady,
            resistance: -slip * drag - normal * (heaving * damper),
        }
    }
}

impl System {
    /// The change in velocity, by eliminating its linear half.
    #[inline(always)]
    pub fn solve(&self, build: &Build) -> Screw {
        let linear = self.linear.factored(0.5 * build.mass);
        let [x, y, z] = self.coupling;
        let (for_x, for_y, for_z) = (linear.solve(x), linear.solve(y), linear.solve(z));
        let alone = linear.solve(self.impulse.linear);
        let eliminated = Symmetric {
            diagonal: DVec3::new(x.dot(for_x), y.dot(for_y), z.dot(for_z)),
            off: DVec3::new(y.dot(for_z), z.dot(for_x), x.dot(for_y)),
        };
        let rest = self.impulse.angular - DVec3::new(x.dot(alone), y.dot(alone), z.dot(alone));
        let angular = (self.angular - eliminated).factored(build.least_inertia).solve(rest);
        Screw { linear: alone - for_x * angular.x - for_y * angular.y - for_z * angular.z, angular }
    }
}

/// In the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solution {
    pub change: Screw,
    pub resistance: DVec3,
}

/// Solves each prop's system, with the widest vectors that the processor has.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
pub fn solve_all(terms: &[Terms], tick: Tick, solutions: &mut [Solution]) {
    for (terms, solution) in terms.iter().zip(solutions) {
        *solution = solve(terms, tick);
    }
}

#[inline(always)]
pub fn solve(terms: &Terms, tick: Tick) -> Solution {
    let system = terms.system(tick);
    Solution {
        change: system.solve(&terms.build).turned(&terms.world_from_hull),
        resistance: terms.world_from_hull * system.resistance,
    }
}

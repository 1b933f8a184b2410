//! The buoyancy and drag forces on one floating prop. This file is compiled for both `f32` and `f64`, as `Real`. Each
//! tick solves one linear system for the change in the prop's linear and angular velocity:
//!
//! `(inertia + added mass + dt · resistance + β dt² · stiffness) Δv = dt · (force − resistance v − γ dt · stiffness v)`
//!
//! It is all straight-line arithmetic, so that a loop over props runs in SIMD lanes.

use bytemuck::{Pod, Zeroable};

use super::prism::{Plane, Waterplane};
use super::symmetric::Symmetric;
use super::{Matrix, Real, TINY, Vector};
use crate::water::{at_least, at_most};

/// The share of critical damping that surface waves give at `damping = 1`.
const DAMPING_RATIO: Real = 0.15;
/// A prop whose `(ω dt)²` for bobbing is above this is stiff, and is stepped implicitly to stay stable.
const STIFFNESS_LIMIT: Real = 0.25;
/// The contact solver takes a force in four substeps, which moves a prop 3/8 less than if it had all come at once.
const SUBSTEP_LAG: Real = 0.375;

/// The gravity and the time step of one simulation tick.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub gravity: Real,
    pub dt: Real,
}

/// Drag coefficient times area: `flat` for flow along each axis, `side` for flow perpendicular to Y, `round` for any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct DragArea {
    pub flat: Vector,
    pub side: Real,
    pub round: Real,
}

impl DragArea {
    /// The drag area for flow along `velocity`, times its speed.
    #[inline(always)]
    pub fn area_times_speed(&self, velocity: Vector) -> Real {
        let level_squared = velocity.x * velocity.x + velocity.z * velocity.z;
        self.flat.dot(velocity.abs()) + self.side * level_squared.sqrt() + self.round * velocity.length_squared().sqrt()
    }
}

/// The constants that the force model needs for one hull. Vectors are in the hull's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct HullConstants {
    pub mass: Real,
    /// The inertia tensor about the centre of mass.
    pub inertia: Symmetric,
    /// A lower bound on the moment of inertia about any axis.
    pub min_inertia: Real,
    /// The squared radii of gyration of the hull's volume, which the added mass shares.
    pub gyration: Vector,
    /// The drag areas for each cubic metre of the prop, so that the displaced mass scales them to the wet part.
    pub drag: DragArea,
    /// The drag against spinning about each axis, scaled as `drag` is.
    pub turning_drag: Vector,
    /// The added mass, as a share of the displaced mass.
    pub added_mass: Real,
    pub damping: Real,
    /// The lever arm of the extra torque that the prop's `upright` setting asks for.
    pub righting_arm: Real,
    /// The square of the fastest frequency that the hull can bob or rock at, divided by the fluid's weight for each
    /// cubic metre.
    pub stiffness: Real,
}

impl HullConstants {
    /// Whether the hull could bob too fast for an explicit step, in fluid of `density` kg/m³ and with this `added`
    /// mass.
    #[inline(always)]
    pub fn is_stiff(&self, density: Real, added: Real, Tick { gravity, dt }: Tick) -> bool {
        self.stiffness * self.mass * density * gravity * dt * dt > STIFFNESS_LIMIT * (self.mass + added)
    }
}

/// How a hull lies in the water, in the hull's own axes and about its centre of mass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Immersion {
    pub volume: Real,
    /// The mass of the displaced fluid.
    pub displaced: Real,
    /// The centre of buoyancy.
    pub center: Vector,
    /// The hull's cross-section at the surface. Its moments are weighted by the step in density there, in kg/m³.
    pub waterplane: Waterplane,
    /// The force and the torque from the streams of fluid volumes.
    pub stream: SpatialVector,
    /// The fluid's motion in the world's axes: its mean over the displaced fluid, and how the surface itself moves and
    /// tilts.
    pub flow: Vector,
    pub acceleration: Vector,
    pub surface_motion: SpatialVector,
    /// The surface with the largest step in density. It is infinitely high if none is near.
    pub surface: Plane,
    /// The step in density at that surface, times the share of the hull that it lies under.
    pub contrast: Real,
    /// The density of the densest fluid that is near, in kg/m³.
    pub density: Real,
}

/// The inputs to the force model for one prop in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForceInputs {
    pub wet: Immersion,
    pub world_from_hull: Matrix,
    /// The velocity and the spin, in the world's axes.
    pub velocity: Vector,
    pub spin: Vector,
    /// The external force and torque, and the mass and position of a character who rides the prop, all in the hull's
    /// axes.
    pub force: Vector,
    pub torque: Vector,
    pub rider: Real,
    pub rider_at: Vector,
    /// The mass of fluid that the prop displaced a tick ago.
    pub was_displacing: Real,
}

/// A linear and an angular vector: a prop's velocities, a change in them, or a force and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SpatialVector {
    pub linear: Vector,
    pub angular: Vector,
}

impl SpatialVector {
    /// The motion of a surface that the water `flow`s along, from its rise and the change in its gradient.
    #[inline(always)]
    pub fn of_surface(flow: Vector, rise: Real, tilt_x: Real, tilt_z: Real) -> Self {
        Self { linear: flow.with_y(rise), angular: Vector::new(-tilt_z, 0.0, tilt_x) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }

    #[inline(always)]
    pub fn rotated(self, by: &Matrix) -> Self {
        Self { linear: *by * self.linear, angular: *by * self.angular }
    }
}

/// The symmetric 6×6 system for one prop's change in velocity, in the hull's axes.
pub struct LinearSystem {
    pub linear: Symmetric,
    /// The off-diagonal block. Its columns are the linear rows' entries for each angular unknown.
    coupling: [Vector; 3],
    pub angular: Symmetric,
    pub impulse: SpatialVector,
    /// The forces that do not depend on velocity.
    pub steady: SpatialVector,
    /// The force of drag and surface damping.
    pub resistance: Vector,
}

impl ForceInputs {
    /// The added mass that the prop has gained since the last tick, which takes a share of its momentum.
    #[inline(always)]
    pub fn gained_mass(&self, constants: &HullConstants) -> Real {
        constants.added_mass * at_most(constants.damping, 1.0) * at_least(self.wet.displaced - self.was_displacing, 0.0)
    }

    /// Whether the prop moves too far in one tick for the linear system to predict its lift: at the `next` velocities,
    /// a point at `radius` sinks or rises by over half of the hull's smallest half-extent in `spread`.
    #[inline(always)]
    pub fn is_abrupt(&self, next: &SpatialVector, radius: Real, spread: Vector, dt: Real) -> bool {
        let rise = (next.linear.y - self.wet.surface_motion.linear.y).abs() + next.angular.abs().element_sum() * radius;
        rise * dt > 0.5 * at_most(spread.x, at_most(spread.y, spread.z))
    }

    /// Builds the linear system. `touching` is for a prop whose result goes to the contact solver.
    #[inline(always)]
    pub fn linear_system(&self, constants: &HullConstants, touching: bool, tick: Tick) -> LinearSystem {
        let Tick { gravity, dt } = tick;
        let wet = &self.wet;
        let plane = &self.wet.waterplane;
        let hull_from_world = self.world_from_hull.transpose();
        let up = hull_from_world.y_axis;
        let arm = wet.center;
        let normal = wet.surface.normal;
        let spin = hull_from_world * self.spin;
        let added = constants.added_mass * wet.displaced;
        let moving = constants.mass + added + self.rider;
        let gained_mass = self.gained_mass(constants);
        // These are β and γ. Stepping explicitly loses no energy; stepping implicitly is stable however light the prop.
        let (stiffening, prediction) = match (constants.is_stiff(wet.density, added, tick), touching) {
            (false, false) => (0.0, 0.0),
            (true, false) => (1.0, 1.0),
            (false, true) => (SUBSTEP_LAG, SUBSTEP_LAG),
            // Twice as stiff makes up for the coupling that the contact solver leaves out.
            (true, true) => (2.0, 1.0),
        };

        let acceleration = hull_from_world * wet.acceleration;
        let lift = up * (wet.displaced * gravity) + acceleration * (wet.displaced + added);
        let righting = constants.righting_arm * gravity * at_most(constants.mass, wet.displaced);
        // The tiny offset gives a prop that is exactly upside down an axis to right itself about.
        let axis = Vector::new(up.z + 1e-9, 0.0, -up.x);
        let toward_upright = axis * (at_least(2.0 - 2.0 * up.y, 0.0) / at_least(axis.length_squared(), TINY)).sqrt();
        let riding = self.rider_at.cross(up);
        let steady = SpatialVector {
            linear: lift - up * ((constants.mass + self.rider) * gravity) + wet.stream.linear + self.force,
            angular: arm.cross(lift) + toward_upright * righting - riding * (self.rider * gravity)
                + wet.stream.angular
                + self.torque,
        };

        // Quadratic drag is made linear at the speed that the tick would end with, which never overshoots.
        let slip = hull_from_world * (self.velocity - wet.flow) + spin.cross(arm);
        let per_mass = dt / moving;
        let slip_without_drag = slip + steady.linear * per_mass;
        let full_drag = wet.displaced * constants.drag.area_times_speed(slip_without_drag);
        let drag = 2.0 * full_drag / (1.0 + (1.0 + 4.0 * full_drag * per_mass).sqrt());
        let turning = constants.turning_drag * spin.abs() * (wet.displaced * dt);

        // The waterplane resists rising and tilting relative to the surface, as a damper and as a spring.
        let damper = 2.0 * DAMPING_RATIO * constants.damping * (moving * gravity / at_least(plane.area, TINY)).sqrt();
        let spring = gravity * dt * dt;
        let surface = wet.surface_motion;
        let rising = normal.dot(hull_from_world * (self.velocity - surface.linear));
        let tilting = spin - hull_from_world * surface.angular;
        let lever = plane.moment.cross(normal);
        let rocking = plane.spread.crossed(normal);
        let heaving = plane.area * rising + lever.dot(tilting);
        let plane_now = damper * dt + prediction * spring;
        let plane_next = damper * dt + stiffening * spring;
        // Lift that acts above the centre of mass is a spring too.
        let pendulum = at_least(wet.displaced * arm.dot(up), 0.0) * spring;
        let about_level = Symmetric::point_inertia(up);
        let righting = righting * dt * dt;

        let drag_impulse = slip * (drag * dt + gained_mass);
        let impulse = SpatialVector {
            linear: steady.linear * dt - drag_impulse - normal * (heaving * plane_now),
            angular: steady.angular * dt
                - arm.cross(drag_impulse)
                - (turning + constants.gyration * gained_mass) * spin
                - (lever * rising + rocking * tilting) * plane_now
                - about_level * spin * (righting + prediction * pendulum),
        };
        let at_center = added + drag * dt;
        let column = |axis: Vector, lever: Real, riding: Real| {
            axis * at_center + normal * (lever * plane_next) + up * (riding * self.rider)
        };
        LinearSystem {
            linear: Symmetric::diagonal(Vector::splat(constants.mass + at_center))
                + Symmetric::outer(normal, normal * (plane.area * plane_next))
                + Symmetric::outer(up, up * self.rider),
            coupling: [
                column(Vector::new(0.0, -arm.z, arm.y), lever.x, riding.x),
                column(Vector::new(arm.z, 0.0, -arm.x), lever.y, riding.y),
                column(Vector::new(-arm.y, arm.x, 0.0), lever.z, riding.z),
            ],
            angular: constants.inertia
                + Symmetric::diagonal(constants.gyration * added + turning)
                + Symmetric::point_inertia(arm) * at_center
                + rocking * plane_next
                + about_level * (righting + stiffening * pendulum)
                + Symmetric::outer(riding, riding * self.rider),
            impulse,
            steady,
            resistance: -slip * drag - normal * (heaving * damper),
        }
    }
}

impl LinearSystem {
    /// Solves for the change in velocity, by eliminating the linear half first.
    #[inline(always)]
    pub fn solve(&self, constants: &HullConstants) -> SpatialVector {
        let linear = self.linear.factored(0.5 * constants.mass);
        let [x, y, z] = self.coupling;
        let for_x = linear.solve(x);
        let for_y = linear.solve(y);
        let for_z = linear.solve(z);
        let linear_only = linear.solve(self.impulse.linear);
        let eliminated = Symmetric {
            diagonal: Vector::new(x.dot(for_x), y.dot(for_y), z.dot(for_z)),
            off: Vector::new(y.dot(for_z), z.dot(for_x), x.dot(for_y)),
        };
        let reduced_impulse =
            self.impulse.angular - Vector::new(x.dot(linear_only), y.dot(linear_only), z.dot(linear_only));
        let angular = (self.angular - eliminated).factored(constants.min_inertia).solve(reduced_impulse);
        SpatialVector { linear: linear_only - for_x * angular.x - for_y * angular.y - for_z * angular.z, angular }
    }
}

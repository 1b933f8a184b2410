//! `Floater` and `Outcome`: the input and the output of buoyancy for one prop in one tick. This file also holds the
//! general, double-precision step from how the prop lies in the water to its new velocity.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::energy::limit_energy;
use super::precision::double::forces::{ForceInputs, Immersion};
use super::{Hull, SpatialVector, Tick};
use crate::geometry::{Pose, horizontal};
use crate::water::{Extent, Layer, WaveGuess};

/// What acts on a prop besides gravity, water and contacts, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExternalForce {
    pub force: DVec3,
    /// The torque about the centre of mass.
    pub torque: DVec3,
    /// The mass of a character who stands on the prop. It adds its inertia as well as its weight.
    pub rider: f64,
    /// Where the rider stands, relative to the centre of mass.
    pub rider_at: DVec3,
}

/// A prop at the start of a tick.
#[derive(Clone, Copy)]
pub struct Floater<'a> {
    pub hull: &'a Hull,
    pub pose: Pose,
    /// The velocity of the centre of mass.
    pub velocity: DVec3,
    pub spin: DVec3,
    pub external_force: Option<&'a ExternalForce>,
    /// Whether the prop is touching a solid or another prop.
    pub touching: bool,
    /// The prop's [`Submersion::displaced`] from the last tick.
    pub displaced: f64,
    /// The prop's [`Submersion::guess`] from the last tick, which speeds up the search through the waves.
    pub guess: WaveGuess,
}

/// How a prop lies in the water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Submersion {
    /// The volume under the surface, in m³.
    pub volume: f64,
    /// The mass of the displaced fluid. Times gravity, that is the lift.
    pub displaced: f64,
    /// The centre of buoyancy, from the centre of mass, in the world's axes.
    pub center: DVec3,
    /// The force of drag and surface damping, in newtons.
    pub drag: DVec3,
    /// This tick's solution of the waves under the prop, which the next tick's search starts from.
    pub guess: WaveGuess,
}

/// The force, gravity included, and the effective inertia of a prop that is touching something. Contacts must be solved
/// with the force, or a loaded raft would float at the wrong height, and with the inertia, or a light one would be
/// unstable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactLoad {
    /// The force and the torque, in the world's axes.
    pub force: SpatialVector,
    pub mass: f64,
    pub own_inertia: DMat3,
}

/// How the result is applied to the prop.
#[derive(Clone, Debug, PartialEq)]
pub enum Drive {
    /// The velocities for this tick of a prop that touches nothing, in the world's axes.
    Velocity(SpatialVector),
    ContactLoad(ContactLoad),
}

/// Which bodies or volumes of water the prop is in or close to, for detecting when it enters and leaves them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NearbyWater<'a> {
    /// No water is near.
    None,
    /// Only the body or volume with this id is near.
    One(&'a Arc<str>),
    Several,
}

/// The result of buoyancy for one prop in one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome<'a> {
    pub submersion: Submersion,
    pub around: NearbyWater<'a>,
    pub drive: Drive,
}

impl Floater<'_> {
    /// The centroid of the hull's volume, in world space.
    #[inline(always)]
    pub(super) fn centroid(&self) -> DVec3 {
        let own = self.hull.center_of_mass + self.hull.centroid;
        if own == DVec3::ZERO { self.pose.translation } else { self.pose * own }
    }

    /// The spin after a midpoint step of Euler's equations, scaled back to the energy that it began with.
    #[inline(always)]
    pub(super) fn precessed_spin(&self, dt: f64) -> DVec3 {
        if self.touching {
            return self.spin;
        }
        let Some(inverse) = self.hull.inverse_inertia else { return self.spin };
        let inertia = self.hull.constants.inertia;
        let spin = self.pose.rotation.inverse() * self.spin;
        let change = |spin: DVec3| inverse * (inertia * spin).cross(spin) * dt;
        let next = spin + change(spin + change(spin) / 2.0);
        let before = spin.dot(inertia * spin);
        let after = next.dot(inertia * next);
        if after > 0.0 { self.pose.rotation * next * (before / after).sqrt() } else { self.spin }
    }

    /// The space that the prop takes up in this tick, which is what the water is queried with.
    pub(super) fn extent(&self, Tick { gravity, dt }: Tick) -> Extent {
        let hull = self.hull;
        let axes = DMat3::from_quat(self.pose.rotation);
        let kick = gravity * dt * (1.0 + self.displaced / hull.moving_mass(self.displaced));
        let swing = self.spin.abs().element_sum() * hull.radius;
        Extent {
            center: self.centroid(),
            half_axes: [0, 1, 2].map(|axis| horizontal(axes.col(axis) * hull.spread[axis]).as_vec2()),
            reach: (axes.abs() * hull.reach).min(DVec3::splat(hull.radius)),
            travel: (self.velocity.y.abs() + swing + kick) * dt,
            guess: self.guess,
            is_hollow: !hull.air.is_empty(),
        }
    }

    /// Applies the force model to a prop that lies in the `layers` of water as `wet` says.
    pub(super) fn outcome<'a>(
        &self,
        wet: Immersion,
        layers: &[Layer<'a>],
        guess: WaveGuess,
        tick: Tick,
    ) -> Outcome<'a> {
        let hull = self.hull;
        let constants = &self.hull.constants;
        let world_from_hull = DMat3::from_quat(self.pose.rotation);
        let hull_from_world = world_from_hull.transpose();
        let external_force = self.external_force.copied().unwrap_or_default();
        let inputs = ForceInputs {
            wet,
            world_from_hull,
            velocity: self.velocity,
            spin: self.precessed_spin(tick.dt),
            force: hull_from_world * external_force.force,
            torque: hull_from_world * external_force.torque,
            rider: external_force.rider,
            rider_at: hull_from_world * external_force.rider_at,
            was_displacing: self.displaced,
        };
        let wet = &inputs.wet;
        let system = inputs.linear_system(constants, self.touching, tick);
        let drive = if self.touching {
            // This leaves out the coupling between moving and turning, which a contact solver has no place for.
            Drive::ContactLoad(ContactLoad {
                force: system.impulse.rotated(&(world_from_hull / tick.dt)),
                mass: hull_from_world.y_axis.dot(system.linear * hull_from_world.y_axis),
                own_inertia: system.angular.matrix(),
            })
        } else {
            let change = system.solve(constants).rotated(&world_from_hull);
            let next = change.plus(SpatialVector { linear: inputs.velocity, angular: inputs.spin });
            let may_gain_energy = constants.is_stiff(wet.density, 0.0, tick)
                || inputs.is_abrupt(&next, hull.radius, hull.spread, tick.dt);
            Drive::Velocity(if may_gain_energy && wet.density > 0.0 {
                limit_energy(hull, &inputs, system.steady, tick, next)
            } else {
                next
            })
        };
        let around = match layers {
            [] => NearbyWater::None,
            [first, rest @ ..] if rest.iter().all(|layer| layer.water == first.water) => NearbyWater::One(first.water),
            _ => NearbyWater::Several,
        };
        let center = world_from_hull * wet.center;
        let drag = world_from_hull * system.resistance;
        Outcome {
            submersion: Submersion { volume: wet.volume, displaced: wet.displaced, center, drag, guess },
            around,
            drive,
        }
    }
}

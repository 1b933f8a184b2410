//! One prop as the water meets it in a tick, and what comes of that.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::energy::restrain;
use super::precision::double::forces::{Immersion, Terms};
use super::{Hull, SpatialVector, Tick};
use crate::geometry::{Pose, horizontal};
use crate::water::{Extent, Guess, Layer};

/// What acts on a prop besides gravity, water and contacts, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExternalForce {
    pub force: DVec3,
    /// About the centre of mass.
    pub torque: DVec3,
    /// A mass that stands on it, and where, from the centre of mass. It adds its inertia as well as its weight.
    pub rider: f64,
    pub rider_at: DVec3,
}

/// A prop at the start of a tick.
#[derive(Clone, Copy)]
pub struct Floater<'a> {
    pub hull: &'a Hull,
    pub pose: Pose,
    /// Of its centre of mass.
    pub velocity: DVec3,
    pub spin: DVec3,
    pub burden: Option<&'a ExternalForce>,
    /// Whether it is against a solid or another prop.
    pub touching: bool,
    /// [`Submersion::displaced`] a tick ago.
    pub displaced: f64,
    /// [`Submersion::guess`] a tick ago.
    pub guess: Guess,
}

/// How a prop lies in the water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Submersion {
    /// Under the surface, in m³.
    pub volume: f64,
    /// The mass of fluid whose place it takes. Times gravity, that is the lift.
    pub displaced: f64,
    /// The centre of buoyancy, from the centre of mass, in the world's axes.
    pub center: DVec3,
    /// Drag and surface damping, in newtons.
    pub drag: DVec3,
    pub guess: Guess,
}

/// What acts on a prop that is touching something, gravity included. Contacts must be solved along with the force,
/// or a loaded raft would float at the wrong height, and with the inertia, or a light one would not be stable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pressure {
    /// In the world's axes.
    pub force: SpatialVector,
    pub mass: f64,
    pub own_inertia: DMat3,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drive {
    /// For a prop that touches nothing: what it moves at for the tick, in the world's axes.
    Velocity(SpatialVector),
    Pressure(Pressure),
}

/// The water in and close around a prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Around<'a> {
    Nothing,
    Only(&'a Arc<str>),
    Several,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome<'a> {
    pub submersion: Submersion,
    pub around: Around<'a>,
    pub drive: Drive,
}

impl Floater<'_> {
    /// Of its volume.
    #[inline(always)]
    pub(super) fn centroid(&self) -> DVec3 {
        let own = self.hull.center_of_mass + self.hull.centroid;
        if own == DVec3::ZERO { self.pose.translation } else { self.pose * own }
    }

    /// Its spin after a midpoint step of Euler's equations, scaled back to the energy that it began with.
    #[inline(always)]
    pub(super) fn precessed_spin(&self, dt: f64) -> DVec3 {
        let Some(inverse) = self.hull.inverse_inertia.filter(|_| !self.touching) else { return self.spin };
        let (inertia, spin) = (self.hull.build.inertia, self.pose.rotation.inverse() * self.spin);
        let change = |spin: DVec3| inverse * (inertia * spin).cross(spin) * dt;
        let next = spin + change(spin + change(spin) / 2.0);
        let (before, after) = (spin.dot(inertia * spin), next.dot(inertia * next));
        if after > 0.0 { self.pose.rotation * next * (before / after).sqrt() } else { self.spin }
    }

    pub(super) fn extent(&self, Tick { gravity, dt }: Tick) -> Extent {
        let (hull, axes) = (self.hull, DMat3::from_quat(self.pose.rotation));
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

    pub(super) fn outcome<'a>(&self, wet: Immersion, layers: &[Layer<'a>], guess: Guess, tick: Tick) -> Outcome<'a> {
        let (hull, build, world_from_hull) = (self.hull, &self.hull.build, DMat3::from_quat(self.pose.rotation));
        let (own, burden) = (world_from_hull.transpose(), self.burden.copied().unwrap_or_default());
        let terms = Terms {
            wet,
            world_from_hull,
            velocity: self.velocity,
            spin: self.precessed_spin(tick.dt),
            force: own * burden.force,
            torque: own * burden.torque,
            rider: burden.rider,
            rider_at: own * burden.rider_at,
            was_displacing: self.displaced,
        };
        let (wet, system) = (&terms.wet, terms.system(build, self.touching, tick));
        let drive = if self.touching {
            // This leaves out the coupling between moving and turning, which a contact solver has no place for.
            Drive::Pressure(Pressure {
                force: system.impulse.turned(&(world_from_hull / tick.dt)),
                mass: own.y_axis.dot(system.linear * own.y_axis),
                own_inertia: system.angular.matrix(),
            })
        } else {
            let change = system.solve(build).turned(&world_from_hull);
            let next = change.plus(SpatialVector { linear: terms.velocity, angular: terms.spin });
            let is_risky =
                build.is_lively(wet.density, 0.0, tick) || terms.is_abrupt(&next, hull.radius, hull.spread, tick.dt);
            Drive::Velocity(if is_risky && wet.density > 0.0 {
                restrain(hull, &terms, system.steady, tick, next)
            } else {
                next
            })
        };
        let around = match layers {
            [] => Around::Nothing,
            [first, rest @ ..] if rest.iter().all(|layer| layer.water == first.water) => Around::Only(first.water),
            _ => Around::Several,
        };
        let (center, drag) = (world_from_hull * wet.center, world_from_hull * system.resistance);
        Outcome {
            submersion: Submersion { volume: wet.volume, displaced: wet.displaced, center, drag, guess },
            around,
            drive,
        }
    }
}

//! One tick of gravity and water for a batch of props.

use glam::{DMat3, DQuat, DVec3};

use super::Hull;
use super::energy::restrain;
use super::forces::{Screw, Solution, Terms, solve_all};
use super::immersion::Immersion;
use super::symmetric::Symmetric;
use crate::geometry::level;
use crate::water::{Extent, Layer, Soundings, Survey};

/// Past this square of the angle that its bobbing can turn through in a tick, a prop is stepped implicitly.
const LIVELY: f64 = 0.25;
/// The contact solver takes a force in four substeps, which moves a prop 3/8 less than if it had all come at once.
const SUBSTEP_LAG: f64 = 0.375;

#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub gravity: f64,
    pub dt: f64,
}

/// What acts on a prop besides gravity, water and contacts, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Burden {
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
    pub center_of_mass: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub burden: Option<&'a Burden>,
    /// Whether it is against a solid or another prop.
    pub touching: bool,
    /// [`Submersion::displaced`] a tick ago.
    pub displaced: f64,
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
}

/// What to do to a prop, gravity included, in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// It is free, and moves at these for the tick.
    Velocity(Screw),
    /// It is touching something, so contacts must be solved along with this force. They have to meet the same
    /// inertia, with the water's share, or a loaded raft would float at the wrong height.
    Force { force: Screw, mass: f64, own_inertia: DMat3 },
}

/// The room in which batches are worked out, kept from one to the next.
#[derive(Default)]
pub struct Pass<'a> {
    extents: Vec<Extent>,
    soundings: Soundings<'a>,
    pub(super) terms: Vec<Terms>,
    pub(super) solutions: Vec<Solution>,
}

impl<'a> Pass<'a> {
    /// Works out the tick for `floaters`. No result depends on which others are in the batch.
    pub fn run(&mut self, survey: &Survey<'a>, tick: Tick, floaters: &[Floater<'_>]) {
        self.terms.resize(floaters.len(), Terms::default());
        self.solutions.resize(floaters.len(), Solution::default());
        self.extents.clear();
        for (floater, terms) in floaters.iter().zip(&mut self.terms) {
            terms.world_from_hull = DMat3::from_quat(floater.rotation);
            self.extents.push(floater.extent(&terms.world_from_hull, tick));
        }
        survey.sound(&self.extents, &mut self.soundings);
        for (index, (floater, terms)) in floaters.iter().zip(&mut self.terms).enumerate() {
            terms.wet = Immersion::of(floater.hull, &terms.world_from_hull, self.soundings.layers(index));
            if !floater.hull.buoyant {
                terms.wet = Immersion { volume: terms.wet.volume, center: terms.wet.center, ..Immersion::default() };
            }
            floater.fill(terms, tick);
        }
        solve_all(&self.terms, tick, &mut self.solutions);
    }

    /// The water in and close around the floater at `index` in the last batch.
    pub fn layers(&self, index: usize) -> &[Layer<'a>] {
        self.soundings.layers(index)
    }

    /// Of the floater at `index` in the last batch.
    #[inline]
    pub fn submersion(&self, index: usize) -> Submersion {
        let Terms { wet, world_from_hull, .. } = &self.terms[index];
        let (center, drag) = (*world_from_hull * wet.center, self.solutions[index].resistance);
        Submersion { volume: wet.volume, displaced: wet.displaced, center, drag }
    }

    /// For `floater`, which was at `index` in the last batch.
    #[inline]
    pub fn drive(&self, index: usize, floater: &Floater<'_>, tick: Tick) -> Drive {
        let (terms, change) = (&self.terms[index], self.solutions[index].change);
        if floater.touching {
            return contact_drive(terms, tick);
        }
        let next = Screw { linear: terms.velocity + change.linear, angular: terms.spin + change.angular };
        let (hull, wet) = (floater.hull, &terms.wet);
        let rise = (next.linear.y - wet.motion.rise).abs() + next.angular.abs().element_sum() * hull.radius;
        let abrupt = terms.foresight > 0.0 || rise * tick.dt > 0.5 * hull.spread.min_element();
        Drive::Velocity(if abrupt && wet.density > 0.0 { restrain(hull, terms, tick, next) } else { next })
    }
}

/// Leaves out the coupling between moving and turning, which a contact solver has no place for.
fn contact_drive(terms: &Terms, tick: Tick) -> Drive {
    let system = terms.system(tick);
    let impulse = system.impulse.turned(&terms.world_from_hull);
    let up = terms.world_from_hull.row(1);
    let is_bare = terms.wet.displaced == 0.0 && terms.rider == 0.0;
    Drive::Force {
        force: Screw { linear: impulse.linear / tick.dt, angular: impulse.angular / tick.dt },
        mass: if is_bare { terms.build.mass } else { up.dot(system.linear * up) },
        own_inertia: system.angular.matrix(),
    }
}

/// A midpoint step of Euler's equations, scaled back to the energy that it began with.
fn precess(spin: DVec3, inertia: Symmetric, inverse: Symmetric, dt: f64) -> DVec3 {
    let change = |spin: DVec3| inverse * (inertia * spin).cross(spin) * dt;
    let next = spin + change(spin + change(spin) / 2.0);
    let (before, after) = (spin.dot(inertia * spin), next.dot(inertia * next));
    if after > 0.0 { next * (before / after).sqrt() } else { spin }
}

impl Floater<'_> {
    #[inline]
    fn extent(&self, world_from_hull: &DMat3, Tick { gravity, dt }: Tick) -> Extent {
        let (hull, DMat3 { x_axis, y_axis, z_axis }) = (self.hull, *world_from_hull);
        let half_axes = [x_axis * hull.spread.x, y_axis * hull.spread.y, z_axis * hull.spread.z];
        let kick = gravity * dt * (1.0 + self.displaced / hull.moving_mass(self.displaced));
        let swing = self.spin.abs().element_sum() * hull.radius;
        Extent {
            center: self.center_of_mass + *world_from_hull * hull.centroid,
            half_axes: half_axes.map(|axis| level(axis).as_vec2()),
            reach: (world_from_hull.abs() * hull.reach).min(DVec3::splat(hull.radius)),
            travel: (self.velocity.y.abs() + swing + kick) * dt,
        }
    }

    /// Completes `terms`, which already has the immersion.
    #[inline]
    fn fill(&self, terms: &mut Terms, Tick { gravity, dt }: Tick) {
        let build = &self.hull.build;
        (terms.build, terms.velocity, terms.spin) = (*build, self.velocity, self.spin);
        if let Some(inverse) = self.hull.inverse_inertia.filter(|_| !self.touching) {
            let own = precess(terms.world_from_hull.transpose() * self.spin, build.inertia, inverse, dt);
            terms.spin = terms.world_from_hull * own;
        }
        (terms.force, terms.torque, terms.rider, terms.rider_at) = match self.burden {
            Some(burden) => {
                let own = terms.world_from_hull.transpose();
                (own * burden.force, own * burden.torque, burden.rider, own * burden.rider_at)
            }
            None => Default::default(),
        };
        terms.joining = build.added_mass * build.damping.min(1.0) * (terms.wet.displaced - self.displaced).max(0.0);
        let lively = self.hull.liveliness * terms.wet.density * gravity * dt * dt > LIVELY;
        // Stepping explicitly loses no energy. Stepping implicitly is stable however light the prop.
        (terms.stiffening, terms.foresight) = match (lively, self.touching) {
            (false, false) => (0.0, 0.0),
            (true, false) => (1.0, 1.0),
            (false, true) => (SUBSTEP_LAG, SUBSTEP_LAG),
            // Twice as stiff makes up for the coupling that is left out.
            (true, true) => (2.0, 1.0),
        };
    }
}

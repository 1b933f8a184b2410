//! The water pass: what gravity, water and the character do to props before contacts are solved.

#[cfg(test)]
mod tests;

use glam::DVec3;
use rapier3d_f64::prelude::{MassProperties, RigidBody, RigidBodyHandle};
use rayon::prelude::*;

use super::splash::Wetness;
use super::{Prop, Sim};
use crate::buoyancy::{Around, Burden, Drive, Floater, Outcome, Pass, Pressure, Screw, Submersion, Tick};
use crate::water::{LANES, Survey};

/// A change in force of this share of its weight wakes a prop.
const WAKING: f64 = 1e-5;
/// The contact solver's inertia is replaced once it is out by this share.
const STALE_INERTIA: f64 = 0.02;

/// What the last water pass found around a prop, which spares most props a search for splashes.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    /// Wet, and only with the water that it was already known to be in.
    SameWater,
    /// No water over or under it, as far as it could rise or fall.
    NoWater,
    Unsure,
}

struct Slot<'a> {
    prop: &'a mut Prop,
    wetness: &'a Wetness,
    body: &'a mut RigidBody,
}

impl Sim {
    fn water_tick(&self) -> Tick {
        Tick { gravity: self.scene.world.gravity, dt: self.dt() }
    }

    /// How `prop` lies in the water at this instant. [`Prop::submersion`] is a tick older, and free.
    pub(super) fn measure_submersion(&self, prop: &Prop) -> Submersion {
        let (survey, mut pass) = (Survey::new(&self.water), Pass::default());
        pass.run_exactly(&survey, self.water_tick(), &[floater(prop, self.body_of(prop), None, false)])[0].submersion
    }

    pub(super) fn float_props(&mut self) {
        let (tick, burdens, touching) = (self.water_tick(), self.take_burdens(), self.physics.touching());
        let held = self.grab.as_ref().and_then(|grab| Some(self.prop(&grab.prop)?.body));
        let survey = Survey::new(&self.water);

        // Rapier lends its bodies all at once or one by one, so each prop is matched to its body's place.
        let mut props: Vec<Option<(&mut Prop, &Wetness)>> = Vec::new();
        props.resize_with(touching.len(), || None);
        for (prop, wetness) in self.entities.world.query_mut::<(&mut Prop, &Wetness)>() {
            let place = place_of(prop.body);
            props[place] = Some((prop, wetness));
        }
        let mut slots = Vec::with_capacity(props.len());
        slots.extend(self.physics.world.bodies.iter_mut().map(|(handle, body)| {
            let (prop, wetness) = props[place_of(handle)].take().expect("each body is a prop's");
            Slot { prop, wetness, body }
        }));

        let float = |pass: &mut _, slots: &mut [Slot<'_>]| {
            let mut floaters = Vec::with_capacity(slots.len());
            floaters.extend(slots.iter().map(|Slot { prop, body, .. }| {
                // Steering reads these later, one body at a time. Here their cache misses overlap.
                std::hint::black_box((body.is_dynamic(), body.is_sleeping()));
                let burden = burdens.iter().find(|(handle, _)| *handle == prop.body).map(|(_, burden)| burden);
                floater(prop, body, burden, touching[place_of(prop.body)])
            }));
            let outcomes = Pass::run(pass, &survey, tick, &floaters);
            for (slot, outcome) in slots.iter_mut().zip(outcomes) {
                slot.observe(outcome);
                match &outcome.drive {
                    _ if slot.prop.parked || held == Some(slot.prop.body) => slot.release(),
                    Drive::Velocity(velocity) => slot.steer(*velocity),
                    Drive::Pressure(pressure) => slot.press(**pressure, tick),
                }
            }
        };
        // Waking another thread only to wait for it would cost more than a small scene does.
        if slots.len() <= 2 * LANES || rayon::current_num_threads() == 1 {
            let mut pass = Pass::default();
            slots.chunks_mut(LANES).for_each(|slots| float(&mut pass, slots));
        } else {
            slots.par_chunks_mut(LANES).for_each_init(Pass::default, float);
        }
    }

    /// What the character did in the last tick, summed for each prop.
    fn take_burdens(&mut self) -> Vec<(RigidBodyHandle, Burden)> {
        let mut burdens: Vec<(RigidBodyHandle, Burden)> = Vec::new();
        for load in std::mem::take(&mut self.loads) {
            let Some(prop) = self.prop(&load.prop) else { continue };
            let index = burdens.iter().position(|(handle, _)| *handle == prop.body).unwrap_or_else(|| {
                burdens.push((prop.body, Burden::default()));
                burdens.len() - 1
            });
            let (burden, force) = (&mut burdens[index].1, load.impulse / self.dt());
            let arm = load.point - self.body_of(&prop).center_of_mass();
            burden.force += force;
            burden.torque += arm.cross(force);
            if load.rider_mass > 0.0 {
                (burden.rider, burden.rider_at) = (load.rider_mass, arm);
            }
        }
        burdens
    }
}

pub(super) fn place_of(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

#[inline(always)]
fn floater<'a>(prop: &'a Prop, body: &RigidBody, burden: Option<&'a Burden>, touching: bool) -> Floater<'a> {
    Floater {
        hull: &prop.hull,
        pose: *body.position(),
        velocity: body.linvel(),
        spin: body.angvel(),
        burden,
        touching,
        displaced: prop.submersion.displaced,
        guess: prop.submersion.guess,
    }
}

impl Slot<'_> {
    #[inline(always)]
    fn observe(&mut self, Outcome { submersion, around, .. }: &Outcome<'_>) {
        self.prop.previous_pose = *self.body.position();
        self.prop.submersion = *submersion;
        self.prop.outlook = match around {
            Around::Nothing => Outlook::NoWater,
            Around::Only(water) if submersion.volume > 0.0 && self.wetness.is_in(water) => Outlook::SameWater,
            _ => Outlook::Unsure,
        };
    }

    #[inline(always)]
    fn steer(&mut self, velocity: Screw) {
        self.release();
        self.body.set_linvel(velocity.linear, true);
        self.body.set_angvel(velocity.angular, true);
    }

    /// Takes back what [`Self::press`] left on the body.
    #[inline(always)]
    fn release(&mut self) {
        if self.prop.pressed.is_some() {
            self.prop.pressed = None;
            self.body.reset_forces(false);
            self.body.reset_torques(false);
            self.body.set_additional_mass_properties(self.prop.mass_properties(), false);
        }
    }

    fn press(&mut self, Pressure { force, mass, own_inertia: inertia }: Pressure, tick: Tick) {
        let (body, hull) = (&mut *self.body, &self.prop.hull);
        let least = WAKING * tick.gravity * hull.mass().max(self.prop.submersion.displaced);
        let wakes = force.linear.distance(body.user_force()) > least
            || force.angular.distance(body.user_torque()) > least * hull.volume.cbrt();
        if body.is_sleeping() && !wakes {
            return;
        } else if wakes {
            body.wake_up(true);
        }
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(force.linear, false);
        body.add_torque(force.angular, false);

        let known = self.prop.pressed.get_or_insert_with(|| Box::new((hull.mass(), hull.inertia())));
        let least = STALE_INERTIA * DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z).min_element();
        if (known.0 - mass).abs() > STALE_INERTIA * mass || !known.1.abs_diff_eq(inertia, least) {
            **known = (mass, inertia);
            let properties = MassProperties::with_inertia_matrix(hull.center_of_mass, mass, inertia);
            body.set_additional_mass_properties(properties, false);
        }
    }
}

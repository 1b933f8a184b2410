//! The water pass: what gravity, water and the character do to props before contacts are solved.

use glam::DVec3;
use hecs::Satisfies;
use rapier3d_f64::prelude::{MassProperties, RigidBody, RigidBodyHandle};
use rayon::prelude::*;

use crate::buoyancy::{Around, Burden, Drive, Outcome, Pass, Pressure, Screw, Tick};
use crate::sim::components::{Floating, Held, Prop, WaterNearby, Wetness};
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, Physics, place_of};
use crate::water::{BatchQuery, LANES};

/// A change in force of this share of its weight wakes a prop.
const WAKING: f64 = 1e-5;
/// The contact solver's inertia is replaced once it is out by this share.
const STALE_INERTIA: f64 = 0.02;

struct Slot<'a> {
    prop: &'a Prop,
    floating: &'a mut Floating,
    wetness: &'a Wetness,
    is_held: bool,
    body: &'a mut RigidBody,
}

pub fn float_props(
    mut props: Query<'_, (&Prop, &mut Floating, &Wetness, Satisfies<&Held>)>,
    physics: &mut Physics,
    environment: &Environment,
    burdens: &[(RigidBodyHandle, Burden)],
    dt: f64,
) {
    let (tick, touching) = (Tick { gravity: environment.gravity, dt }, physics.touching());
    let query = BatchQuery::new(&environment.water);

    // Rapier lends its bodies all at once or one by one, so each prop is matched to its body's place.
    let mut by_place = Vec::new();
    by_place.resize_with(touching.len(), || None);
    for components in &mut props {
        let place = place_of(components.0.body);
        by_place[place] = Some(components);
    }
    let mut slots = Vec::with_capacity(by_place.len());
    slots.extend(physics.world.bodies.iter_mut().map(|(handle, body)| {
        let (prop, floating, wetness, is_held) = by_place[place_of(handle)].take().expect("each body is a prop's");
        Slot { prop, floating, wetness, is_held, body }
    }));

    let float = |pass: &mut _, slots: &mut [Slot<'_>]| {
        let mut floaters = Vec::with_capacity(slots.len());
        floaters.extend(slots.iter().map(|Slot { prop, floating, body, .. }| {
            // Steering reads these later, one body at a time. Here their cache misses overlap.
            std::hint::black_box((body.is_dynamic(), body.is_sleeping()));
            let burden = burdens.iter().find(|(handle, _)| *handle == prop.body).map(|(_, burden)| burden);
            floating.floater(prop, body, burden, touching[place_of(prop.body)])
        }));
        let outcomes = Pass::run(pass, &query, tick, &floaters);
        for (slot, outcome) in slots.iter_mut().zip(outcomes) {
            slot.observe(outcome);
            match &outcome.drive {
                _ if slot.floating.parked || slot.is_held => slot.release(),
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

impl Slot<'_> {
    #[inline(always)]
    fn observe(&mut self, Outcome { submersion, around, .. }: &Outcome<'_>) {
        self.floating.previous_pose = *self.body.position();
        self.floating.submersion = *submersion;
        self.floating.nearby = match around {
            Around::Nothing => WaterNearby::None,
            Around::Only(water) if submersion.volume > 0.0 && self.wetness.is_in(water) => WaterNearby::Same,
            _ => WaterNearby::Unsure,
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
        if self.floating.pressed.is_some() {
            self.floating.pressed = None;
            self.body.reset_forces(false);
            self.body.reset_torques(false);
            self.body.set_additional_mass_properties(self.prop.mass_properties(), false);
        }
    }

    fn press(&mut self, Pressure { force, mass, own_inertia: inertia }: Pressure, tick: Tick) {
        let (body, hull) = (&mut *self.body, &self.prop.hull);
        let least = WAKING * tick.gravity * hull.mass().max(self.floating.submersion.displaced);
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

        let known = self.floating.pressed.get_or_insert_with(|| Box::new((hull.mass(), hull.inertia())));
        let least = STALE_INERTIA * DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z).min_element();
        if (known.0 - mass).abs() > STALE_INERTIA * mass || !known.1.abs_diff_eq(inertia, least) {
            **known = (mass, inertia);
            let properties = MassProperties::with_inertia_matrix(hull.center_of_mass, mass, inertia);
            body.set_additional_mass_properties(properties, false);
        }
    }
}

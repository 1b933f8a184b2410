//! Moving the capsule: sliding along walls, climbing steps, finding ground and pushing props.
//!
//! The capsule moves in strides shorter than its radius and is pushed out of whatever it then
//! overlaps. Unlike a sweep, that cannot catch on the seams of a surface that it already touches.

use glam::{DVec2, DVec3};

use super::contacts::{Capsule, Contact, top_below};
use crate::character::{CharacterSettings, Load, Surroundings};
use crate::geometry::{at_height, horizontal};

/// Overlap that is left alone.
const SLOP: f64 = 1e-7;
/// Ground this close counts as touched.
const TOUCHING: f64 = 0.02;
const MOST_PUSHES: usize = 8;

/// How the capsule answers what it runs into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    /// Slides along everything.
    Free,
    /// Lands on ground and on the edges of steps, and slides along the rest.
    Land,
    /// As `Land`, and walls only push sideways. Steps are measured from this height of ground.
    Walk(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub point: DVec3,
    /// Straight up on the edge of a step.
    pub normal: DVec3,
    /// Of the ground at `point`.
    pub velocity: DVec3,
    pub prop: Option<usize>,
}

pub struct Mover<'a> {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub capsule: Capsule,
    /// The last wall that it ran into.
    pub wall: Option<Contact>,
    pub loads: Vec<Load>,
    settings: &'a CharacterSettings,
    around: &'a Surroundings,
}

impl<'a> Mover<'a> {
    pub fn new(
        feet: DVec3,
        velocity: DVec3,
        crouching: bool,
        settings: &'a CharacterSettings,
        around: &'a Surroundings,
    ) -> Self {
        let capsule = Capsule { radius: settings.capsule_radius(), height: settings.capsule_height(crouching) };
        Self { feet, velocity, capsule, wall: None, loads: Vec::new(), settings, around }
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y >= self.settings.walk.least_upward_normal()
    }

    /// Whether the character could stand at its full height with its feet at `feet`.
    pub fn has_room(&self, feet: DVec3) -> bool {
        let standing = Capsule { height: self.settings.height, ..self.capsule };
        standing.contacts(feet, 0.0, self.around).iter().all(|contact| contact.gap > -TOUCHING)
    }

    pub fn travel(&mut self, displacement: DVec3, gait: Gait) {
        let strides = (displacement.length() / (0.5 * self.capsule.radius)).ceil().max(1.0);
        let mut stride = displacement / strides;
        for _ in 0..strides as usize {
            let before = self.feet;
            self.feet += stride;
            if self.push_out(&mut stride, gait) > TOUCHING / 4.0 && self.overlap(before) < TOUCHING {
                // A gap too tight to enter.
                (self.feet, self.velocity) = (before, DVec3::ZERO);
                return;
            }
        }
    }

    /// How deep the capsule would be in fixed ground.
    fn overlap(&self, feet: DVec3) -> f64 {
        let contacts = self.capsule.contacts(feet, 0.0, self.around);
        contacts.iter().filter(|contact| contact.prop.is_none()).map(|contact| -contact.gap).fold(0.0, f64::max)
    }

    /// Leaves whatever it overlaps, deepest first, and returns the overlap with fixed ground that remains.
    fn push_out(&mut self, stride: &mut DVec3, gait: Gait) -> f64 {
        for push in 0..MOST_PUSHES {
            // Fixed ground has the last word, so that no prop can squeeze the character through it.
            let counts = |contact: &Contact| contact.gap < -SLOP && (contact.prop.is_none() || push < MOST_PUSHES / 2);
            let contacts = self.capsule.contacts(self.feet, 0.0, self.around);
            let Some(contact) = contacts.into_iter().filter(counts).min_by(|a, b| a.gap.total_cmp(&b.gap)) else {
                return 0.0;
            };
            let (direction, distance) = self.way_out(&contact, gait);
            self.feet += direction * distance;
            *stride -= direction * stride.dot(direction).min(0.0);
            self.stop_against(&contact, direction);
        }
        self.overlap(self.feet)
    }

    fn way_out(&mut self, contact: &Contact, gait: Gait) -> (DVec3, f64) {
        let depth = -contact.gap;
        if gait != Gait::Free {
            if self.is_walkable(contact.normal) {
                return (DVec3::Y, depth / contact.normal.y);
            }
            if let Some(rise) = self.rise_onto_step(contact, gait).filter(|rise| *rise > 0.0) {
                return (DVec3::Y, rise);
            }
        }
        let sideways = horizontal(contact.normal).length();
        if sideways > 0.3 && !self.is_walkable(contact.normal) {
            self.wall = Some(*contact);
            if matches!(gait, Gait::Walk(_)) {
                return (contact.normal.with_y(0.0) / sideways, depth / sideways);
            }
        }
        (contact.normal, depth)
    }

    /// How far the feet must rise to rest on the edge at `contact`, if that is the edge of a step.
    fn rise_onto_step(&self, contact: &Contact, gait: Gait) -> Option<f64> {
        const INSET: f64 = 0.01;
        let base = match gait {
            Gait::Walk(ground) => ground.max(self.feet.y),
            _ => self.feet.y,
        };
        let highest = base + self.settings.step_height + 1e-3;
        let onward: DVec2 = -horizontal(contact.normal).try_normalize()?;
        let reach = highest - contact.point.y + 2.0 * INSET;
        if reach <= 0.0 || contact.normal.y < -1e-6 {
            return None;
        }
        let (top, normal) =
            top_below(at_height(horizontal(contact.point) + onward * INSET, highest), reach, self.around)?;
        let radius = self.capsule.radius;
        let under_center = (radius * radius - horizontal(contact.point - self.feet).length_squared()).max(0.0).sqrt();
        // Up to the radius, the contact is the edge itself. A higher step touches the capsule's side.
        let edge = if contact.normal.y > 1e-6 { contact.point.y } else { top };
        self.is_walkable(normal).then_some(edge + under_center - radius - self.feet.y)
    }

    /// Takes away the speed at which it closes along `normal`. A prop gets its share as an impulse.
    fn stop_against(&mut self, contact: &Contact, normal: DVec3) {
        let Some(prop) = contact.prop.map(|index| &self.around.props[index]) else {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
            return;
        };
        let earlier = self.loads.iter().filter(|load| load.prop == prop.id);
        let pushed: DVec3 = earlier.map(|load| prop.response(load.impulse, load.point, contact.point)).sum();
        let closing = (prop.velocity_at(contact.point) + pushed - self.velocity).dot(normal);
        if closing > 0.0 {
            let give = 1.0 / self.settings.mass + prop.response(normal, contact.point, contact.point).dot(normal);
            let impulse = normal * (closing / give);
            self.velocity += impulse / self.settings.mass;
            self.loads.push(Load { prop: prop.id.clone(), point: contact.point, impulse: -impulse, rider_mass: 0.0 });
        }
    }

    /// The ground that the capsule rests on and is not leaving.
    pub fn footing(&self) -> Option<Footing> {
        const LEAVING: f64 = 0.1;
        let (_, footing) = self.nearest_ground(TOUCHING, Gait::Land)?;
        ((self.velocity - footing.velocity).dot(footing.normal) < LEAVING).then_some(footing)
    }

    /// Lowers the feet onto ground within `reach`, so that walking follows slopes and stairs down.
    pub fn snap_down(&mut self, reach: f64, gait: Gait) -> Option<Footing> {
        let start = self.feet;
        for _ in 0..3 {
            let Some((drop, footing)) = self.nearest_ground(reach - (start.y - self.feet.y), gait) else { break };
            self.feet.y -= drop;
            if drop < TOUCHING {
                return Some(footing);
            }
            self.push_out(&mut DVec3::default(), gait);
        }
        self.feet = start;
        None
    }

    /// The ground that the capsule would meet first on its way down, and how far down that is.
    fn nearest_ground(&self, reach: f64, gait: Gait) -> Option<(f64, Footing)> {
        let ground = |contact: Contact| {
            let (drop, normal) = if self.is_walkable(contact.normal) {
                (contact.gap / contact.normal.y, contact.normal)
            } else {
                let perched =
                    contact.gap < 1e-4 && contact.normal.y > 1e-6 && self.rise_onto_step(&contact, gait).is_some();
                perched.then_some((0.0, DVec3::Y))?
            };
            let velocity =
                contact.prop.map_or(DVec3::ZERO, |index| self.around.props[index].velocity_at(contact.point));
            (drop <= reach)
                .then_some((drop.max(0.0), Footing { point: contact.point, normal, velocity, prop: contact.prop }))
        };
        // Most ticks end on the ground, where the short search is enough.
        let search = |reach: f64| {
            self.capsule
                .contacts(self.feet, reach, self.around)
                .into_iter()
                .filter_map(ground)
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        search(reach.min(TOUCHING)).or_else(|| (reach > TOUCHING).then(|| search(reach))?)
    }
}

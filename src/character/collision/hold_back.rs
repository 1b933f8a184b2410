//! Holds back the props and moving solids that press on a capsule which has nowhere to go.

use glam::DVec3;

use super::contacts::{Contact, Contacts};
use super::obstacles::HeldBack;
use super::push_out::push_out_of_ground;
use super::slide::{Normals, slide};
use super::{CollisionMode, Mover};
use crate::character::{Squeeze, Stop};

/// A prop of many parts is moved back at most this many more times.
const MAX_PARTS: usize = 8;
/// A prop backs out of a pinch between its own parts only by a way that opens it at least this steeply.
const MIN_OPENING: f64 = 0.1;

/// How far a prop that is stopped by the character presses into it.
pub(super) fn give(mover: &Mover<'_>) -> f64 {
    mover.touching() / 4.0
}

/// Holds back each prop of the `overlaps` that a stride from `before` has left.
pub(super) fn props(mover: &mut Mover<'_>, mut overlaps: Contacts, before: DVec3, mode: CollisionMode, room: f64) {
    // One thing may have pushed the capsule into another that cannot back off so far. Where the capsule was before, each
    // overlaps it only by its own move.
    let excess = lasting_depth(mover, &overlaps);
    if excess > 1.5 * give(mover) {
        let mut staying = Mover { feet: before, ..mover.clone() };
        let overlaps_staying = push_out_of_ground(&mut staying, &mut DVec3::default(), mode, room);
        if lasting_depth(&staying, &overlaps_staying) < excess {
            mover.feet = staying.feet;
            overlaps = overlaps_staying;
        }
    }
    overlaps.retain(|contact| contact.prop.is_some());
    mover.is_squeezed = !overlaps.is_empty();
    overlaps.sort_by(|a, b| a.prop.cmp(&b.prop).then(a.gap.total_cmp(&b.gap)));
    overlaps.dedup_by_key(|contact| contact.prop);
    let give = give(mover);
    for contact in &overlaps {
        if let Some(prop) = contact.prop
            && contact.gap < -1.5 * give
        {
            let by = contact.normal * (contact.gap + give);
            mover.obstacles.held_back.push(HeldBack { prop, by, point: contact.point });
            let obstacle = &mover.obstacles.around.props[prop];
            if obstacle.inverse_mass > 0.0 && !obstacle.shape.is_convex() {
                other_parts(mover, prop);
            }
        }
    }
}

/// Holds back a concave prop until none of its parts is too deep, since backing one out can bring another in.
fn other_parts(mover: &mut Mover<'_>, prop: usize) {
    let give = give(mover);
    for _ in 0..MAX_PARTS {
        let mut contacts = mover.contacts(0.0);
        contacts.retain(|contact| contact.prop == Some(prop));
        let Some(deepest) = contacts.iter().min_by(|a, b| a.gap.total_cmp(&b.gap)) else { return };
        let normals: Normals = contacts.iter().map(|contact| contact.normal).collect();
        let way = slide(deepest.normal, &normals);
        if deepest.gap >= -1.5 * give || way.length() < MIN_OPENING {
            return;
        }
        let by = way * ((deepest.gap + give) / way.length_squared());
        mover.obstacles.held_back.push(HeldBack { prop, by, point: deepest.point });
    }
}

/// The deepest of the `overlaps` that would be left once all has been held back. A prop can go back any distance, a
/// moving solid only as far as it has come, and another character not at all.
fn lasting_depth(mover: &Mover<'_>, overlaps: &[Contact]) -> f64 {
    let mut deepest: f64 = 0.0;
    for contact in overlaps {
        let Some(index) = contact.prop else { continue };
        let obstacle = &mover.obstacles.around.props[index];
        if obstacle.inverse_mass == 0.0 || obstacle.is_character {
            let advance = mover.obstacles.shift_of(index, contact.point).dot(contact.normal);
            deepest = deepest.max(-contact.gap - advance.max(0.0));
        }
    }
    deepest
}

/// Describes the squeeze, if props have pressed on the character in this tick while it had nowhere to go.
pub fn squeeze(mover: &Mover<'_>) -> Option<Squeeze> {
    let obstacles = &mover.obstacles;
    let give = give(mover);
    if !mover.is_squeezed && obstacles.held_back.is_empty() {
        return None;
    }
    let props = &obstacles.around.props;
    let contacts = mover.contacts(give);
    let velocities = contacts.iter().map(|contact| obstacles.velocity_at(contact));
    Some(Squeeze {
        center: mover.capsule.center(mover.feet),
        half_axis: mover.capsule.axis * (mover.capsule.height / 2.0 - mover.capsule.radius),
        radius: mover.capsule.radius - give / 2.0,
        velocity: velocities.sum::<DVec3>() / contacts.len().max(1) as f64,
        mass: props
            .iter()
            .filter(|prop| prop.inverse_mass > 0.0 && prop.is_near(mover.feet, mover.settings.height))
            .map(|prop| 1.0 / prop.inverse_mass)
            .reduce(f64::max)
            .unwrap_or(mover.settings.mass),
        stops: obstacles
            .held_back
            .iter()
            .map(|&HeldBack { prop, by, point }| Stop { prop: props[prop].id.clone(), by, point })
            .collect(),
    })
}

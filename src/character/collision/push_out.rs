//! Depenetration: pushes the capsule out of what it overlaps, and removes the velocity that would take it back in.

use glam::DVec3;

use super::contacts::{Contact, Contacts};
use super::slide::{Normals, slide};
use super::{CollisionMode, Mover, cleft, stair};
use crate::character::Load;
use crate::geometry::horizontal;

/// An overlap this small, in metres, is left alone, so that rounding does not start a push.
const SLOP: f64 = 1e-7;
const MAX_PUSHES: usize = 8;
/// A wedge moves the capsule at most this many times as far as the props that close it.
pub const MAX_LEVERAGE: f64 = 2.0;

/// Leaves whatever it overlaps, and returns the overlaps that it cannot leave. `stride` loses what would run into
/// them again. A sharp wedge pushes it no further than `room`, so that none can throw it.
pub fn push_out(mover: &mut Mover<'_>, stride: &mut DVec3, mode: CollisionMode, room: f64) -> Contacts {
    if push(mover, stride, mode, room, |_| true) {
        return Contacts::new();
    }
    // Fixed ground has the last word, so that no prop can squeeze the character through it.
    push_out_of_ground(mover, stride, mode, room)
}

/// As [`push_out`], but props do not move it.
pub fn push_out_of_ground(mover: &mut Mover<'_>, stride: &mut DVec3, mode: CollisionMode, room: f64) -> Contacts {
    push(mover, stride, mode, room, |contact| contact.prop.is_none());
    mover.contacts(0.0).into_iter().filter(|contact| contact.gap < -SLOP).collect()
}

/// Leaves the overlaps that `count`, deepest first, and returns whether it is clear of them.
fn push(
    mover: &mut Mover<'_>,
    stride: &mut DVec3,
    mode: CollisionMode,
    mut room: f64,
    counts: fn(&Contact) -> bool,
) -> bool {
    let mut fastest = (mover.velocity - mover.ride.velocity).length();
    for _ in 0..MAX_PUSHES {
        let mut contacts = mover.contacts(mover.touching() / 200.0);
        contacts.retain(|contact| counts(contact));
        let deepest = contacts.iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
        let Some(contact) = deepest.copied().filter(|contact| contact.gap < -SLOP) else { return true };
        let (direction, distance) = way_out(mover, &contact, mode);
        if contact.prop.is_some() {
            fastest = fastest.max((mover.obstacles.velocity_at(&contact) - mover.ride.velocity).length());
        }
        if contacts.iter().all(|other| other.normal.dot(direction) > -1e-6) {
            mover.feet += direction * distance;
            *stride += direction * closing_speed(*stride, &contact, direction).max(0.0);
            stop_against(mover, &contact, direction);
        } else if !leave_wedge(mover, &contact, &contacts, Wedge { stride, mode, room: &mut room, fastest }) {
            return false;
        }
    }
    false
}

fn way_out(mover: &mut Mover<'_>, contact: &Contact, mode: CollisionMode) -> (DVec3, f64) {
    let depth = -contact.gap;
    if matches!(mode, CollisionMode::Land | CollisionMode::Walk(_)) && mover.is_walkable(contact.normal) {
        return (DVec3::Y, depth / contact.normal.y);
    }
    if mode != CollisionMode::Free
        && let Some(rise) = stair::rise(mover, contact, mode).filter(|rise| *rise > 0.0)
    {
        return (DVec3::Y, rise);
    }
    if is_wall(mover, contact) {
        mover.wall = Some(*contact);
    }
    let direction = barrier(mover, contact, mode);
    (direction, depth / direction.dot(contact.normal))
}

fn is_wall(mover: &Mover<'_>, contact: &Contact) -> bool {
    horizontal(contact.normal).length() > 0.3 && !mover.is_walkable(contact.normal)
}

/// The normal of the plane that stops the capsule. To a walker every wall is upright, so that none can be walked up.
fn barrier(mover: &Mover<'_>, contact: &Contact, mode: CollisionMode) -> DVec3 {
    let is_upright = matches!(mode, CollisionMode::Walk(_)) && is_wall(mover, contact);
    if is_upright { contact.normal.reject_from_normalized(mover.up).normalize() } else { contact.normal }
}

struct Wedge<'a> {
    stride: &'a mut DVec3,
    mode: CollisionMode,
    room: &'a mut f64,
    /// The greatest speed, relative to the base, that the capsule or a prop came in with.
    fastest: f64,
}

/// Leaves `contact` by a way that goes into none of the other `contacts`. Returns whether there was room.
fn leave_wedge(mover: &mut Mover<'_>, contact: &Contact, contacts: &[Contact], wedge: Wedge<'_>) -> bool {
    // A walker takes walls to be upright, which would hide the way up out of a cleft, or down out of a pitched roof.
    let is_lifted_into_roof = mover.ride.shift.y > 0.0 && contacts.iter().any(|contact| contact.normal.y < 0.0);
    let is_in_cleft = cleft::ground(mover, contacts).is_some();
    let mode = if is_in_cleft || is_lifted_into_roof { CollisionMode::Free } else { wedge.mode };
    let planes = |counts: fn(&&Contact) -> bool| -> Normals {
        contacts.iter().filter(counts).map(|contact| barrier(mover, contact, mode)).collect()
    };
    let normal = barrier(mover, contact, mode);
    let all = planes(|_| true);
    let fixed = planes(|it| it.prop.is_none());
    let slid = slide(normal, &all);
    // With no way out, what is left is rounding, which points anywhere.
    let way = if slid.length() > 1e-6 { slid.normalize() } else { DVec3::ZERO };
    let gain = way.dot(contact.normal);

    stop_against(mover, contact, normal);
    let own = (mover.velocity - mover.ride.velocity).clamp_length_max(wedge.fastest);
    mover.velocity = slide(mover.ride.velocity + own, &fixed);
    *wedge.stride = slide(*wedge.stride, &all);
    if gain < 0.02 {
        return false;
    }
    let needed = -contact.gap / gain;
    if gain > 1.0 / MAX_LEVERAGE {
        mover.feet += way * needed;
        return true;
    }
    let distance = needed.min(*wedge.room);
    mover.feet += way * distance;
    *wedge.room -= distance;
    distance == needed
}

/// Takes away the speed at which it closes along `normal`. A prop gets its share as an impulse.
fn stop_against(mover: &mut Mover<'_>, contact: &Contact, normal: DVec3) {
    // What it pushes on its own base pushes back through its feet, so only its weight moves the base.
    let is_own_base = contact.prop == mover.ride.base && normal != DVec3::Y;
    let pushed_prop = if is_own_base { None } else { contact.prop };
    let Some(prop) = pushed_prop.map(|index| &mover.obstacles.around.props[index]) else {
        let closing = closing_speed(mover.velocity - mover.obstacles.velocity_at(contact), contact, normal);
        mover.velocity += normal * closing.max(0.0);
        return;
    };
    let earlier = mover.loads.iter().filter(|load| load.prop == prop.id);
    let pushed: DVec3 = earlier.map(|load| prop.response(load.impulse, load.point, contact.point)).sum();
    let closing = closing_speed(mover.velocity - (prop.velocity_at(contact.point) + pushed), contact, normal);
    if closing > 0.0 {
        let give = 1.0 / mover.settings.mass + prop.response(normal, contact.point, contact.point).dot(normal);
        let impulse = normal * (closing / give);
        mover.velocity += impulse / mover.settings.mass;
        mover.loads.push(Load { prop: prop.id.clone(), point: contact.point, impulse: -impulse, rider_mass: 0.0 });
    }
}

/// How much of the capsule's `velocity`, relative to the `contact`, a push along `normal` must take away.
fn closing_speed(velocity: DVec3, contact: &Contact, normal: DVec3) -> f64 {
    let is_lifted_by_ground = normal == DVec3::Y && contact.normal.y > 1e-6;
    if is_lifted_by_ground {
        // Going downhill, the capsule keeps the descent that follows the slope, or it would skip like a stone.
        return -velocity.y.max(velocity.dot(contact.normal) / contact.normal.y);
    }
    -velocity.dot(normal)
}

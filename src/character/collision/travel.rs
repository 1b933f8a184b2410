//! Moves the capsule through a tick.
//!
//! It moves in strides shorter than its radius, as do the props around it, and is pushed out of whatever it then
//! overlaps. Unlike a sweep, that cannot catch on the seams of a surface that it already touches.

use glam::{DVec2, DVec3};

use super::contacts::{Contact, Contacts};
use super::hold_back::{self, give};
use super::push_out::{MAX_LEVERAGE, push_out};
use super::slide::{Normals, slide};
use super::{Capsule, CollisionMode, Mover};
use crate::character::Obstacle;
use crate::geometry::horizontal;

/// Props may add this many strides to a tick.
const MAX_PROP_STRIDES: f64 = 16.0;
/// The speed, in m/s, at which it slips out of a wedge that has stopped closing.
const SLIPPING: f64 = 1.0;

/// Moves by `displacement` over its base.
pub fn by(mover: &mut Mover<'_>, displacement: DVec3, mode: CollisionMode) {
    let is_first = !std::mem::replace(&mut mover.has_travelled, true);
    let around = mover.obstacles.around;
    let longest = 0.5 * mover.capsule.radius;
    let carried = if is_first { mover.ride.shift } else { DVec3::ZERO };
    let center = mover.capsule.center(mover.feet);
    let closing = |prop: &Obstacle| (prop.carry(center) - center).distance(carried);
    let closing = around
        .props
        .iter()
        .filter(|prop| is_first && prop.is_near(mover.feet, mover.settings.height))
        .map(closing)
        .fold(0.0, f64::max);
    let distance =
        (displacement + carried).length().max((closing + displacement.length()).min(MAX_PROP_STRIDES * longest));
    let strides = if distance > longest { (distance / longest).ceil() } else { 1.0 };
    let slipping = SLIPPING * mover.settings.size() * around.dt;
    let room = (1.5 * (displacement.length() + carried.length()) + (MAX_LEVERAGE * closing).max(slipping)) / strides;
    let mut stride = displacement / strides;
    for done in 1..=strides as usize {
        if is_first {
            mover.obstacles.phase = done as f64 / strides;
        }
        let before = mover.feet;
        mover.feet += carried / strides;
        let overlaps = take_stride(mover, &mut stride, mode, room);
        hold_back::props(mover, overlaps, before, mode, room);
    }
}

/// Returns the overlaps that the stride has left it in.
fn take_stride(mover: &mut Mover<'_>, stride: &mut DVec3, mode: CollisionMode, room: f64) -> Contacts {
    let depth = |overlaps: &[Contact]| overlaps.iter().map(|contact| -contact.gap).fold(0.0, f64::max);
    let start = mover.feet;
    let wanted = *stride;
    let own_velocity = mover.velocity - mover.ride.velocity;
    mover.feet += wanted;
    let mut overlaps = push_out(mover, stride, mode, room);
    if mover.feet != start + wanted
        && mover.feet.distance(start) > mover.touching()
        && let Some(sides) = sides_of_jumped_pinch(mover, start)
    {
        *stride = mover.settings.allowed_motion(slide(wanted, &sides));
        mover.feet = start + *stride;
        mover.velocity = mover.ride.velocity + slide(own_velocity, &sides);
        overlaps = push_out(mover, stride, mode, room);
    }
    // Rising onto a step can put its head into a roof, whose edge then pushes it aside.
    let reach = room + mover.touching();
    let is_thrown = |from: DVec3, mover: &Mover<'_>| horizontal(mover.feet - from).length() > reach;
    if depth(&overlaps) > give(mover) / 2.0 || is_thrown(start, mover) {
        let mut staying = Mover { feet: start, ..mover.clone() };
        let overlaps_staying = push_out(&mut staying, &mut DVec3::default(), mode, room);
        // The gap is too tight to enter, so the capsule stays where it was.
        if depth(&overlaps) > depth(&overlaps_staying) + 1e-4 * give(mover)
            || (overlaps_staying.is_empty() && is_thrown(staying.feet, mover))
        {
            // It may be only the level part of the stride that is barred, and a pinched capsule must still fall.
            if wanted.y != 0.0 && horizontal(wanted) != DVec2::ZERO {
                mover.feet = start;
                mover.velocity = mover.ride.velocity.with_y(mover.velocity.y);
                *stride = DVec3::Y * wanted.y;
                return take_stride(mover, stride, mode, room);
            }
            mover.feet = staying.feet;
            mover.velocity = mover.ride.velocity;
            *stride = DVec3::ZERO;
            overlaps = overlaps_staying;
        }
    }
    overlaps
}

/// The normals of the fixed things that the capsule touched at `start`, if it has since gone in between two opposite
/// edges among them. A stride that is longer than such a gap can jump it, and a slow swimmer could then never get back.
fn sides_of_jumped_pinch(mover: &Mover<'_>, start: DVec3) -> Option<Normals> {
    let contacts = mover.obstacles.contacts(mover.capsule, start, mover.touching() / 10.0);
    let fixed = contacts.iter().filter(|contact| contact.prop.is_none());
    let normals: Normals =
        fixed.filter_map(|contact| mover.settings.allowed_motion(contact.normal).try_normalize()).collect();
    let moved = mover.feet - start;
    for (index, normal) in normals.iter().enumerate() {
        for other in &normals[..index] {
            if normal.dot(*other) < -0.5 && moved.dot(*normal + *other) < -mover.touching() / 5.0 {
                return Some(normals);
            }
        }
    }
    None
}

/// The nearest place to `feet` where this `capsule` is clear of everything, if one is within half its radius.
pub fn room_near(mover: &Mover<'_>, feet: DVec3, capsule: Capsule) -> Option<DVec3> {
    if mover.obstacles.contacts(capsule, feet, 0.0).is_empty() {
        return Some(feet);
    }
    let mut trial = Mover { feet, capsule, ..mover.clone() };
    let reach = mover.capsule.radius / 2.0;
    let is_clear = push_out(&mut trial, &mut DVec3::default(), CollisionMode::Free, reach).is_empty();
    (is_clear && trial.feet.distance(feet) < reach).then_some(trial.feet)
}

//! Stepping up: tells the edge of a step from a wall.

use glam::DVec3;

use super::contacts::{Contact, SAME_FACE};
use super::{CollisionMode, Mover};
use crate::geometry::{at_height, horizontal};

/// How far the feet must rise to rest on the edge at `contact`, if that is the edge of a step that `mode` takes.
pub fn rise(mover: &Mover<'_>, contact: &Contact, mode: CollisionMode) -> Option<f64> {
    let inset = mover.touching() / 2.0;
    let radius = mover.capsule.radius;
    if contact.normal.y < -1e-6 {
        return None;
    }
    let sole = mover.capsule.bottom(mover.feet);
    // A capsule that lies down steps only with its lower end.
    if !mover.capsule.is_standing() && horizontal(contact.point - sole).length() > radius + inset {
        return None;
    }
    let onward = -horizontal(contact.normal).try_normalize()?;
    let beside = |along: f64, height: f64| at_height(horizontal(contact.point) + onward * along, height);
    let base = match mode {
        CollisionMode::Walk(ground) => ground.max(sole.y),
        CollisionMode::Swim(wish)
            if wish.dot(onward) <= 0.0 || contact.face.is_some_and(|face| mover.is_walkable(face)) =>
        {
            return None;
        }
        // A swimmer's feet hang between two treads, where a walker's would be on the lower.
        CollisionMode::Swim(_) => {
            let tread = mover.obstacles.top_below(beside(-inset, sole.y + radius), radius);
            tread.filter(|tread| mover.is_walkable(tread.normal)).map_or(sole.y, |tread| tread.point.y)
        }
        // Having walked off an edge, it does not land on it again.
        CollisionMode::Land
            if horizontal(mover.velocity - mover.obstacles.velocity_at(contact)).dot(onward) < -inset =>
        {
            return None;
        }
        CollisionMode::Land | CollisionMode::Free => sole.y,
    };
    let highest = base + mover.settings.step_height + inset / 10.0;
    let reach = Some(highest - contact.point.y + 2.0 * inset).filter(|reach| *reach > 0.0)?;
    let top = mover.obstacles.top_below(beside(inset, highest), reach)?;
    let under_center = (radius * radius - horizontal(contact.point - sole).length_squared()).max(0.0).sqrt();
    // Up to the radius, the contact is the edge itself. A higher step touches the capsule's side.
    let edge = if contact.normal.y > 1e-6 { contact.point.y } else { top.point.y };
    let is_beach = matches!(mode, CollisionMode::Swim(_)) && top.normal.dot(contact.normal) > SAME_FACE;
    (mover.is_walkable(top.normal) && !is_beach).then_some(edge + under_center - radius - sole.y)
}

/// The normal of the ground at `contact`. At an edge that is the top's, not the direction to the capsule.
pub fn top_normal(mover: &Mover<'_>, contact: &Contact) -> DVec3 {
    let inset = mover.touching() / 2.0;
    let probed = || {
        let inward = -horizontal(contact.normal).try_normalize()?;
        let above = contact.point + at_height(inward, 2.0) * inset;
        mover.obstacles.top_below(above, 4.0 * inset).map(|top| top.normal)
    };
    contact.face.or_else(probed).filter(|normal| mover.is_walkable(*normal)).unwrap_or(DVec3::Y)
}

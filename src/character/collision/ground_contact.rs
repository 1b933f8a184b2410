//! Finds the ground under the capsule, and snaps the capsule down to it.

use glam::{DVec2, DVec3};

use super::contacts::Contact;
use super::push_out::push_out;
use super::{CollisionMode, Mover, cleft, stair};
use crate::geometry::horizontal;

/// Moving off the ground faster than this, in m/s, is leaving it.
const LEAVING: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundContact {
    pub point: DVec3,
    /// The ground's normal. On an edge, it is the normal of the top.
    pub normal: DVec3,
    /// The velocity of the ground at `point`.
    pub velocity: DVec3,
    /// An index into the props of the surroundings in which it was found.
    pub prop: Option<usize>,
    /// Whether steep faces hold the capsule up between them. `normal` is then that of their crease.
    pub is_cleft: bool,
}

/// How fast ground with this `normal` rises under a walker who has this level `velocity` over it.
pub fn climb_rate(normal: DVec3, velocity: DVec2) -> f64 {
    0.0 - horizontal(normal).dot(velocity) / normal.y
}

/// What the capsule would meet on its way down.
struct Ground {
    drop: f64,
    contact: Contact,
    is_cleft: bool,
}

impl Ground {
    fn ground_contact(&self, mover: &Mover<'_>) -> GroundContact {
        let Contact { point, normal, prop, .. } = self.contact;
        let normal = if mover.is_walkable(normal) { stair::top_normal(mover, &self.contact) } else { DVec3::Y };
        let velocity = mover.obstacles.velocity_at(&self.contact);
        GroundContact { point, normal, velocity, prop, is_cleft: self.is_cleft }
    }
}

/// The ground that the capsule rests on and is not leaving.
pub fn find(mover: &Mover<'_>, mode: CollisionMode) -> Option<GroundContact> {
    rests_on(mover, &nearest(mover, mover.touching(), mode)?, mode)
}

/// The ground that a fall has ended on. The fall `is_held` if it has made hardly any of its last move.
pub fn land(mover: &mut Mover<'_>, is_held: bool) -> Option<GroundContact> {
    let ground = nearest(mover, mover.touching(), CollisionMode::Land)?;
    // A light thing that is pinned in a cleft takes none of the fall's speed, though it holds the capsule up.
    if ground.is_cleft && is_held {
        mover.velocity = mover.obstacles.velocity_at(&ground.contact);
    }
    let ground_contact = rests_on(mover, &ground, CollisionMode::Land)?;
    // Each side of a cleft takes only the speed that goes into it, which is hardly any of a fall's.
    if ground.is_cleft {
        mover.velocity.y = mover.velocity.y.max(ground_contact.velocity.y);
    }
    Some(ground_contact)
}

fn rests_on(mover: &Mover<'_>, ground: &Ground, mode: CollisionMode) -> Option<GroundContact> {
    let ground_contact = ground.ground_contact(mover);
    let touched = ground.contact.normal;
    // A jump that only brushes a rim does not land on it, and a swimmer who slides up over one does not take off.
    let away = if matches!(mode, CollisionMode::Land | CollisionMode::Free) && mover.is_walkable(touched) {
        touched
    } else {
        ground_contact.normal
    };
    // A giant may still have a small jump.
    let leaving = (LEAVING * mover.settings.size()).min(LEAVING.max(mover.settings.walk.jump_speed / 4.0));
    let velocity = mover.velocity - ground_contact.velocity;
    if velocity.dot(away) >= leaving {
        return None;
    }
    if mode == CollisionMode::Land && !ground.is_cleft && jumps_over_bump(mover, velocity) {
        return None;
    }
    Some(ground_contact)
}

/// Whether a jump with this `velocity` is rising well clear of what it touches. It lands on a slope or on stairs that go
/// on, but a rock must not end it.
fn jumps_over_bump(mover: &Mover<'_>, velocity: DVec3) -> bool {
    let seconds = velocity.y / (2.0 * mover.obstacles.around.gravity);
    let rise = velocity.y * seconds;
    if velocity.y <= 0.0 || rise < mover.capsule.radius || !rise.is_finite() {
        return false;
    }
    // A slope that goes on would reach this place, so ground that is not even half as high is past a bump.
    let place = mover.feet + velocity * seconds;
    let height = mover.settings.height;
    mover.obstacles.top_below(place + DVec3::Y * height, height + rise / 2.0).is_none()
}

/// Lowers the feet onto ground within `reach`, so that walking follows slopes and stairs down.
pub fn snap_down(mover: &mut Mover<'_>, reach: f64, mode: CollisionMode) -> Option<GroundContact> {
    let start = mover.feet;
    let touching = mover.touching();
    for _ in 0..3 {
        let Some(ground) = nearest(mover, reach - (start.y - mover.feet.y), mode) else { break };
        let ground_contact = ground.ground_contact(mover);
        if mover.feet == start && runs_off_rim(mover, &ground, &ground_contact, reach) {
            return (ground.drop < touching).then_some(ground_contact);
        }
        mover.feet.y -= ground.drop;
        // Even a short drop can lower it into the side of a cleft. A prop may already be pressing on it a little.
        let max_depth = |overlap: &Contact| if overlap.prop.is_some() { touching } else { touching / 4.0 };
        let is_jammed = (ground.drop > touching || ground.is_cleft)
            && push_out(mover, &mut DVec3::default(), mode, reach)
                .iter()
                .any(|overlap| overlap.gap < -max_depth(overlap));
        // It is not squeezed aside by more than it drops.
        if is_jammed || horizontal(mover.feet - start).length() > start.y - mover.feet.y + touching {
            mover.feet = start;
            return (ground.drop <= touching).then_some(ground_contact);
        }
        if ground.drop <= touching {
            return Some(ground_contact);
        }
    }
    mover.feet = start;
    None
}

/// Whether following the rim of a drop would pull the capsule down faster than gravity does.
fn runs_off_rim(mover: &Mover<'_>, ground: &Ground, ground_contact: &GroundContact, reach: f64) -> bool {
    let outward = horizontal(ground.contact.normal - ground_contact.normal);
    let speed = horizontal(mover.velocity - ground_contact.velocity).dot(outward.normalize_or_zero());
    let has_step_below = || {
        let below = mover
            .obstacles
            .top_below(mover.capsule.bottom(mover.feet) + DVec3::Y * mover.touching(), reach + 2.0 * mover.touching());
        below.is_some_and(|top| mover.is_walkable(top.normal))
    };
    ground.contact.face.is_none()
        && outward.length() > 1e-3
        && speed > (mover.obstacles.around.gravity * mover.capsule.radius * ground.contact.normal.y).sqrt()
        && !has_step_below()
}

fn nearest(mover: &Mover<'_>, reach: f64, mode: CollisionMode) -> Option<Ground> {
    // Most ticks end on the ground, where the short search is enough.
    let near = search(mover, mover.touching().min(reach), reach, mode);
    if near.is_none() && reach > mover.touching() { search(mover, reach, reach, mode) } else { near }
}

/// The highest ground that is within `range` of the capsule, and within `reach` straight down.
fn search(mover: &Mover<'_>, range: f64, reach: f64, mode: CollisionMode) -> Option<Ground> {
    let touching = mover.touching();
    let contacts = mover.contacts(range);
    if contacts.is_empty() {
        return None;
    }
    // A roof pushes the capsule a little way off each edge that lifts it, and that edge still holds it up.
    let is_under_roof = contacts.iter().any(|contact| contact.normal.y < -1e-6 && contact.gap < touching / 4.0);
    let perch_gap = if is_under_roof { touching } else { touching / 200.0 };
    let ground = |contact: Contact| {
        let drop = if mover.is_walkable(contact.normal) {
            contact.gap / contact.normal.y
        } else if contact.gap < perch_gap && contact.normal.y > 1e-6 && stair::rise(mover, &contact, mode).is_some() {
            0.0
        } else {
            return None;
        };
        (drop <= reach).then_some(Ground { drop: drop.max(0.0), contact, is_cleft: false })
    };
    let plain = contacts.iter().copied().filter_map(ground).min_by(|a, b| a.drop.total_cmp(&b.drop));
    let cleft = || Some(Ground { is_cleft: true, ..ground(cleft::ground(mover, &contacts)?)? });
    // A cleft may hold the capsule above the ground at its bottom.
    let cleft = if plain.as_ref().is_none_or(|plain| plain.drop > touching) { cleft() } else { None };
    plain.into_iter().chain(cleft).min_by(|a, b| a.drop.total_cmp(&b.drop))
}

//! How far back from the character the camera can go, and still see it.

use glam::DVec3;
use rapier3d_f64::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d_f64::parry::shape::Ball;

use crate::character::{CharacterSettings, Surroundings, is_waterfall};
use crate::geometry::{Aabb, Pose, bisect, horizontal};
use crate::water::{Member, Mode, Water};

/// The camera keeps this far from the ground, which is more than the near plane reaches.
const CLEARANCE: f64 = 0.2;
const MOST_WATER_SAMPLES: f64 = 32.0;

/// How much of the way from `head` to `wanted` is clear of the ground, and of props larger than the character.
pub fn of_solids(around: &Surroundings, character: &CharacterSettings, head: DVec3, wanted: DVec3) -> f64 {
    // It must start clear, wherever the capsule is.
    let radius = CLEARANCE.min(0.7 * character.capsule_radius());
    let swept = Aabb::new(head.min(wanted) - radius, head.max(wanted) + radius);
    let options =
        ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..ShapeCastOptions::default() };
    let large =
        around.props.iter().filter(|prop| prop.shape.compute_local_aabb().extents().max_element() > character.height);
    let ground = around.ground.shapes_near(&swept).map(|(pose, shape)| (pose, shape));
    let hits = ground.chain(large.map(|prop| (&prop.pose, &prop.shape))).filter_map(|(pose, shape)| {
        let start = Pose::from_translation(head);
        cast_shapes(&start, wanted - head, &Ball::new(radius), pose, DVec3::ZERO, &**shape, options).ok()?
    });
    hits.map(|hit| hit.time_of_impact).fold(1.0, f64::min)
}

/// How much of its height over `head` the camera can keep, to follow through a low tunnel rather than be pushed in.
pub fn of_roof(around: &Surroundings, character: &CharacterSettings, head: DVec3, wanted: DVec3) -> f64 {
    if of_solids(around, character, head, wanted) == 1.0 {
        return 1.0;
    }
    let level = wanted.with_y(head.y);
    let reach = of_solids(around, character, head, level);
    let places = [0.0, 0.5, 0.95].map(|share| head.lerp(level, share * reach));
    let under_roof = |place: DVec3| of_solids(around, character, place, place.with_y(wanted.y));
    places.map(under_roof).into_iter().filter(|share| *share < 1.0).fold(1.0, |least, share| (0.95 * share).min(least))
}

/// How much of the way from a dry `head` to `wanted` comes before a waterfall, or any sheet of water with air behind it.
pub fn of_falling_water(water: &Water, head: DVec3, wanted: DVec3) -> f64 {
    let can_hang = |member: Member| match member {
        Member::Body(index) => water.registry.bodies[index].footprint.river().is_some(),
        Member::Volume(_) => true,
        Member::Exclusion(_) => false,
    };
    let members = water.registry.members_in(horizontal(head.min(wanted)), horizontal(head.max(wanted)));
    let is_wet = |share: f64| water.sample_without_depth(head.lerp(wanted, share), Mode::StillWater).inside;
    if !members.into_iter().any(can_hang) || is_wet(0.0) {
        return 1.0;
    }
    let length = head.distance(wanted);
    let count = (length / CLEARANCE).ceil().clamp(1.0, MOST_WATER_SAMPLES);
    let mut shares = (1..=count as usize).map(|index| index as f64 / count);
    let Some(wet) = shares.find(|share| is_wet(*share)) else { return 1.0 };
    if !is_waterfall(water, head.lerp(wanted, wet)) && shares.all(is_wet) {
        return 1.0;
    }
    let (dry, _) = bisect(wet - 1.0 / count, wet, 8, |share| !is_wet(share));
    (dry - CLEARANCE / length).max(0.0)
}

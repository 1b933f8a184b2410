//! Whether the water around the character can be swum in.

use glam::DVec3;

use super::body::{Body, State};
use super::math::VECTOR_EPSILON;
use super::memory::Memory;
use super::settings::CharacterSettings;

/// A surface steeper than 60 degrees has no float line. On a body of water it is a waterfall, and on a volume, such
/// as the side of a ball of water, it is swum out of.
pub const MIN_UPWARD_NORMAL: f64 = 0.5;

/// What is wrong with the water for swimming.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    Nothing,
    Waterfall,
    Immersion,
    FluidHeight,
    TooHigh,
}

/// The face of a steep wave is no waterfall, so the normal of the still surface decides.
pub fn is_waterfall(still_normal: DVec3) -> bool {
    still_normal.y < MIN_UPWARD_NORMAL
}

/// Whether a surface with this `normal`, waves included, is steep enough to ask if it is a waterfall.
pub fn may_be_waterfall(normal: DVec3) -> bool {
    normal.y < 1.6 * MIN_UPWARD_NORMAL
}

/// Whether a swim can go on, for a body that is swimming, and otherwise whether one can start.
pub fn can_swim(body: &Body, memory: &Memory, settings: &CharacterSettings) -> bool {
    if memory.moves.water_jump.is_rising {
        return false;
    }
    // A lying swimmer who has run aground swims on until it stands, or it would fall while its feet came down.
    let is_getting_up = is_aground(body, settings) && body.axis != DVec3::Y && !memory.pose.is_stranded;
    if memory.moves.mantle.is_under_way() || is_getting_up {
        return true;
    }
    find_hindrance(body, settings, body.state == State::Swim) == Hindrance::Nothing
}

/// What keeps a swim from going on if it `is_under_way`, and otherwise from starting.
pub fn find_hindrance(body: &Body, settings: &CharacterSettings, is_under_way: bool) -> Hindrance {
    if body.water.is_waterfall {
        Hindrance::Waterfall
    } else if counted_immersion(body, settings, is_under_way) + VECTOR_EPSILON
        < needed_immersion(settings, is_under_way)
    {
        Hindrance::Immersion
    } else if body.water.depth + VECTOR_EPSILON < needed_depth(settings, is_under_way) {
        Hindrance::FluidHeight
    } else if !is_under_way && center_above_surface(body) > settings.sensor.activation_distance + VECTOR_EPSILON {
        Hindrance::TooHigh
    } else {
        Hindrance::Nothing
    }
}

/// The sensor's line is as tall as a standing body, so it can be dry above a diver who is wholly under water, as in a
/// flooded passage or under a boat. Where the water is deep enough, a swim therefore goes on by the capsule's wet share.
fn counted_immersion(body: &Body, settings: &CharacterSettings, is_under_way: bool) -> f64 {
    if !is_under_way || body.water.depth < settings.swim.leave_depth * body.height {
        return body.water.immersion;
    }
    let reach = body.reach_below(body.axis);
    // A back that grazes the air of a pocket does not end a dive.
    if body.axis != DVec3::Y && body.is_covered_to(body.center().y + reach - body.radius - body.feet.y) {
        return body.water.immersion * body.height / (2.0 * reach);
    }
    body.water.immersion * (body.height / body.stature)
}

pub fn needed_immersion(settings: &CharacterSettings, is_under_way: bool) -> f64 {
    if is_under_way { settings.swim.leave_depth } else { settings.swim.swim_depth }
}

/// The least depth of water, from its surface to the floor.
pub fn needed_depth(settings: &CharacterSettings, is_under_way: bool) -> f64 {
    let heights = if is_under_way { settings.sensor.leave_fluid_height } else { settings.sensor.enter_fluid_height };
    heights * settings.height
}

/// How much deeper the water is than a swim needs to go on.
pub fn spare_depth(body: &Body, settings: &CharacterSettings) -> f64 {
    body.water.depth - (settings.swim.leave_depth * body.height).max(needed_depth(settings, true))
}

/// Whether it swims in water that is too shallow for that.
pub fn is_aground(body: &Body, settings: &CharacterSettings) -> bool {
    body.state == State::Swim && body.water.immersion > 0.0 && spare_depth(body, settings) < 0.0
}

pub fn center_above_surface(body: &Body) -> f64 {
    body.feet.y + body.height / 2.0 - body.water.surface.unwrap_or(f64::NEG_INFINITY)
}

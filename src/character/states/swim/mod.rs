//! Swimming, as a list of phases. Each takes what the one before it left in a [`Swim`].

mod bob;
mod float_line;
mod sense;
mod turning;
mod velocity;
mod wish;

pub use self::sense::Swim;
use crate::character::Character;
use crate::character::collision::{Footing, Gait, footing, travel};
use crate::character::moves::{breach, breath, dash, duck_dive, mantle};
use crate::character::sensor::LEAST_UPWARD_NORMAL;
use crate::character::settings::{FLOAT_MARGIN, USUAL_HEIGHT};
use crate::character::step::Step;

/// The numbers in the swim that no tunable sets, by the names that exported code takes them under.
pub const SWIM_CONSTANTS: &[(&str, f64)] = &[
    ("USUAL_HEIGHT", USUAL_HEIGHT),
    ("FLOAT_MARGIN", FLOAT_MARGIN),
    ("LINE_TOLERANCE", sense::LINE_TOLERANCE),
    ("LEAST_UPWARD_NORMAL", LEAST_UPWARD_NORMAL),
    ("LINE_REACH", float_line::LINE_REACH),
    ("SETTLE_RATE", float_line::SETTLE_RATE),
    ("PLUNGE_SPEED", float_line::PLUNGE_SPEED),
    ("SPRING_REACH", sense::SPRING_REACH),
    ("DUCK_PITCH", duck_dive::PITCH),
    ("DUCK_DEPTH", duck_dive::DEPTH),
    ("DUCK_SPENT", duck_dive::SPENT),
    ("MANTLE_RISING", mantle::RISING),
    ("MANTLE_CROSSING", mantle::CROSSING),
    ("GULP", breath::GULP),
    ("ROOF_REACH", breath::ROOF_REACH),
];

pub fn step(character: &mut Character, step: &mut Step<'_>) -> Option<Footing> {
    if mantle::advance(character, step) {
        return footing::find(&step.mover, Gait::Free).filter(|_| character.memory.mantle.is_none());
    }
    let mut swim = Swim::sense(character, step);
    let ducks = duck_dive::update(&swim, character, step);
    wish::steer(&mut swim, character, step);
    wish::choose_level(&mut swim, character, step);
    turning::pitch(&mut swim, character, step);
    dash::begin(character, step);
    wish::aim(&mut swim, character, step);
    velocity::drag(&mut swim, step);
    velocity::thrust(&mut swim, step);
    velocity::limit(&mut swim, step);
    dash::hold(&mut swim, character, step);
    if ducks {
        duck_dive::kick(&mut swim, step);
    }
    velocity::carry(&mut swim);
    if breach::leap(&swim, character, step) {
        return None;
    }
    if step.settings.swim.bob_frequency > 0.0 {
        bob::spring(&mut swim, step);
    } else {
        float_line::hold(&mut swim, step);
    }
    travel(&swim, step);
    if !swim.dives {
        mantle::begin(character, step, swim.level_wish, swim.surface);
    }
    footing::find(&step.mover, Gait::Free)
}

fn travel(swim: &Swim, step: &mut Step<'_>) {
    step.set_velocity(swim.free.velocity);
    let displacement = step.mover.velocity * step.around.dt;
    travel::by(&mut step.mover, displacement, if swim.dives { Gait::Free } else { Gait::Swim(swim.level_wish) });
    if swim.settling.abs() > 1e-9 {
        // Kept out of the velocity, so that it neither slides the swimmer off a beach nor reads as a plunge.
        travel::by(&mut step.mover, glam::DVec3::Y * swim.settling, Gait::Land);
    }
}

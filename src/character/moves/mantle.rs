//! Climbing out of the water onto a ledge, without a jump.

use glam::{DVec2, DVec3, FloatExt};

use crate::character::Character;
use crate::character::collision::top_below;
use crate::character::settings::Mantle;
use crate::character::step::Step;
use crate::geometry::{at_height, horizontal, smoothstep};

/// Starts a climb if a swimmer at the `surface` has just run into a ledge along `wish`.
pub fn begin(character: &mut Character, step: &Step<'_>, wish: DVec2, surface: f64) {
    if character.is_surface_swimming(step.settings) {
        character.memory.mantle = find(step, wish, surface);
    }
}

/// The climb onto the wall that the swimmer has just run into, if `wish` pushes against it, its
/// top is in reach of the `surface`, and there is room to stand there.
fn find(step: &Step<'_>, wish: DVec2, surface: f64) -> Option<Mantle> {
    let mover = &step.mover;
    let reach = step.settings.swim.mantle_height;
    let wall = mover.wall.filter(|_| reach > 0.0)?;
    let onward = -horizontal(wall.normal).normalize();
    if wish.normalize_or_zero().dot(onward) < 0.5 {
        return None;
    }
    let stand_at = horizontal(wall.point) + onward * mover.capsule.radius;
    let highest = surface + reach + 1e-3;
    let (top, normal) =
        top_below(at_height(stand_at, highest), highest - wall.point.y.min(surface) + 0.05, step.around)?;
    // On a slope the capsule rests a little above the ground under its axis.
    let to = at_height(stand_at, top + mover.capsule.radius * (1.0 / normal.y - 1.0));
    let is_clear = || mover.has_room(to) && mover.has_room(mover.feet.with_y(to.y));
    (mover.is_walkable(normal) && is_clear()).then_some(Mantle { from: mover.feet, to, progress: 0.0 })
}

/// Up first, and then over the edge. Returns whether a climb was under way, and so took the tick.
pub fn advance(character: &mut Character, step: &mut Step<'_>) -> bool {
    let Some(mut mantle) = character.memory.mantle.take() else { return false };
    let dt = step.around.dt;
    mantle.progress = (mantle.progress + dt / step.settings.swim.mantle_time + 1e-9).min(1.0);
    let over = horizontal(mantle.from).lerp(horizontal(mantle.to), smoothstep((mantle.progress - 0.6) / 0.4));
    let feet = at_height(over, mantle.from.y.lerp(mantle.to.y, smoothstep(mantle.progress / 0.72)));
    character.turn_toward(horizontal(mantle.to - mantle.from), step.settings.walk.turn_rate * dt);
    let is_done = mantle.progress >= 1.0;
    step.set_velocity(if is_done { DVec3::ZERO } else { (feet - step.mover.feet) / dt });
    step.mover.feet = feet;
    character.memory.mantle = (!is_done).then_some(mantle);
    true
}

//! Climbing out of the water onto a ledge, without a jump.

use glam::{DQuat, DVec2, DVec3, FloatExt};

use crate::character::collision::travel::room_near;
use crate::character::settings::{Deck, Mantle};
use crate::character::step::Step;
use crate::character::{Character, riding};
use crate::geometry::{at_height, horizontal, smoothstep};

/// The shares of a climb in which it rises, from the start, and goes over the edge, to the end.
pub const RISING: f64 = 0.72;
pub const CROSSING: f64 = 0.4;

/// The places along the edge that are tried, in radii. On a stair, straight ahead is often against the next step.
const ASIDE: [f64; 7] = [0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0];

/// Starts a climb if a swimmer at the `surface` has just run into a ledge along `wish`.
pub fn begin(character: &mut Character, step: &Step<'_>, wish: DVec2, surface: f64) {
    if character.is_surface_swimming(step.settings)
        && let Some((mantle, prop)) = find(step, wish, surface)
    {
        character.memory.mantle = Some(mantle);
        character.memory.deck = prop.map(|index| Deck { prop: step.around.props[index].id.clone(), ..Deck::default() });
    }
}

/// The climb onto the wall that the swimmer has just run into, and the prop that it ends on. `wish` must push against
/// the wall.
fn find(step: &Step<'_>, wish: DVec2, surface: f64) -> Option<(Mantle, Option<usize>)> {
    let wall = step.mover.wall.filter(|_| step.settings.swim.mantle_height > 0.0)?;
    let onward = -horizontal(wall.normal).normalize();
    if wish.normalize_or_zero().dot(onward) < 0.5 {
        return None;
    }
    let place = |aside: f64| horizontal(wall.point) + (onward + onward.perp() * aside) * step.mover.capsule.radius;
    let top = |aside: f64| top_at(step, place(aside), wall.point.y, surface);
    // A wall that is too high costs one look.
    top(0.0)?;
    ASIDE.into_iter().filter_map(top).find(|(mantle, _)| has_room(step, mantle))
}

/// The climb to `stand_at`, if the top there is in reach of the `surface`.
fn top_at(step: &Step<'_>, stand_at: DVec2, touched: f64, surface: f64) -> Option<(Mantle, Option<usize>)> {
    let mover = &step.mover;
    let (reach, radius, size) = (step.settings.swim.mantle_height, mover.capsule.radius, step.settings.size());
    let highest = surface + reach + 1e-3 * size;
    let top = mover.obstacles.top_below(at_height(stand_at, highest), highest - touched.min(surface) + 0.05 * size);
    let top = top.filter(|top| mover.is_walkable(top.normal))?;
    // On a slope the capsule rests a little above the ground under its axis.
    let to = at_height(stand_at, top.height + radius * (1.0 / top.normal.y - 1.0));
    Some((Mantle { from: mover.feet, to, progress: 0.0 }, top.prop))
}

/// Whether there is room all the way, and to stand at the end.
fn has_room(step: &Step<'_>, mantle: &Mantle) -> bool {
    let (mover, to) = (&step.mover, mantle.to);
    // Places half a radius apart, where a smooth step is half as fast again as its mean.
    let longest = ((to.y - mover.feet.y).abs() / RISING).max(horizontal(to - mover.feet).length() / CROSSING);
    let places = (3.0 * longest / mover.capsule.radius).ceil();
    let is_free = |place: usize| room_near(mover, place_at(mantle, place as f64 / places)).is_some();
    mover.has_room(to, step.settings.height) && (1..places as usize).all(is_free)
}

/// Up first, and then over the edge.
fn place_at(Mantle { from, to, .. }: &Mantle, progress: f64) -> DVec3 {
    let over = horizontal(*from).lerp(horizontal(*to), smoothstep((progress - (1.0 - CROSSING)) / CROSSING));
    at_height(over, from.y.lerp(to.y, smoothstep(progress / RISING)))
}

/// Returns whether a climb was under way, and so took the tick. One whose way has closed is given up.
pub fn advance(character: &mut Character, step: &mut Step<'_>) -> bool {
    let Some(mut mantle) = character.memory.mantle.take() else { return false };
    let (dt, ride) = (step.around.dt, riding::at(character, step.around, mantle.to));
    if ride.deck.is_some() {
        let back = DQuat::from_rotation_y(ride.turn.to_radians()) * (mantle.from - mantle.to);
        mantle.to += ride.shift;
        mantle.from = mantle.to + back;
    }
    mantle.progress = (mantle.progress + dt / step.settings.swim.mantle_time + 1e-9).min(1.0);
    let Some(feet) = room_near(&step.mover, place_at(&mantle, mantle.progress)) else {
        step.set_velocity(ride.velocity);
        return false;
    };
    character.turn_toward(horizontal(mantle.to - mantle.from), step.settings.walk.turn_rate * dt);
    let is_done = mantle.progress >= 1.0;
    step.set_velocity(if is_done { ride.velocity } else { (feet - step.mover.feet) / dt });
    step.mover.feet = feet;
    if let Some(deck) = &mut character.memory.deck {
        deck.velocity = horizontal(ride.velocity);
    }
    character.memory.mantle = (!is_done).then_some(mantle);
    true
}

//! Steers the other swimmers: along their paths, after the character, or away from it.

use glam::{DVec2, DVec3};

use crate::character::{Input, State, Steering, autopilot};
use crate::geometry::{heading_of, horizontal, pitch_of};
use crate::kernel::swim::settings::DiveBy;
use crate::scene::Behavior;
use crate::sim::components::{Controls, Pawn, Swimmer};
use crate::sim::entities::Query;

/// A swimmer has arrived within this many metres of a point.
const ARRIVED: f64 = 1.0;
/// A swimmer that rises and dives by the buttons leaves them alone within this many metres of the right height.
const LEVEL_ENOUGH: f64 = 0.5;
/// However widely it turns, it goes back for a point that it has missed by more than this many metres.
const MAX_MISS: f64 = 8.0;

/// `player` is where the character's feet are.
pub fn steer_swimmers(mut swimmers: Query<'_, (&mut Swimmer, &Pawn, &mut Controls)>, player: Option<DVec3>, dt: f64) {
    for (swimmer, pawn, controls) in &mut swimmers {
        let way = choose_way(swimmer, pawn, player);
        if let Some(way) = way {
            controls.input = autopilot::follow_view(input_along(way, pawn), &pawn.character, &pawn.settings, dt);
        } else if swimmer.was_steering {
            controls.input = Input { look: controls.input.look, ..Input::default() };
        }
        swimmer.was_steering = way.is_some();
        for change in swimmer.driven.drain(..) {
            change.apply(&mut controls.input);
        }
    }
}

/// The input that takes a swimmer this `way`. It rises and dives by the buttons if its tuning does not do so by aim.
fn input_along(way: DVec3, Pawn { character, settings, .. }: &Pawn) -> Input {
    let heading = horizontal(way).try_normalize().map_or(character.facing, heading_of);
    let mut input = Input { movement: DVec2::Y, look: DVec2::new(heading, pitch_of(way)), ..Input::default() };
    if character.state != State::Swim || settings.is_side_on() {
        return input;
    }
    let is_diving = character.is_diving(settings);
    if !is_diving && character.breath(settings).is_some_and(|left| left < 1.0) {
        // It gets its breath back before it dives again.
        input.look.y = 0.0;
    } else if settings.swim.handling(!is_diving).steering == Steering::Level {
        input.movement.y = (horizontal(way).length() / way.y.abs().max(f64::MIN_POSITIVE)).min(1.0);
        input.jump = is_diving && way.y > LEVEL_ENOUGH;
        input.crouch = way.y < -LEVEL_ENOUGH;
    } else if !is_diving && settings.swim.dive_by == DiveBy::Button {
        input.crouch = way.y < -LEVEL_ENOUGH;
    }
    input
}

/// The direction that the swimmer wants to go in, if any.
fn choose_way(swimmer: &mut Swimmer, pawn: &Pawn, player: Option<DVec3>) -> Option<DVec3> {
    let feet = pawn.character.position;
    let seen = player.map(|player| player - feet).filter(|way| way.length() <= swimmer.settings.sight);
    match (swimmer.settings.behavior, seen) {
        (Behavior::Idle, _) => None,
        // Out of the water, a chaser that went on pushing would pin the character in a corner.
        (Behavior::Chase, _) if swimmer.is_touching_player && pawn.character.state != State::Swim => None,
        (Behavior::Chase, Some(way)) => Some(way),
        (Behavior::Flee, Some(way)) => Some(-way),
        _ => follow_path(swimmer, pawn),
    }
}

fn follow_path(swimmer: &mut Swimmer, pawn: &Pawn) -> Option<DVec3> {
    let path = &swimmer.settings.path;
    // One round of the path is enough to find that it has arrived everywhere.
    for _ in 0..path.len() {
        if swimmer.settings.loops {
            swimmer.next_point %= path.len();
        }
        let way = pawn.settings.allowed_motion(path.get(swimmer.next_point)? - pawn.character.position);
        if !has_arrived(pawn, way) {
            return Some(way);
        }
        swimmer.next_point += 1;
    }
    None
}

/// Whether the swimmer is as near as it can get to the point that is this `way` off.
fn has_arrived(pawn: &Pawn, way: DVec3) -> bool {
    let Pawn { character, settings, .. } = pawn;
    // A swimmer at the surface cannot rise, and a walker can neither rise nor sink.
    let is_level = character.state == State::Walk || (character.is_surface_swimming(settings) && way.y > 0.0);
    let distance = if is_level { horizontal(way).length() } else { way.length() };
    // One that has passed a point inside its turning circle would only orbit it.
    let handling = settings.swim.handling(!character.is_diving(settings));
    let turns_body = matches!(handling.steering, Steering::Body | Steering::Fly);
    let circle = 2.0 * character.velocity.length() / handling.turn_rate.to_radians();
    distance <= ARRIVED || (turns_body && distance < circle.min(MAX_MISS) && way.dot(character.velocity) < 0.0)
}

//! A tick of the character: move, sense, choose.

use glam::{DVec2, DVec3};

use super::collision::{Footing, Gait, Mover, footing, travel};
use super::moves::{breath, dash, stamina, water_jump};
use super::states::{climb, fall, swim, walk};
use super::step::{Pressed, Step};
use super::{
    BodyFacing, Character, CharacterSettings, Happening, Input, Load, Memory, Outcome, Reading, State, Surroundings,
    choice, posture, riding,
};
use crate::geometry::{horizontal, wrap_degrees};
use crate::property::WORLD_LIMIT;

/// The character where `settings` place it, sensed and in its chosen state.
pub fn spawn(settings: &CharacterSettings, around: &Surroundings) -> Character {
    let mut character = Character {
        position: settings.position,
        velocity: settings.velocity,
        facing: wrap_degrees(settings.facing.unwrap_or(settings.look.x)),
        state: settings.state,
        reading: Reading::DRY,
        memory: settings.memory.clone(),
        can_run: [false; 4],
        footing: None,
    };
    look_around(&mut character, settings, around);
    choice::choose(&mut character, settings, around, &Input::default());
    character
}

/// A character of this `tuning` at rest at `feet`, facing +Z, and in `state` if that can go on. Nothing of where
/// the scene starts it, or of what it was doing there, comes along.
pub fn at_rest(tuning: &CharacterSettings, feet: DVec3, state: State, around: &Surroundings) -> Character {
    let settings = CharacterSettings {
        position: feet,
        velocity: DVec3::ZERO,
        look: DVec2::ZERO,
        facing: None,
        state,
        memory: Memory::default(),
        ..tuning.clone()
    };
    spawn(&settings, around)
}

/// Senses and chooses again without moving, after an edit, a teleport or a push.
pub fn reconsider(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    input: &Input,
    outcome: &mut Outcome,
) {
    look_around(character, settings, around);
    change_state(character, settings, around, input, outcome);
}

pub fn step(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    input: &Input,
    outcome: &mut Outcome,
) {
    let pressed = Pressed::note(input, &mut character.memory);
    if water_jump::begin(character, settings, pressed.jump, around.dt) {
        outcome.happenings.push(Happening::WaterJump);
        change_state(character, settings, around, input, outcome);
    }

    let stream = character.reading.middle.stream_force / 1000.0 * character.reading.immersion;
    let (mover, happenings) = (mover(character, settings, around), &mut outcome.happenings);
    let mut step = Step { settings, around, input, pressed, stream, mover, happenings };
    surface_from_terrain(&mut step);
    posture::resize(character, &mut step);
    character.footing = match character.state {
        State::Climb => climb::step(character, &mut step),
        State::Swim => swim::step(character, &mut step),
        State::Walk => walk::step(character, &mut step),
        State::Fall => fall::step(character, &mut step),
        State::None => {
            step.set_velocity(DVec3::ZERO);
            travel::by(&mut step.mover, DVec3::ZERO, Gait::Free);
            footing::find(&step.mover, Gait::Free)
        }
    };
    character.position = step.mover.feet.clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT));
    character.velocity = step.mover.velocity;
    posture::follow_flight(character);
    dash::age(character, &step);
    stamina::refill(character, &step);
    breath::draw(character, &mut step);
    if settings.body_facing == BodyFacing::View {
        outcome.view_turn = step.mover.ride.turn;
        character.facing = wrap_degrees(input.look.x + outcome.view_turn);
    }

    riding::push_back(&mut step);
    outcome.squeeze = travel::squeeze(&step.mover);
    outcome.loads.append(&mut step.mover.loads);
    sense_water(character, settings, around);
    change_state(character, settings, around, input, outcome);
    if let (State::Walk, Some(Footing { point, prop: Some(index), .. })) = (character.state, character.footing) {
        let prop = around.props[index].id.clone();
        outcome.loads.push(Load { prop, point, impulse: DVec3::ZERO, rider_mass: settings.mass });
    }
}

fn mover<'a>(character: &Character, settings: &'a CharacterSettings, around: &'a Surroundings) -> Mover<'a> {
    Mover::new(character.position, character.velocity, character.capsule(settings), settings, around)
}

/// Terrain has no underside to be pushed out of, and an edit can raise it over the character.
fn surface_from_terrain(step: &mut Step<'_>) {
    let feet = &mut step.mover.feet;
    let ground = step.around.ground.terrain().and_then(|terrain| terrain.height_at(horizontal(*feet)));
    feet.y = ground.map_or(feet.y, |ground| ground.max(feet.y));
}

fn look_around(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    let gait = if character.state == State::Fall { Gait::Land } else { Gait::Free };
    character.footing = footing::find(&mover(character, settings, around), gait);
    sense_water(character, settings, around);
}

fn sense_water(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    character.reading = if settings.sensor.enabled {
        Reading::take(&around.water, character.position, settings.height)
    } else {
        Reading::DRY
    };
}

fn change_state(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    input: &Input,
    outcome: &mut Outcome,
) {
    let from = character.state;
    choice::choose(character, settings, around, input);
    if character.state != from {
        let reason = choice::reason(character, from, settings);
        outcome.happenings.push(Happening::State { from, to: character.state, reason });
        if character.state == State::Swim {
            character.velocity.y *= settings.swim.entry_speed_kept;
        }
    }
}

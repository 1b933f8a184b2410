//! A tick of the character: move, sense, choose.

use glam::{DVec2, DVec3};

use super::collision::{CollisionMode, GroundContact, Mover, Obstacles, ground_contact, hold_back, travel};
use super::states::{climb, fall, swim, walk};
use super::step::StepContext;
use super::{
    BodyFacing, Character, CharacterEvent, CharacterSettings, Input, Load, Memory, Outcome, Reading, State,
    Surroundings, choice, placement, riding,
};
use crate::geometry::{NearbyGround, horizontal, wrap_degrees};
use crate::kernel::input::Buttons;
use crate::kernel::tick::Tick;
use crate::kernel::{controls, phases, posture};
use crate::property::WORLD_LIMIT;

/// The character where `settings` place it, sensed and in its chosen state.
pub fn spawn(settings: &CharacterSettings, around: &Surroundings) -> Character {
    let mut character = Character {
        position: settings.position,
        velocity: settings.allowed_motion(settings.velocity),
        facing: wrap_degrees(settings.facing.unwrap_or(settings.look.x)),
        state: settings.state,
        reading: Reading::DRY,
        memory: settings.memory.clone(),
        can_run: [false; 4],
        ground_contact: None,
    };
    // A file may hold any vector for the axis.
    let axis = &mut character.memory.pose.axis;
    if (axis.length() - 1.0).abs() > 1e-12 {
        *axis = axis.normalize_or(DVec3::Y);
    }
    placement::lie_down_to_fit(&mut character, settings, around);
    look_around(&mut character, settings, around);
    choice::choose(&mut character, settings, around, &Tick::default());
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
    let tick = tick_of(input, character, settings, around);
    change_state(character, settings, around, &tick, &mut outcome.events);
}

pub fn step(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    input: &Input,
    outcome: &mut Outcome,
) {
    let mut tick = tick_of(input, character, settings, around);
    character.velocity = settings.allowed_motion(character.velocity);
    tick.pressed = character.memory.held.update(&tick.held);
    let mut step = StepContext {
        settings,
        around,
        tick: &tick,
        stream: character.reading.middle.stream_force / 1000.0 * character.reading.immersion,
        mover: mover(character, settings, around),
        events: &mut outcome.events,
        ledge_prop: None,
    };
    try_water_jump(character, &mut step);
    surface_from_terrain(&mut step);
    update_posture(character, &mut step);

    character.ground_contact = match character.state {
        State::Climb => climb::step(character, &mut step),
        State::Swim => swim::step(character, &mut step),
        State::Walk => walk::step(character, &mut step),
        State::Fall => fall::step(character, &mut step),
        State::None => {
            step.set_velocity(DVec3::ZERO);
            travel::by(&mut step.mover, DVec3::ZERO, CollisionMode::Free);
            ground_contact::find(&step.mover, CollisionMode::Free)
        }
    };
    if settings.is_side_on() {
        // Only rounding has moved it out of its plane.
        step.mover.feet.z = character.position.z;
        step.mover.velocity.z = 0.0;
    }
    character.position = step.mover.feet.clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT));
    character.velocity = step.mover.velocity;

    if settings.body_facing == BodyFacing::View && !tick.ignores_view {
        outcome.view_turn = step.mover.ride.turn;
    }
    let mut body = character.body(settings);
    phases::advance_timers(&mut body, &mut character.memory, settings, &tick, outcome.view_turn);
    phases::end_tick(&body, &mut character.memory, settings, tick.dt, &mut step);
    character.facing = body.facing;

    riding::push_back(&mut step);
    outcome.squeeze = hold_back::squeeze(&step.mover);
    outcome.loads.append(&mut step.mover.loads);
    sense_water(character, settings, &step.mover.obstacles);
    change_state(character, settings, around, &tick, &mut outcome.events);
    if let (State::Walk, Some(GroundContact { point, prop: Some(index), .. })) =
        (character.state, character.ground_contact)
    {
        let prop = around.props[index].id.clone();
        outcome.loads.push(Load { prop, point, impulse: DVec3::ZERO, rider_mass: settings.mass });
    }
}

fn tick_of(input: &Input, character: &Character, settings: &CharacterSettings, around: &Surroundings) -> Tick {
    let mut tick = Tick {
        dt: around.dt,
        gravity: around.gravity,
        speed_scale: around.speed_scale,
        movement: input.movement,
        look: input.look,
        roll: input.roll,
        held: Buttons::of(input),
        ..Tick::default()
    };
    controls::interpret(&mut tick, &character.body(settings), &character.memory, settings, around.inverts_pitch);
    tick
}

/// A water jump comes before the state's step, since its arc is Fall's.
fn try_water_jump(character: &mut Character, step: &mut StepContext<'_>) {
    let mut body = character.body(step.settings);
    if phases::try_water_jump(&mut body, &mut character.memory, step.settings, step.tick, step) {
        character.velocity = body.velocity;
        character.ground_contact = None;
        change_state(character, step.settings, step.around, step.tick, step.events);
        step.mover.velocity = character.velocity;
    }
}

fn update_posture(character: &mut Character, step: &mut StepContext<'_>) {
    let mut body = character.body(step.settings);
    body.feet = step.mover.feet;
    posture::update(&mut body, &mut character.memory, step.settings, step.tick, step);
    step.mover.feet = body.feet;
    step.mover.capsule = character.capsule(step.settings);
}

fn mover<'a>(character: &Character, settings: &'a CharacterSettings, around: &'a Surroundings) -> Mover<'a> {
    Mover::new(character.position, character.velocity, character.capsule(settings), settings, around)
}

/// Terrain has no underside to be pushed out of, and an edit can raise it over the character.
fn surface_from_terrain(step: &mut StepContext<'_>) {
    let bottom = step.mover.capsule.bottom(step.mover.feet);
    if let Some(ground) = step.around.ground.terrain().and_then(|terrain| terrain.height_at(horizontal(bottom)))
        && ground > bottom.y
    {
        step.mover.feet.y = ground - (bottom.y - step.mover.feet.y);
    }
}

fn look_around(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    // Each state judges the ground as its own step does, or a walker would lose its footing on a crest.
    let mode = match character.state {
        State::Fall => CollisionMode::Land,
        State::Walk => CollisionMode::Walk(character.position.y),
        _ => CollisionMode::Free,
    };
    let mover = mover(character, settings, around);
    character.ground_contact = ground_contact::find(&mover, mode);
    sense_water(character, settings, &mover.obstacles);
}

fn sense_water(character: &mut Character, settings: &CharacterSettings, obstacles: &Obstacles<'_>) {
    character.reading = if settings.sensor.enabled {
        let start = sensor_start(character, settings, &obstacles.ground);
        Reading::take(&obstacles.around.water, &obstacles.ground, start, settings.height)
    } else {
        Reading::DRY
    };
    let middle = &mut character.reading.middle;
    middle.flow = settings.allowed_motion(middle.flow);
    middle.velocity = settings.allowed_motion(middle.velocity);
    middle.stream_force = settings.allowed_motion(middle.stream_force);
}

/// The bottom of the sensor's line: the feet, unless a lying capsule has left them under the floor.
fn sensor_start(character: &Character, settings: &CharacterSettings, ground: &NearbyGround<'_>) -> DVec3 {
    let capsule = character.capsule(settings);
    if capsule.is_standing() {
        return character.position;
    }
    character.position.with_y(ground.floor_below(capsule.center(character.position), character.position.y))
}

fn change_state(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    tick: &Tick,
    events: &mut Vec<CharacterEvent>,
) {
    let from = character.state;
    choice::choose(character, settings, around, tick);
    if character.state != from {
        let reason = choice::reason(character, from, settings);
        events.push(CharacterEvent::State { from, to: character.state, reason });
        if character.state == State::Swim {
            let mut body = character.body(settings);
            phases::enter_water(&mut body, settings);
            character.velocity = body.velocity;
        }
    }
}

//! The character as it is now, and its step: move, sense, choose.

use glam::{DVec2, DVec3};

use super::mover::{Footing, Mover};
use super::{
    BodyFacing, CharacterSettings, Input, Load, Memory, Reading, State, Surroundings, choice, climb, fall, swim, walk,
};
use crate::geometry::{heading_of, level, wrap_degrees};
use crate::property::WORLD_LIMIT;

/// Far above any game's speeds. It bounds the work of a tick whatever the tuning.
const MOST_SPEED: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// Of the feet.
    pub position: DVec3,
    pub velocity: DVec3,
    pub facing: f64,
    pub state: State,
    pub reading: Reading,
    pub memory: Memory,
    /// For each of [`State::RUNNABLE`], whether it can run now.
    pub can_run: [bool; 4],
    pub(super) footing: Option<Footing>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    State { from: State, to: State, reason: String },
    WaterJump,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub happenings: Vec<Happening>,
    pub loads: Vec<Load>,
}

/// What a state's step works with.
pub(super) struct Step<'a> {
    pub settings: &'a CharacterSettings,
    pub around: &'a Surroundings,
    pub input: &'a Input,
    pub jump_pressed: bool,
    pub mover: Mover<'a>,
}

impl Step<'_> {
    pub fn speed_scale(&self) -> f64 {
        self.settings.speed_scale * self.around.speed_scale
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.mover.velocity = if velocity.is_finite() { velocity.clamp_length_max(MOST_SPEED) } else { DVec3::ZERO };
    }
}

impl Character {
    /// The character where `settings` place it, sensed and in its chosen state.
    pub fn spawn(settings: &CharacterSettings, around: &Surroundings) -> Self {
        let mut character = Self {
            position: settings.position,
            velocity: settings.velocity,
            facing: wrap_degrees(settings.facing.unwrap_or(settings.look.x)),
            state: settings.state,
            reading: Reading::DRY,
            memory: settings.memory.clone(),
            can_run: [false; 4],
            footing: None,
        };
        character.look_around(settings, around);
        choice::choose(&mut character, settings, around, &Input::default());
        character
    }

    /// Senses and chooses again without moving, after an edit, a teleport or a push.
    pub fn reconsider(
        &mut self,
        settings: &CharacterSettings,
        around: &Surroundings,
        input: &Input,
        outcome: &mut Outcome,
    ) {
        self.look_around(settings, around);
        self.change_state(settings, around, input, outcome);
    }

    pub fn teleport(&mut self, position: DVec3) {
        self.position = position;
        self.memory =
            Memory { crouching: self.memory.crouching, jump_held: self.memory.jump_held, ..Memory::default() };
    }

    pub fn step(&mut self, settings: &CharacterSettings, around: &Surroundings, input: &Input, outcome: &mut Outcome) {
        let jump_pressed = input.jump && !self.memory.jump_held;
        self.memory.jump_held = input.jump;
        if swim::try_water_jump(self, settings, jump_pressed, around.dt) {
            outcome.happenings.push(Happening::WaterJump);
            self.change_state(settings, around, input, outcome);
        }

        let mut step = Step { settings, around, input, jump_pressed, mover: self.mover(settings, around) };
        self.surface_from_terrain(&mut step);
        let wants_crouch = input.crouch && self.state == State::Walk;
        if wants_crouch != self.memory.crouching && (wants_crouch || step.mover.has_room(step.mover.feet)) {
            self.memory.crouching = wants_crouch;
            step.mover.capsule.height = settings.capsule_height(wants_crouch);
        }
        self.footing = match self.state {
            State::Climb => climb::step(self, &mut step),
            State::Swim => swim::step(self, &mut step),
            State::Walk => walk::step(self, &mut step),
            State::Fall => fall::step(self, &mut step),
            State::None => {
                step.set_velocity(DVec3::ZERO);
                step.mover.footing()
            }
        };
        self.position = step.mover.feet.clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT));
        self.velocity = step.mover.velocity;
        if settings.body_facing == BodyFacing::View {
            self.facing = wrap_degrees(input.look.x);
        }

        outcome.loads.append(&mut step.mover.loads);
        self.sense_water(settings, around);
        self.change_state(settings, around, input, outcome);
        if let Some(Footing { point, prop: Some(index), .. }) = self.footing.filter(|_| self.state == State::Walk) {
            let prop = around.props[index].id.clone();
            outcome.loads.push(Load { prop, point, impulse: DVec3::ZERO, rider_mass: settings.mass });
        }
    }

    fn mover<'a>(&self, settings: &'a CharacterSettings, around: &'a Surroundings) -> Mover<'a> {
        Mover::new(self.position, self.velocity, self.memory.crouching, settings, around)
    }

    /// Terrain has no underside to be pushed out of, and an edit can raise it over the character.
    fn surface_from_terrain(&self, step: &mut Step<'_>) {
        let ground = step.around.water.ground.terrain().and_then(|terrain| terrain.height_at(level(self.position)));
        step.mover.feet.y = ground.map_or(self.position.y, |ground| ground.max(self.position.y));
    }

    fn look_around(&mut self, settings: &CharacterSettings, around: &Surroundings) {
        self.footing = self.mover(settings, around).footing();
        self.sense_water(settings, around);
    }

    fn sense_water(&mut self, settings: &CharacterSettings, around: &Surroundings) {
        self.reading = if settings.sensor.enabled {
            Reading::take(&around.water, self.position, settings.height)
        } else {
            Reading::DRY
        };
    }

    fn change_state(
        &mut self,
        settings: &CharacterSettings,
        around: &Surroundings,
        input: &Input,
        outcome: &mut Outcome,
    ) {
        let from = self.state;
        choice::choose(self, settings, around, input);
        if self.state != from {
            outcome.happenings.push(Happening::State {
                from,
                to: self.state,
                reason: choice::reason(self, from, settings),
            });
            if self.state == State::Swim {
                self.velocity.y *= settings.swim.entry_speed_kept;
            }
        }
    }

    /// Turns the body toward the level direction `wish`, if there is one.
    pub(super) fn turn_toward(&mut self, wish: DVec2, most_degrees: f64) {
        if wish.length_squared() > 1e-12 {
            let turn = wrap_degrees(heading_of(wish) - self.facing);
            self.facing = wrap_degrees(self.facing + turn.clamp(-most_degrees, most_degrees));
        }
    }

    pub fn can_swim(&self) -> bool {
        self.can_run[State::Swim as usize]
    }

    /// The height of the top of its capsule.
    pub fn head(&self, settings: &CharacterSettings) -> f64 {
        self.position.y + settings.capsule_height(self.memory.crouching)
    }

    pub fn eye(&self, settings: &CharacterSettings) -> DVec3 {
        self.position + DVec3::Y * settings.capsule_height(self.memory.crouching) * settings.eye_height
    }

    pub fn eye_to_surface(&self, settings: &CharacterSettings) -> Option<f64> {
        self.reading.surface.map(|surface| self.eye(settings).y - surface)
    }

    pub fn is_touching_surface(&self, settings: &CharacterSettings) -> bool {
        self.reading.is_wet() && self.reading.surface.is_some_and(|surface| surface <= self.head(settings))
    }

    pub fn is_diving(&self, settings: &CharacterSettings) -> bool {
        self.state == State::Swim && self.reading.surface.is_some_and(|surface| surface > self.head(settings))
    }

    pub fn is_surface_swimming(&self, settings: &CharacterSettings) -> bool {
        self.state == State::Swim && !self.is_diving(settings)
    }
}

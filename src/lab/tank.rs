//! `Tank`: a minimal world of still, fresh water with at most one solid, in which the character is stepped to measure
//! things such as its top speed. The surface is at height 0.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::character::{self, Character, CharacterSettings, Input, Outcome, State, Surroundings, WhenEmpty, autopilot};
use crate::geometry::SolidSettings;
use crate::property::WORLD_LIMIT;
use crate::scene::{Assets, Scene, WorldSettings};
use crate::sim::Sim;
use crate::water::{BodyKind, BodySettings};

/// What has not happened after this many ticks and this many seconds never will, as far as a player could tell.
const MAX_TICKS: usize = 40_000;
const MAX_SECONDS: f64 = 600.0;

/// Why a measure has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    /// The move that the measure needs is turned off.
    Off,
    /// The character does not swim where the trial starts.
    CannotSwim,
    /// The event to be measured does not happen.
    Never,
    /// The motion to be measured goes on without end.
    Unbounded,
}

impl NoValue {
    pub fn label(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::CannotSwim => "cannot swim",
            Self::Never => "never",
            Self::Unbounded => "unbounded",
        }
    }
}

pub type Measured = Result<f64, NoValue>;

#[derive(Clone)]
pub struct Tank {
    pub character: Character,
    pub settings: Arc<CharacterSettings>,
    pub input: Input,
    /// Whether `input` is meant as it is. Otherwise it is meant for `view` steering, and a flyer is steered to follow it.
    pub has_raw_input: bool,
    around: Surroundings,
}

impl Tank {
    /// A tank with the character at rest at `feet`, in `state` if that can go on, and looking along +Z.
    pub fn new(
        tuning: &CharacterSettings,
        world: &WorldSettings,
        solid: Option<SolidSettings>,
        feet: DVec3,
        state: State,
    ) -> Self {
        let mut scene = Scene { world: world.clone(), ..Scene::default() };
        scene.water.insert(
            "water",
            BodySettings { kind: BodyKind::Ocean, depth: Some(WORLD_LIMIT), ..BodySettings::default() },
        );
        if let Some(solid) = solid {
            scene.solids.insert("solid", solid);
        }
        let around = Sim::new(scene, Assets::default()).world().scenery().without_props();
        // Running out of breath must not cut a trial short.
        let mut tuning = tuning.clone();
        tuning.moves.breath.when_empty = WhenEmpty::Nothing;
        let character = character::at_rest(&tuning, feet, state, &around);
        Self { character, settings: Arc::new(tuning), input: Input::default(), has_raw_input: false, around }
    }

    pub fn dt(&self) -> f64 {
        self.around.dt
    }

    pub fn max_ticks(&self) -> usize {
        MAX_TICKS.max((MAX_SECONDS / self.dt()) as usize)
    }

    pub fn step(&mut self) -> &Character {
        let mut input = self.input;
        if !self.has_raw_input {
            input = autopilot::follow_view(input, &self.character, &self.settings, self.dt());
        }
        character::step(&mut self.character, &self.settings, &self.around, &input, &mut Outcome::default());
        &self.character
    }

    /// Steps until `remaining` falls to 0, and returns when that was, between ticks if need be.
    /// It is unbounded if it stops falling for good.
    pub fn time_until(&mut self, remaining: impl Fn(&Character) -> f64) -> Measured {
        let stalled_after = (4.0 / self.dt()) as usize;
        let mut before = remaining(&self.character);
        let mut least = before;
        let mut least_at = 0;
        if before <= 0.0 {
            return Ok(0.0);
        }
        for tick in 0..self.max_ticks() {
            let now = remaining(self.step());
            if now <= 0.0 {
                return Ok((tick as f64 + before / (before - now)) * self.dt());
            }
            if now < least - 1e-12 {
                least = now;
                least_at = tick;
            } else if tick - least_at > stalled_after {
                break;
            }
            before = now;
        }
        Err(NoValue::Unbounded)
    }

    /// The Z at which the character comes to rest from `speed`, if it does.
    pub fn glide_to_rest(&mut self, speed: f64) -> Measured {
        let _ = self.time_until(|character| character.velocity.z - 1e-6 * speed);
        // A very long glide outlasts the trial, but by then it has almost no distance left to go.
        if self.character.velocity.z <= 1e-2 * speed { Ok(self.character.position.z) } else { Err(NoValue::Unbounded) }
    }

    /// How high the feet get in the leap that is under way.
    pub fn top_of_arc(&mut self) -> Measured {
        self.time_until(|character| character.velocity.y)?;
        // The top lay within the tick that has just ended.
        let falling = self.character.velocity.y;
        let gravity = self.around.gravity;
        Ok(self.character.position.y
            + if falling < 0.0 && gravity > 0.0 { falling * falling / (2.0 * gravity) } else { 0.0 })
    }

    /// Steps until `quantity` is steady, and returns it. With strokes, that is its mean over them.
    pub fn steady_value(&mut self, quantity: impl Fn(&Character) -> f64) -> Measured {
        let stroke_rate =
            if self.input.movement == DVec2::ZERO && !self.input.jump { 0.0 } else { self.settings.swim.stroke_rate };
        let (seconds, tolerance) =
            if stroke_rate > 0.0 { ((4.0 * stroke_rate).ceil() / stroke_rate, 2e-3) } else { (0.25, 1e-7) };
        let ticks = ((seconds / self.dt()).round() as usize).min(self.max_ticks() / 4);
        let mut before = f64::NAN;
        for _ in 0..self.max_ticks() / ticks {
            let mean = (0..ticks).map(|_| quantity(self.step())).sum::<f64>() / ticks as f64;
            if (mean - before).abs() <= tolerance * mean.abs() {
                return Ok(mean);
            }
            before = mean;
        }
        Err(NoValue::Unbounded)
    }
}

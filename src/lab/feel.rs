//! The measures of feel, such as top speed and glide distance, that describe the character's settings in numbers. Each
//! is taken by simulating a short trial in a test tank of still water.

use glam::DVec2;
use serde::ser::{Serialize, Serializer};

use super::move_trials;
use super::tank::{Measured, NoValue};
use super::trial::Trial;
use crate::character::{CharacterSettings, Steering, SwimPlane};
use crate::property::{Diagnostic, choice, rounded};
use crate::scene::Scene;

choice! {
    pub enum Measure {
        TopSpeed = "top_speed",
        TimeTo90 = "time_to_90",
        GlideDistance = "glide_distance",
        StopTime = "stop_time",
        SinkSpeed = "sink_speed",
        TurnTime = "turn_time",
        TurnOvershoot = "turn_overshoot",
        PlungeDepth = "plunge_depth",
        WaterJumpHeight = "water_jump_height",
        LedgeReach = "ledge_reach",
        SwimStartsAt = "swim_starts_at",
        SwimEndsAt = "swim_ends_at",
        SurfaceSpeed = "surface_speed",
        DashDistance = "dash_distance",
        BreachHeight = "breach_height",
        BreathRange = "breath_range",
        TurningCircle = "turning_circle",
    }
}

impl Measure {
    /// The name as it stands in a sentence, such as "time to 90%".
    pub fn words(self) -> String {
        self.name().replace('_', " ").replace("90", "90%")
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::TopSpeed | Self::SinkSpeed | Self::SurfaceSpeed => "m/s",
            Self::TimeTo90 | Self::StopTime | Self::TurnTime => "s",
            _ => "m",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::TopSpeed => "Steady speed under water at full input",
            Self::TimeTo90 => "From rest to 90% of the top speed",
            Self::GlideDistance => "Horizontal travel after letting go at top speed",
            Self::StopTime => "From letting go until it is slower than 0.05 m/s",
            Self::SinkSpeed => "Steady sinking with no input",
            Self::TurnTime => "For the body to turn right round",
            Self::TurnOvershoot => "Travel along the old heading after a right-angle turn",
            Self::PlungeDepth => "How deep the feet are when a 10 m drop has slowed to sinking",
            Self::WaterJumpHeight => "The feet above the surface at the top of a water jump",
            Self::LedgeReach => "The highest ledge that a water jump gets onto",
            Self::SwimStartsAt => "Water depth at which swimming starts, going down a beach",
            Self::SwimEndsAt => "Water depth at which swimming ends, coming up a beach",
            Self::SurfaceSpeed => "Steady speed along the surface at full input",
            Self::DashDistance => "Horizontal travel from rest with one dash, the glide included",
            Self::BreachHeight => "The feet above the surface at the top of a breach, swimming straight up",
            Self::BreathRange => "Horizontal travel under water from rest until the breath ends",
            Self::TurningCircle => "The diameter of a steady turn at full input and the full Turn Rate",
        }
    }

    /// The property of `[character]` that affects the measure most directly.
    pub fn main_property(self, tuning: &CharacterSettings) -> &'static str {
        match self {
            Self::TopSpeed => "swim.max_speed",
            Self::TimeTo90 => "swim.acceleration",
            Self::GlideDistance | Self::StopTime | Self::TurnOvershoot | Self::PlungeDepth => "swim.friction",
            Self::SinkSpeed if tuning.swim.rise_speed > 0.0 => "swim.rise_speed",
            Self::SinkSpeed => "swim.sink_speed",
            Self::TurnTime | Self::TurningCircle => "swim.turn_rate",
            Self::WaterJumpHeight | Self::LedgeReach => "swim.water_jump_speed",
            Self::SwimStartsAt => "swim.swim_depth",
            Self::SwimEndsAt => "swim.leave_depth",
            Self::SurfaceSpeed => "swim.surface.max_speed",
            Self::DashDistance => "dash.speed",
            Self::BreachHeight => "swim.breach_scale",
            Self::BreathRange => "breath.seconds",
        }
    }

    /// Whether the move that the measure needs is turned on.
    pub fn is_on(self, tuning: &CharacterSettings) -> bool {
        match self {
            Self::DashDistance => tuning.moves.dash.enabled,
            Self::BreachHeight => tuning.swim.breach.speed > 0.0,
            Self::BreathRange => tuning.moves.breath.enabled,
            _ => true,
        }
    }

    /// Runs this measure's trial. It fails only for a scene without a character.
    pub fn take(self, scene: &Scene) -> Result<Measured, Diagnostic> {
        let tuning =
            scene.character.as_ref().ok_or_else(|| Diagnostic::at("character", "the scene has none to measure"))?;
        let tuning = &out_of_plane(tuning);
        let trial = Trial { tuning, world: &scene.world };
        let measured = match self {
            Self::TopSpeed => trial.at_top_speed().map(|(_, speed)| speed),
            Self::TimeTo90 => trial.time_to_90(),
            Self::GlideDistance => trial.distance_after(|tank| tank.input.movement = DVec2::ZERO),
            Self::StopTime => trial.stop_time(),
            Self::SinkSpeed => trial.sink_speed(),
            Self::TurnTime => trial.turn_time(),
            Self::TurnOvershoot => trial.distance_after(|tank| tank.input.look.x = 90.0),
            Self::TurningCircle => trial.turning_circle(),
            Self::PlungeDepth => trial.plunge_depth(),
            Self::WaterJumpHeight => trial.water_jump_height(),
            Self::LedgeReach => trial.ledge_reach(),
            Self::SwimStartsAt => trial.down_the_beach().map(|tank| tank.character.reading.sample.depth),
            Self::SwimEndsAt => trial.swim_ends_at(),
            _ if !self.is_on(tuning) => Err(NoValue::Off),
            Self::SurfaceSpeed => trial.surface_speed(),
            Self::DashDistance => move_trials::dash_distance(&trial),
            Self::BreachHeight => move_trials::breach_height(&trial),
            Self::BreathRange => move_trials::breath_range(&trial),
        };
        Ok(measured.map(|value| rounded(value, 6)))
    }
}

/// The `tuning` as it would be in the open, since the trials run along Z and turn toward X.
fn out_of_plane(tuning: &CharacterSettings) -> CharacterSettings {
    let mut open = CharacterSettings { plane: SwimPlane::None, ..tuning.clone() };
    if tuning.is_side_on() {
        fn in_plane(steering: Steering) -> Steering {
            if steering == Steering::Fly { Steering::Body } else { steering }
        }
        open.swim.steering = in_plane(open.swim.steering);
        open.swim.surface.steering = open.swim.surface.steering.map(in_plane);
    }
    open
}

/// The warning for the measures or the exported tuning of a scene that has scripts.
pub fn scripts_left_out(scene: &Scene) -> Option<&'static str> {
    scene.scripts.iter().any(|(_, script)| script.enabled).then_some("what the scene's scripts do is left out")
}

/// Every measure, in the order of [`Measure::ALL`]. It serialises as an object by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    values: Vec<Measured>,
    /// The measures whose move is turned on.
    pub on: Vec<Measure>,
}

impl Measures {
    pub fn of(scene: &Scene) -> Result<Self, Diagnostic> {
        let values = Measure::ALL.iter().map(|measure| measure.take(scene)).collect::<Result<_, _>>()?;
        let is_on = |measure: &Measure| scene.character.as_ref().is_some_and(|tuning| measure.is_on(tuning));
        Ok(Self { values, on: Measure::ALL.iter().copied().filter(is_on).collect() })
    }

    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.values[measure as usize].ok()
    }

    /// The measure's value and unit, as the user reads them.
    pub fn text(&self, measure: Measure) -> String {
        match self.values[measure as usize] {
            Ok(value) => format!("{value:.2} {}", measure.unit()),
            Err(reason) => reason.label().to_owned(),
        }
    }
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Measure::ALL.iter().map(|measure| (measure.name(), self.get(*measure))))
    }
}

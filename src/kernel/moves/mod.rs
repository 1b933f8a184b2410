//! What a swimmer can do besides swim. Each move is one file, with its settings, state, reset and events.
//!
//! This file lists them, and has the hooks for a move on a button of its own, such as the dash. The moves that are part
//! of the swim itself, such as the breach, have their settings in `swim/settings.rs`, and `swim/swimming.rs` and
//! `phases.rs` call them where they act.

pub mod breach;
pub mod breath;
pub mod dash;
pub mod duck_dive;
pub mod mantle;
pub mod stamina;
pub mod water_jump;

use self::breach::Breach;
use self::breath::{Breath, BreathSettings};
use self::dash::{Dash, DashSettings};
use self::duck_dive::DuckDive;
use self::mantle::Mantle;
use self::stamina::{Stamina, StaminaSettings};
use self::water_jump::WaterJump;
use super::body::{Body, BodyPose, State};
use super::host::Host;
use super::swim::plan::SwimPlan;
use super::tick::Tick;
use crate::property::tunables;

tunables! {
    pub struct MoveSettings {
        /// A burst of speed in the water, on a button of its own.
        dash: DashSettings = DashSettings::default();
        /// A meter that is used up by sprinting in water and by dashing.
        stamina: StaminaSettings = StaminaSettings::default();
        /// A meter that drains while the character's eye is under water.
        breath: BreathSettings = BreathSettings::default();
    }

    /// The state of every move.
    pub struct Moves {
        /// Jumping out of the water.
        water_jump: WaterJump = WaterJump::default() => flatten();
        /// Leaping out on the speed of a rise.
        breach: Breach = Breach::default() => flatten();
        /// Leaving the surface head first.
        duck_dive: DuckDive = DuckDive::default() => flatten();
        /// Climbing out onto a ledge.
        mantle: Mantle = Mantle::default() => flatten();
        /// A burst of speed.
        dash: Dash = Dash::default() => flatten();
        /// The meter that sprinting and dashing use up.
        stamina: Stamina = Stamina::default() => flatten();
        /// The meter that staying under water uses up.
        breath: Breath = Breath::default() => flatten();
    }
}

impl Moves {
    /// Lets the moves that are under way steer a swimmer whom the player does not.
    pub fn steer(&self, plan: &mut SwimPlan) {
        self.dash.steer(plan);
    }

    /// Starts the moves whose buttons a swimmer has pressed.
    pub fn begin(
        &mut self,
        settings: &MoveSettings,
        plan: &SwimPlan,
        body: &Body,
        pose: &BodyPose,
        tick: &Tick,
        host: &mut impl Host,
    ) {
        if !self.breath.is_gasping && self.dash.begin(&settings.dash, &mut self.stamina, &settings.stamina, tick, host)
        {
            self.dash.aim(&settings.dash, plan, body, pose, tick);
        }
    }

    /// Lets the moves that are under way replace what drag and thrust have made of the velocity.
    pub fn override_motion(&mut self, settings: &MoveSettings, plan: &mut SwimPlan, body: &Body, dt: f64) {
        self.dash.hold_speed(&settings.dash, plan, body, dt);
    }

    /// Runs the moves' timers, which go on in every state.
    pub fn advance_timers(&mut self, settings: &MoveSettings, body: &Body, tick: &Tick) {
        self.dash.advance(&settings.dash, body.state == State::Swim && !self.breath.is_gasping, tick.dt);
        self.stamina.refill(&settings.stamina, tick);
    }

    /// Ends what cannot go on out of the water.
    pub fn leave_water(&mut self) {
        self.water_jump.leave_water();
        self.duck_dive.leave_water();
        self.mantle.leave_water();
    }
}

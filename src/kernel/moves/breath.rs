//! The meter that staying under water uses up.

use crate::kernel::body::{Body, State};
use crate::kernel::host::Host;
use crate::kernel::math::EPSILON;
use crate::kernel::tick::Tick;
use crate::property::{choice, tunables};

/// The event of the last breath running out.
pub const OUT_OF_BREATH: &str = "out_of_breath";
/// In a pocket of air too low to float in, this much breath ends a forced rise.
const GULP: f64 = 0.1;

choice! {
    pub enum WhenEmpty {
        Respawn = "respawn",
        Rise = "rise",
        Nothing = "nothing",
    }
}
/// On the float line the rise ends sooner, with breath for this many seconds.
const SIP_SECONDS: f64 = 0.3;

tunables! {
    pub struct BreathSettings {
        /// When on, breath drains while the eye is under water, and refills while it is in the air.
        enabled: bool = false;
        /// How long the character can stay under water on a full breath.
        seconds: f64 = 30.0 => at_least(0.01).slider(2.0, 120.0).unit("s").needs("enabled");
        /// How long the meter takes to refill from empty.
        refill_seconds: f64 = 3.0 => positive(15.0).unit("s").needs("enabled");
        /// What happens when breath runs out. `respawn` puts the character back at the start. `rise` makes it swim up
        /// at top speed; the player can steer sideways, or hold Crouch to override it. `nothing` only sends an event
        /// for scripts.
        when_empty: WhenEmpty = WhenEmpty::Respawn => needs("enabled");
    }

    /// The meter that staying under water uses up.
    pub struct Breath {
        /// The fraction of its breath that is gone.
        used: f64 = 0.0 => key("breath_used").range(0.0, 1.0);
        /// It is out of breath, and being taken up.
        is_gasping: bool = false => key("gasping");
    }
}

impl Breath {
    /// What is left, from 0 to 1.
    pub fn left(&self) -> f64 {
        1.0 - self.used
    }

    pub fn refill(&mut self) {
        self.used = 0.0;
        self.is_gasping = false;
    }

    /// Whether the engine must put the character back at the start.
    pub fn has_drowned(&self, settings: &BreathSettings) -> bool {
        settings.enabled && self.left() == 0.0 && settings.when_empty == WhenEmpty::Respawn
    }

    /// Whether the swimmer is being taken up. Crouch or the stick pushed down overrides that, or a lintel could shut the
    /// diver in.
    pub fn forces_rise(&self, tick: &Tick) -> bool {
        self.is_gasping && !tick.held.crouch && tick.rise >= 0.0
    }

    /// Drains the meter while the eye is under water, and refills it while it is not.
    pub fn update(&mut self, settings: &BreathSettings, body: &Body, is_afloat: bool, dt: f64, host: &mut impl Host) {
        if !settings.enabled {
            self.refill();
            return;
        }
        let is_under = host.is_under_water(body.eye());
        let change = if is_under { dt / settings.seconds } else { -dt / settings.refill_seconds };
        let next = self.used + change;
        let is_empty = next > 1.0 - EPSILON;
        if is_empty && self.used < 1.0 {
            host.tell(OUT_OF_BREATH);
        }
        self.used = if is_empty { 1.0 } else { next.max(0.0) };
        // A swimmer who is let go with no breath at all would dive and run out again several times a second.
        let has_sipped = is_afloat && self.left() * settings.seconds >= SIP_SECONDS;
        let has_air = !is_under && (has_sipped || body.state != State::Swim || next < 1.0 - GULP);
        self.is_gasping = settings.when_empty == WhenEmpty::Rise && (is_empty || self.is_gasping) && !has_air;
    }
}

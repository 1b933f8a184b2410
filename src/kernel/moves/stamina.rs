//! The meter that sprinting in water and dashing use up.

use crate::kernel::math::EPSILON;
use crate::kernel::tick::Tick;
use crate::property::tunables;

tunables! {
    pub struct StaminaSettings {
        /// When on, sprinting in water and dashing use up stamina.
        enabled: bool = false;
        /// How long a full meter lasts while sprinting in water. After it runs out, the player must release Sprint and
        /// press it again.
        seconds: f64 = 5.0 => at_least(0.01).slider(0.5, 20.0).unit("s").needs("enabled");
        /// How long after its last use the meter starts to refill.
        refill_delay: f64 = 1.0 => positive(5.0).unit("s").needs("enabled");
        /// How long the meter takes to refill from empty.
        refill_seconds: f64 = 4.0 => positive(20.0).unit("s").needs("enabled");
    }

    /// The meter that sprinting in water and dashing use up.
    pub struct Stamina {
        /// The fraction of its stamina that is gone.
        used: f64 = 0.0 => key("stamina_used").range(0.0, 1.0);
        /// How much longer until stamina refills.
        wait: f64 = 0.0 => key("stamina_wait").at_least(0.0).unit("s");
        /// Stamina ran out, and Sprint has been held since.
        is_winded: bool = false => key("winded");
        /// The seconds of sprinting that the glide since the last sprint has been worth.
        owed: f64 = 0.0 => key("sprint_owed").at_least(0.0).unit("s");
        /// The fraction of the last sprint's extra speed that is left.
        glide: f64 = 0.0 => key("sprint_glide").range(0.0, 1.0);
    }
}

impl Stamina {
    /// What is left, from 0 to 1.
    pub fn left(&self) -> f64 {
        1.0 - self.used
    }

    /// Takes `cost` if there is that much, and returns whether there was.
    pub fn pay(&mut self, settings: &StaminaSettings, cost: f64, dt: f64) -> bool {
        if !settings.enabled || cost <= 0.0 {
            return true;
        }
        if self.left() + EPSILON < cost {
            return false;
        }
        self.spend(settings, cost, dt);
        true
    }

    /// Returns whether a swimmer who holds Sprint gets it in this tick.
    pub fn pay_for_sprint(&mut self, settings: &StaminaSettings, dt: f64) -> bool {
        if !settings.enabled {
            return true;
        }
        if self.is_winded || self.left() == 0.0 {
            self.is_winded = true;
            return false;
        }
        self.spend(settings, (dt + self.owed) / settings.seconds, dt);
        self.owed = 0.0;
        self.glide = 1.0;
        true
    }

    /// Counts a tick in which the swimmer still has `extra_speed` left of the `sprint_gain`. A sprint that follows before
    /// the refill pays for it, so that tapping Sprint gains no more than holding it.
    pub fn coast(&mut self, extra_speed: f64, sprint_gain: f64, dt: f64) {
        if extra_speed <= 0.0 || sprint_gain <= 0.0 {
            self.glide = 0.0;
            return;
        }
        // A glide only fades, so speed that is gained later, such as from a jet, is not the sprint's.
        self.glide = self.glide.min(extra_speed / sprint_gain);
        self.owed += self.glide * dt;
    }

    pub fn refill(&mut self, settings: &StaminaSettings, tick: &Tick) {
        self.is_winded = self.is_winded && settings.enabled && tick.held.sprint;
        if !settings.enabled {
            self.used = 0.0;
            self.wait = 0.0;
            self.owed = 0.0;
            self.glide = 0.0;
        } else if self.wait <= EPSILON {
            self.used = (self.used - tick.dt / settings.refill_seconds).max(0.0);
            self.owed = 0.0;
            self.glide = 0.0;
        }
        self.wait = (self.wait - tick.dt).clamp(0.0, settings.refill_delay);
    }

    fn spend(&mut self, settings: &StaminaSettings, share: f64, dt: f64) {
        self.used += share;
        if self.used > 1.0 - EPSILON {
            self.used = 1.0;
            self.is_winded = true;
        }
        // This tick is no part of the delay.
        self.wait = settings.refill_delay + dt;
    }
}

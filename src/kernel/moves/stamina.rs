//! The meter that sprinting in water and dashing use up.

use crate::kernel::math::EPSILON;
use crate::kernel::tick::Tick;
use crate::property::tunables;

tunables! {
    pub struct StaminaSettings {
        /// Sprinting in water and dashing use up stamina.
        enabled: bool = false;
        /// How long it can sprint in water. Once it is empty, Sprint does nothing until it is pressed afresh.
        seconds: f64 = 5.0 => at_least(0.01).slider(0.5, 20.0).unit("s").needs("enabled");
        /// From the last use to the start of the refill.
        refill_delay: f64 = 1.0 => positive(5.0).unit("s").needs("enabled");
        /// From empty to full.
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
        self.spend(settings, dt / settings.seconds, dt);
        true
    }

    pub fn refill(&mut self, settings: &StaminaSettings, tick: &Tick) {
        self.is_winded = self.is_winded && settings.enabled && tick.held.sprint;
        if !settings.enabled {
            self.used = 0.0;
            self.wait = 0.0;
        } else if self.wait <= EPSILON {
            self.used = (self.used - tick.dt / settings.refill_seconds).max(0.0);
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

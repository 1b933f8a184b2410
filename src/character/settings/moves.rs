//! The tunables of the dash, stamina and breath.

use crate::property::{choice, tunables};

choice! {
    pub enum WhenEmpty {
        Respawn = "respawn",
        Rise = "rise",
        Nothing = "nothing",
    }
}

tunables! {
    pub struct DashSettings {
        /// A fresh press of Dash while swimming gives a burst of speed.
        enabled: bool = false;
        /// The speed that it holds, along the input or else the body. Friction then takes it back.
        speed: f64 = 8.0 => range(0.0, 1000.0).slider(0.0, 20.0).unit("m/s").needs("enabled");
        /// How long it holds that speed.
        duration: f64 = 0.3 => range(0.0, 60.0).slider(0.0, 1.5).unit("s").needs("enabled");
        /// From the start of one dash until the next can start.
        cooldown: f64 = 1.0 => positive(4.0).unit("s").needs("enabled");
        /// The fraction of full stamina that it needs and takes.
        cost: f64 = 0.0 => range(0.0, 1.0).needs("enabled");
        /// A dash that starts within this long after the cooldown is faster than the last: a timed stroke. 0 is off.
        chain_window: f64 = 0.0 => positive(1.0).unit("s").needs("enabled");
        /// The fraction of Speed that each link of a chain adds.
        chain_bonus: f64 = 0.2 => positive(1.0).needs("chain_window");
        /// The most links that count.
        chain_limit: i64 = 3 => positive(10.0).needs("chain_window");
    }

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

    pub struct BreathSettings {
        /// Breath drains while the eye is under water, and refills while it is not.
        enabled: bool = false;
        /// How long it can stay under.
        seconds: f64 = 30.0 => at_least(0.01).slider(2.0, 120.0).unit("s").needs("enabled");
        /// From empty to full.
        refill_seconds: f64 = 3.0 => positive(15.0).unit("s").needs("enabled");
        /// `respawn` puts it back at the start. `rise` takes it straight up at top speed, whatever the input.
        when_empty: WhenEmpty = WhenEmpty::Respawn => needs("enabled");
    }
}

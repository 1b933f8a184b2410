//! The water clock: the one time value that all waves read. It can be set, paused (pinned), or driven by a callback, as
//! a game's network clock would drive it. `elapsed` is always the seconds since the run began.

use crate::kernel::waves::wave::CLOCK_PERIOD;
use std::sync::Arc;

/// Gives the water's time in seconds, from the seconds that the run has lasted.
pub type TimeSource = Arc<dyn Fn(f64) -> f64 + Send + Sync>;

#[derive(Clone, Default)]
pub struct Clock {
    /// What the clock read at `set_at` seconds into the run.
    reading: f64,
    set_at: f64,
    pinned: bool,
    source: Option<TimeSource>,
}

impl Clock {
    pub fn time(&self, elapsed: f64) -> f64 {
        let time = self.source.as_ref().map_or_else(|| self.own_time(elapsed), |source| source(elapsed));
        if time.is_finite() { time.rem_euclid(CLOCK_PERIOD) } else { 0.0 }
    }

    fn own_time(&self, elapsed: f64) -> f64 {
        if self.pinned { self.reading } else { self.reading + (elapsed - self.set_at) }
    }

    pub fn is_running(&self) -> bool {
        self.source.is_some() || !self.pinned
    }

    pub fn set(&mut self, time: f64, elapsed: f64) {
        self.reading = time;
        self.set_at = elapsed;
    }

    pub fn pin(&mut self, pinned: bool, elapsed: f64) {
        if pinned != self.pinned {
            self.set(self.own_time(elapsed), elapsed);
            self.pinned = pinned;
        }
    }

    /// Installs a callback that overrides the set time, until it is cleared with `None`.
    pub fn install(&mut self, source: Option<TimeSource>) {
        self.source = source;
    }
}

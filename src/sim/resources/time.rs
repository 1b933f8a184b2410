//! The run's tick count, its time and the water's clock.

use crate::water::Clock;

#[derive(Clone)]
pub struct Time {
    /// The number of ticks that have run.
    pub tick: u64,
    pub water_clock: Clock,
    /// The tick and the time at which the tick rate last changed. Counting from there keeps
    /// rounding from piling up in the time.
    epoch: (u64, f64),
    tick_rate: f64,
}

impl Time {
    pub fn new(tick_rate: f64) -> Self {
        Self { tick: 0, water_clock: Clock::default(), epoch: (0, 0.0), tick_rate }
    }

    /// Seconds since the run began.
    pub fn elapsed(&self) -> f64 {
        self.epoch.1 + (self.tick - self.epoch.0) as f64 / self.tick_rate
    }

    pub fn dt(&self) -> f64 {
        1.0 / self.tick_rate
    }

    pub fn set_tick_rate(&mut self, tick_rate: f64) {
        if tick_rate != self.tick_rate {
            self.epoch = (self.tick, self.elapsed());
            self.tick_rate = tick_rate;
        }
    }
}

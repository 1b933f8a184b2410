//! The simulation's tick count, its elapsed time, and the clock that drives the waves.

use crate::water::Clock;

#[derive(Clone)]
pub struct Time {
    /// The number of ticks that have run.
    pub tick: u64,
    pub water_clock: Clock,
    /// The tick and the time at which the tick rate last changed. Counting from there keeps
    /// rounding from piling up in the time.
    epoch_tick: u64,
    epoch_seconds: f64,
    tick_rate: f64,
}

impl Time {
    pub fn new(tick_rate: f64) -> Self {
        Self { tick: 0, water_clock: Clock::default(), epoch_tick: 0, epoch_seconds: 0.0, tick_rate }
    }

    /// Seconds since the run began.
    pub fn elapsed(&self) -> f64 {
        self.epoch_seconds + (self.tick - self.epoch_tick) as f64 / self.tick_rate
    }

    pub fn dt(&self) -> f64 {
        1.0 / self.tick_rate
    }

    pub fn set_tick_rate(&mut self, tick_rate: f64) {
        if tick_rate != self.tick_rate {
            self.epoch_seconds = self.elapsed();
            self.epoch_tick = self.tick;
            self.tick_rate = tick_rate;
        }
    }
}

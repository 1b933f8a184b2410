//! `Budget`: limits how much work a Luau script may do in one tick. Work is counted in steps and never by a clock, so
//! that a replay stops the script at the same point.

use std::cell::Cell;

/// A step is a call, a return or a turn of a loop. `meter.luau` charges for the work that those do not show.
const MAX_STEPS: i64 = 2_000_000;

#[derive(Default)]
pub struct Budget {
    steps_left: Cell<i64>,
    step_cost: Cell<i64>,
}

impl Budget {
    pub fn reset(&self) {
        self.steps_left.set(MAX_STEPS);
        self.step_cost.set(1);
    }

    /// A negative charge is a refund, which cannot undo an overrun.
    pub fn charge(&self, steps: i64) {
        if self.overrun().is_none() {
            self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        }
    }

    pub fn step(&self) {
        self.charge(self.step_cost.get());
    }

    /// Makes each later step of this tick cost at least `cost`.
    pub fn raise_step_cost(&self, cost: i64) {
        self.step_cost.set(self.step_cost.get().max(cost));
    }

    /// Why the script must stop, if it must.
    pub fn overrun(&self) -> Option<&'static str> {
        (self.steps_left.get() < 0).then_some("it ran too long: the limit is 2,000,000 steps a tick")
    }
}

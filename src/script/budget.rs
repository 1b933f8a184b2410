//! How long one tick of a script may run.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A step is a call, a return or a turn of a loop.
const MOST_STEPS: i64 = 2_000_000;
/// Steps cannot see all that a long string costs, as in comparing two. A script that keeps to its steps without such
/// strings needs a small part of this.
const MOST_TIME: Duration = Duration::from_secs(2);
/// A longer gap between two looks at the clock is the machine's doing, as when it sleeps.
const LONGEST_GAP: Duration = Duration::from_millis(500);
const STEPS_BETWEEN_LOOKS: u32 = 16;

#[derive(Default)]
pub struct Budget {
    steps_left: Cell<i64>,
    steps_taken: Cell<u32>,
    time_taken: Cell<Duration>,
    last_look: Cell<Option<Instant>>,
}

impl Budget {
    pub fn renew(&self) {
        self.steps_left.set(MOST_STEPS);
        self.time_taken.take();
        self.last_look.take();
    }

    pub fn charge(&self, steps: i64) {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
    }

    pub fn step(&self) {
        self.charge(1);
        if self.steps_taken.replace(self.steps_taken.get().wrapping_add(1)).is_multiple_of(STEPS_BETWEEN_LOOKS) {
            let now = Instant::now();
            let gap = self.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
            self.time_taken.set(self.time_taken.get() + gap.min(LONGEST_GAP));
        }
    }

    /// Why the script must stop, if it must.
    pub fn overrun(&self) -> Option<&'static str> {
        if self.steps_left.get() < 0 {
            Some("it ran too long: the limit is 2,000,000 steps a tick")
        } else {
            (self.time_taken.get() > MOST_TIME).then_some("it ran too long: the limit is 2 seconds a tick")
        }
    }
}

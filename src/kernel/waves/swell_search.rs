//! Undoes the waves' sideways motion, one trial at a time.

use glam::DVec2;

use super::displacement::Displacement;

/// The search ends once it is this near to the place, in metres.
const TOLERANCE: f64 = 1e-5;

/// Finds the water that is over a place by Newton's method, shortening any step that does not help.
#[derive(Default)]
pub struct SwellSearch {
    place: DVec2,
    /// The best answer so far.
    pub best_rest: DVec2,
    pub height: f64,
    pub slope: DVec2,
    /// How far that water is from the place, and the move of its rest place that should mend that.
    miss: DVec2,
    correction: DVec2,
}

impl SwellSearch {
    pub fn begin(sought: DVec2) -> Self {
        Self { place: sought, best_rest: sought, miss: DVec2::X * 1e9, ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.miss.length_squared() < TOLERANCE * TOLERANCE
    }

    /// The rest place to try next.
    pub fn next_rest(&self) -> DVec2 {
        self.best_rest - self.correction
    }

    /// Takes the `trial` of how the waves move that place, if it comes nearer than any before.
    pub fn take(&mut self, trial: &Displacement) {
        let trial_rest = self.next_rest();
        let trial_miss = trial_rest - self.place + trial.sideways;
        if trial_miss.length_squared() < self.miss.length_squared() {
            self.best_rest = trial_rest;
            self.height = trial.height;
            self.slope = trial.unstretch(trial.height_gradient);
            self.miss = trial_miss;
            self.correction = trial.unstretch(trial_miss);
        } else {
            self.correction *= 0.25;
        }
    }
}

//! Tracks how far a scene's timeline (its list of timed commands) has played. It keeps a time and not an index, so the
//! timeline can be edited while it plays.

use crate::scene::{Command, Timeline, TimelineEntry};

#[derive(Clone)]
pub struct Playhead {
    played_to: f64,
    is_stopped: bool,
}

impl Default for Playhead {
    fn default() -> Self {
        Self { played_to: f64::NEG_INFINITY, is_stopped: false }
    }
}

impl Playhead {
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Whether the first tick has asked for its commands.
    pub(in crate::sim) fn has_started(&self) -> bool {
        self.played_to.is_finite()
    }

    pub(in crate::sim) fn remaining<'a>(&self, timeline: &'a Timeline) -> &'a [TimelineEntry] {
        if self.is_stopped { &[] } else { timeline.between(self.played_to, f64::INFINITY) }
    }

    /// Moves to `now`, and returns the commands that it has passed.
    pub(in crate::sim) fn advance(&mut self, timeline: &Timeline, now: f64) -> Vec<Command> {
        // Keeps rounding from delaying an entry that is written at the very start of a tick.
        let now = now + 1e-9;
        let due = if self.is_stopped { &[] } else { timeline.between(self.played_to, now) };
        self.played_to = now;
        due.iter().flat_map(|entry| entry.commands.iter().cloned()).collect()
    }
}

//! The requests that a playtester's interface sends to their session. A `place` is an index into the order in which
//! this tester plays the tunings (the sets of swim settings under test).

use crate::exchange::playtest::LookChoice;

pub enum TesterRequest {
    /// Starts afresh for the tester of this number.
    Welcome(u32),
    /// Goes on to whatever the results lack next. A name that is not empty replaces the tester's.
    Begin(String),
    /// Sets up the round at this place, to try it again.
    Brief(usize),
    Play,
    Pause,
    Respawn,
    /// Ends the round early.
    Stop,
    /// Records a rating from 1 to 5 for each of the plan's questions.
    Answer {
        ratings: Vec<u8>,
        comment: String,
    },
    /// Records the ranking, which lists every place with the best first.
    Rank(Vec<usize>),
    /// Tries again to write the results.
    Save,
    Look(LookChoice),
}

//! What the tester's interface can ask of a playtest run. A `place` is a position in the tester's order of tunings.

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
}

//! The state behind playtests: a tester's session, the designer's review of the results, and the ghost to race on a
//! course.

mod bot;
mod playtest_run;
mod prepared_report;
mod race;
mod request;
pub(super) mod review;
mod store;

pub use bot::play_as_bot;
pub use playtest_run::{PlaytestRun, PlaytestStage};
pub use prepared_report::PreparedReport;
pub use race::{ImportedRun, Race, RaceGhost, ReplayMode};
pub use request::TesterRequest;
pub use review::Review;
pub use store::ResultStore;

//! Racing a course, a tester's run through a playtest, and reviewing what testers sent back.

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

//! Racing a course, a tester's run through a playtest, and reviewing what testers sent back.

mod bot;
mod findings;
mod playtest_run;
mod race;
mod request;
pub(super) mod review;
mod store;

pub use bot::sit_as_bot;
pub use findings::PreparedReport;
pub use playtest_run::{PlaytestRun, Stage};
pub use race::{ImportedRun, Race, RaceGhost, Showing};
pub use request::TesterRequest;
pub use review::Review;

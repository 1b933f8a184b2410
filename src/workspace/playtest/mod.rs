//! Racing a course, a tester's sitting, and looking over what testers sent back.

mod bot;
mod findings;
mod race;
pub(super) mod review;
mod shelf;
mod sitting;

pub use bot::sit_as_bot;
pub use findings::Findings;
pub use race::{Guest, Race, Rival, Showing};
pub use review::Review;
pub use sitting::{Sitting, Stage};

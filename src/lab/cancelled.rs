//! `Cancelled`: the callback that a long background job, such as a fit, polls to learn that it should stop.

/// Tells long work that its result is no longer wanted, so that it can return early.
pub type Cancelled<'a> = dyn Fn() -> bool + Sync + 'a;

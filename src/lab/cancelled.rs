//! The check by which long work learns that it has been cancelled.

/// Tells long work that its result is no longer wanted, so that it can return early.
pub type Cancelled<'a> = dyn Fn() -> bool + Sync + 'a;

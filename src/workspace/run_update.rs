//! `RunUpdate`: what a request's handler wants done to the running simulation (the "run") once it has returned.

/// Each of these touches much of the open scene, so a handler returns one, and `OpenScene::update_run` carries it out.
#[derive(Clone, Copy)]
#[must_use]
pub enum RunUpdate {
    /// The run goes on, and follows any edits of the document.
    Continue,
    /// As `Continue`, but the ghosts that replay the last swim are cleared.
    ClearGhosts,
    /// The run takes the tuning of the blind trial's side that is now in use, or the document's once the trial is over.
    SwitchTrialSide,
    /// The scene runs again from its start.
    Restart,
}

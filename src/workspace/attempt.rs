//! The one path that every change to the open scene takes.

use anyhow::Result;

use super::Notices;
use super::messages::report_misfit;
use super::open_scene::OpenScene;

/// Carries out `change`, and makes the run follow what it did to the document. Returns whether it worked. If not, the
/// user is told why.
pub fn attempt(
    open: &mut OpenScene,
    notices: &mut Notices,
    change: impl FnOnce(&mut OpenScene, &mut Notices) -> Result<()>,
) -> bool {
    let has_fitted = open.document.timeline_misfit().is_none();
    let outcome = change(open, notices);
    open.sync_run();
    if has_fitted {
        report_misfit(&open.document, notices);
    }
    outcome.map_err(|error| notices.error(error)).is_ok()
}

//! Wraps every change that the editor makes to the open scene. Afterwards it passes the edits on to the running
//! simulation (the "run"), and shows any error to the user as a notice.

use anyhow::Result;

use super::Notices;
use super::messages::report_timeline_error;
use super::open_scene::OpenScene;

/// Carries out `change`, and makes the run follow what it did to the document. Returns whether it worked. If not, the
/// user is told why.
pub fn apply_change(
    open: &mut OpenScene,
    notices: &mut Notices,
    change: impl FnOnce(&mut OpenScene, &mut Notices) -> Result<()>,
) -> bool {
    let was_timeline_valid = open.document.timeline_error().is_none();
    let result = change(open, notices);
    open.sync_run();
    if was_timeline_valid {
        report_timeline_error(&open.document, notices);
    }
    if let Err(error) = &result {
        notices.error(error);
    }
    result.is_ok()
}

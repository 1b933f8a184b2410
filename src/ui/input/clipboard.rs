//! Copying objects to the desktop's clipboard, and pasting them from it.

use egui::{Context, Event, Id};
use glam::DVec3;

use crate::workspace::{ArrangeRequest, Request, SceneFragment, Selection, Workspace};

/// The id of the [`PendingPaste`] in egui's memory.
const PENDING_PASTE: &str = "paste";

/// A paste that waits for its text. Ctrl+V brings the text with it, but a menu must ask the window, which takes a
/// frame.
#[derive(Clone, Copy)]
struct PendingPaste {
    at: Option<DVec3>,
    has_asked_window: bool,
}

/// Copies the selection, and returns whether that worked.
pub fn copy(context: &Context, workspace: &Workspace) -> bool {
    let document = workspace.document();
    let selection = workspace.selection();
    match SceneFragment::of(document, selection).into_text(document) {
        Ok(text) => {
            context.copy_text(text);
            let copied: Selection = selection.named().cloned().collect();
            workspace.send(Request::Say(format!("Copied {}", copied.title(document.groups()))));
            true
        }
        Err(error) => {
            workspace.send(Request::warn(error));
            false
        }
    }
}

pub fn paste(context: &Context, at: Option<DVec3>) {
    context
        .data_mut(|data| data.insert_temp(Id::new(PENDING_PASTE), Some(PendingPaste { at, has_asked_window: false })));
}

/// Completes a [`paste`] once its text has come. Returns whether the window must read the clipboard for it.
pub fn finish_paste(context: &Context, workspace: &Workspace) -> bool {
    let Some(pending) =
        context.data_mut(|data| data.remove_temp::<Option<PendingPaste>>(Id::new(PENDING_PASTE))).flatten()
    else {
        return false;
    };
    let text = context.input(|input| {
        input.events.iter().find_map(|event| if let Event::Paste(text) = event { Some(text.clone()) } else { None })
    });
    if text.is_none() && !pending.has_asked_window {
        context.data_mut(|data| {
            data.insert_temp(Id::new(PENDING_PASTE), Some(PendingPaste { has_asked_window: true, ..pending }))
        });
        return true;
    }
    workspace.send(ArrangeRequest::Paste { text: text.unwrap_or_default(), at: pending.at });
    false
}

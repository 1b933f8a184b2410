//! Copying objects to the desktop's clipboard, and pasting them from it.

use egui::{Context, Event, Id};
use glam::DVec3;

use crate::workspace::{ArrangeRequest, Excerpt, Request, Selection, Workspace};

/// The id of the [`Wish`] in egui's memory.
const WISH: &str = "paste";

/// A paste that waits for its text. Ctrl+V brings the text with it, but a menu must ask the window, which takes a frame.
#[derive(Clone, Copy)]
struct Wish {
    at: Option<DVec3>,
    has_asked_window: bool,
}

/// Copies the selection, and returns whether that worked.
pub fn copy(context: &Context, workspace: &Workspace) -> bool {
    let document = workspace.document();
    let selection = workspace.selection();
    match Excerpt::of(document, selection).into_text(document) {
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
    context.data_mut(|data| data.insert_temp(Id::new(WISH), Some(Wish { at, has_asked_window: false })));
}

/// Completes a [`paste`] once its text has come. Returns whether the window must read the clipboard for it.
pub fn finish_paste(context: &Context, workspace: &Workspace) -> bool {
    let Some(wish) = context.data_mut(|data| data.remove_temp::<Option<Wish>>(Id::new(WISH))).flatten() else {
        return false;
    };
    let text = context.input(|input| {
        input.events.iter().find_map(|event| if let Event::Paste(text) = event { Some(text.clone()) } else { None })
    });
    if text.is_none() && !wish.has_asked_window {
        context.data_mut(|data| data.insert_temp(Id::new(WISH), Some(Wish { has_asked_window: true, ..wish })));
        return true;
    }
    workspace.send(ArrangeRequest::Paste { text: text.unwrap_or_default(), at: wish.at });
    false
}

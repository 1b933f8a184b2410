//! Copying objects to the desktop's clipboard, and pasting them from it.

use egui::{Context, Event, Id};
use glam::DVec3;

use crate::workspace::{ArrangeRequest, Excerpt, Request, Selection, Workspace};

/// Names the [`Wish`] in egui's memory.
const WISH: &str = "paste";

/// Ctrl+V brings the clipboard's text with it. For a menu, the window must be asked, and answers a frame later.
#[derive(Clone, Copy)]
struct Wish {
    at: Option<DVec3>,
    has_asked_window: bool,
}

/// Returns whether it worked.
pub fn copy(context: &Context, workspace: &Workspace) -> bool {
    let (document, selection) = (workspace.document(), workspace.selection());
    let copied = Excerpt::of(document, selection).into_text(document).map(|text| context.copy_text(text));
    let done = format!("Copied {}", selection.named().cloned().collect::<Selection>().title(document.groups()));
    workspace.send(copied.as_ref().map_or_else(Request::warn, |()| Request::Say(done)));
    copied.is_ok()
}

pub fn paste(context: &Context, at: Option<DVec3>) {
    context.data_mut(|data| data.insert_temp(Id::new(WISH), Some(Wish { at, has_asked_window: false })));
}

/// Once a frame, after any [`paste`]. Returns whether the window is to read the clipboard.
pub fn follow(context: &Context, workspace: &Workspace) -> bool {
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

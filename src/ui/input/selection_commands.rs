//! The editor's commands on the selected objects (cut, copy, group, drop and so on), with their labels and keys, for
//! any menu to show.

use egui::{Context, Ui};

use super::clipboard;
use super::shortcuts::with_command;
use crate::platform::Press;
use crate::property::{Edit, Path, Value};
use crate::scene::{Collection, ObjectId};
use crate::ui::widgets::menu::item;
use crate::workspace::{ArrangeRequest, DropTarget, EditRequest, Request, SelectMode, Workspace, pick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionCommand {
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Group,
    Ungroup,
    DropToFloor,
    DropToWater,
    Disable,
    Enable,
    Hide,
    ShowAll,
}

/// A key with its modifiers. On a Mac, `ctrl` is Command.
#[derive(Clone, Copy, PartialEq)]
struct KeyChord<'a> {
    key: &'a str,
    ctrl: bool,
    shift: bool,
}

/// The commands, grouped as the menus' separators group them.
const SECTIONS: [&[SelectionCommand]; 4] = {
    use SelectionCommand::*;
    [
        &[Cut, Copy, Paste, Duplicate, Delete],
        &[SelectAll, Group, Ungroup],
        &[DropToFloor, DropToWater],
        &[Disable, Enable, Hide, ShowAll],
    ]
};

pub fn is_enabled(workspace: &Workspace, id: &ObjectId) -> bool {
    !id.collection.is_optional() || workspace.scene().value(&id.path().join("enabled")) != Ok(Value::Bool(false))
}

/// Shows all the commands as a menu's items.
pub fn items(ui: &mut Ui, workspace: &Workspace) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (index, section) in SECTIONS.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in section {
            if item(ui, command.label(), &command.key_text(), command.is_possible(workspace)) {
                command.run(ui.ctx(), workspace);
            }
        }
    }
}

impl SelectionCommand {
    pub fn label(self) -> &'static str {
        match self {
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select All",
            Self::Group => "Group",
            Self::Ungroup => "Ungroup",
            Self::DropToFloor => "Drop to the Floor",
            Self::DropToWater => "Drop to the Water Line",
            Self::Disable => "Disable",
            Self::Enable => "Enable",
            Self::Hide => "Hide in Build Mode",
            Self::ShowAll => "Show All Hidden",
        }
    }

    fn keys(self) -> Option<KeyChord<'static>> {
        let plain = |key| KeyChord { key, ctrl: false, shift: false };
        let ctrl = |key| KeyChord { ctrl: true, ..plain(key) };
        Some(match self {
            Self::Cut => ctrl("X"),
            Self::Copy => ctrl("C"),
            Self::Paste => ctrl("V"),
            Self::Duplicate => ctrl("D"),
            Self::Delete => plain("Delete"),
            Self::SelectAll => ctrl("A"),
            Self::Group => ctrl("G"),
            Self::Ungroup => KeyChord { shift: true, ..ctrl("G") },
            Self::DropToFloor => plain("PageDown"),
            Self::DropToWater => plain("PageUp"),
            Self::Disable | Self::Enable | Self::Hide | Self::ShowAll => return None,
        })
    }

    pub fn key_text(self) -> String {
        match self.keys() {
            Some(KeyChord { key, ctrl: true, shift }) => with_command(key, shift),
            Some(KeyChord { key, .. }) => key.replace("Page", "Page "),
            None => String::new(),
        }
    }

    pub fn of(press: &Press) -> Option<Self> {
        let mut all = SECTIONS.into_iter().flatten().copied();
        let pressed = KeyChord { key: press.layout_key(), ctrl: press.command, shift: press.shift };
        all.find(|command| command.keys() == Some(pressed))
    }

    pub fn is_possible(self, workspace: &Workspace) -> bool {
        let selection = workspace.selection();
        let groups = workspace.document().groups();
        let mut optional = selection.iter().filter(|id| id.collection.is_optional());
        match self {
            Self::Paste | Self::SelectAll => true,
            Self::Cut | Self::Copy | Self::Duplicate => selection.named().next().is_some(),
            Self::Delete => optional.next().is_some(),
            Self::Group => selection.named().nth(1).is_some() && selection.group(groups).is_none(),
            Self::Ungroup => selection.iter().any(|id| groups.name_of(id).is_some()),
            Self::DropToFloor | Self::DropToWater => optional.any(|id| pick::bounds_of(workspace.sim(), id).is_some()),
            Self::Disable => optional.any(|id| is_enabled(workspace, id)),
            Self::Enable => optional.any(|id| !is_enabled(workspace, id)),
            Self::Hide => optional.any(|id| id.collection == Collection::Solids),
            Self::ShowAll => workspace.scene().solids.iter().any(|(_, solid)| solid.hide_in_build),
        }
    }

    pub fn run(self, context: &Context, workspace: &Workspace) {
        let send = |request: ArrangeRequest| workspace.send(request);
        match self {
            _ if !self.is_possible(workspace) => {}
            Self::Cut => {
                if clipboard::copy(context, workspace) {
                    // What was not copied must not be lost.
                    workspace
                        .send(Request::Select(SelectMode::Replace, workspace.selection().named().cloned().collect()));
                    send(ArrangeRequest::Delete);
                }
            }
            Self::Copy => {
                clipboard::copy(context, workspace);
            }
            Self::Paste => clipboard::paste(context, None),
            Self::Duplicate => send(ArrangeRequest::Duplicate),
            Self::Delete => send(ArrangeRequest::Delete),
            Self::SelectAll => {
                let named = workspace.scene().objects().filter(|id| id.collection.holds_many());
                workspace.send(Request::Select(SelectMode::Replace, named.collect()));
            }
            Self::Group => send(ArrangeRequest::Group),
            Self::Ungroup => send(ArrangeRequest::Ungroup),
            Self::DropToFloor => send(ArrangeRequest::Drop(DropTarget::Floor)),
            Self::DropToWater => send(ArrangeRequest::Drop(DropTarget::Water)),
            Self::Disable | Self::Enable => send(ArrangeRequest::Enable(self == Self::Enable)),
            Self::Hide => {
                let solids = workspace.selection().iter().filter(|id| id.collection == Collection::Solids);
                let edits = solids.map(|id| Edit::set(id.path().join("hide_in_build"), true));
                workspace.send(EditRequest::Commit("hiding".to_owned(), edits.collect()));
            }
            Self::ShowAll => {
                let hidden = workspace.scene().solids.iter().filter(|(_, solid)| solid.hide_in_build);
                let edits = hidden.map(|(name, _)| Edit::set(Path::new(["solids", name, "hide_in_build"]), false));
                workspace.send(EditRequest::Commit("showing all".to_owned(), edits.collect()));
            }
        }
    }
}

//! The keyboard shortcuts of the File and Edit menus.

use crate::platform::{OperatingSystem, Press};

/// A shortcut as a menu shows it, such as "Ctrl+Shift+S".
pub fn with_command(key: &str, shift: bool) -> String {
    format!("{}+{}{key}", OperatingSystem::CURRENT.command_key(), if shift { "Shift+" } else { "" })
}

/// A command of the File or Edit menu. Their keys are the usual ones, and cannot be rebound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    New,
    Open,
    Save,
    SaveAs,
    SaveMoment,
    Quit,
    Undo,
    Redo,
}

impl Shortcut {
    const ALL: [Self; 8] =
        [Self::New, Self::Open, Self::Save, Self::SaveAs, Self::SaveMoment, Self::Quit, Self::Undo, Self::Redo];

    /// The key that goes with Ctrl, and whether Shift does too.
    fn keys(self) -> (&'static str, bool) {
        match self {
            Self::New => ("N", false),
            Self::Open => ("O", false),
            Self::Save => ("S", false),
            Self::SaveAs => ("S", true),
            Self::SaveMoment => ("M", false),
            Self::Quit => ("Q", false),
            Self::Undo => ("Z", false),
            Self::Redo => ("Z", true),
        }
    }

    pub fn text(self) -> String {
        let (key, shift) = self.keys();
        with_command(key, shift)
    }

    pub fn of(press: &Press) -> Option<Self> {
        if !press.command {
            return None;
        }
        if press.layout_key() == "Y" {
            return Some(Self::Redo);
        }
        Self::ALL.into_iter().find(|shortcut| shortcut.keys() == (press.layout_key(), press.shift))
    }
}

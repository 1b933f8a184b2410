//! The desktop's own dialog for choosing a file.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use super::OperatingSystem;

/// Two common D-Bus clients, each with the arguments that ask the desktop's portal for its file chooser's version.
const PORTAL_QUERIES: [(&str, &str); 2] = [
    (
        "dbus-send",
        "--session --print-reply --dest=org.freedesktop.portal.Desktop /org/freedesktop/portal/desktop \
        org.freedesktop.DBus.Properties.Get string:org.freedesktop.portal.FileChooser string:version",
    ),
    (
        "gdbus",
        "call --session --dest org.freedesktop.portal.Desktop --object-path /org/freedesktop/portal/desktop \
        --method org.freedesktop.DBus.Properties.Get org.freedesktop.portal.FileChooser version",
    ),
];

pub enum DialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    /// This desktop has no file dialog that swimlab can show.
    NoSuchDialog,
}

/// A dialog that runs on its own thread, so that the window keeps drawing.
pub struct DesktopDialog(Receiver<DialogAnswer>);

impl DesktopDialog {
    /// With a `name_to_save`, it offers that name for a new file. Without one, it picks a file that exists.
    #[cfg_attr(target_arch = "wasm32", allow(unused_variables))]
    pub fn open(title: &str, folder: &Path, extensions: &[&str], name_to_save: Option<&str>) -> Self {
        let (sender, receiver) = mpsc::channel();
        #[cfg(not(target_arch = "wasm32"))]
        {
            let dialog = rfd::FileDialog::new().set_title(title).set_directory(folder);
            let dialog = dialog.add_filter(extensions.join(", "), extensions);
            let name_to_save = name_to_save.map(str::to_owned);
            std::thread::spawn(move || sender.send(show(dialog, name_to_save)));
        }
        Self(receiver)
    }

    /// Returns `None` while the dialog is open.
    pub fn answer(&self) -> Option<DialogAnswer> {
        self.0.try_recv().ok()
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn show(dialog: rfd::FileDialog, name_to_save: Option<String>) -> DialogAnswer {
    // With no dialog to show, rfd answers just as Cancel does, so that is checked first.
    if !has_desktop_dialog() {
        return DialogAnswer::NoSuchDialog;
    }
    let chosen = match name_to_save {
        Some(name) => dialog.set_file_name(name).save_file(),
        None => dialog.pick_file(),
    };
    chosen.map_or(DialogAnswer::Cancelled, DialogAnswer::Chosen)
}

fn has_desktop_dialog() -> bool {
    match OperatingSystem::CURRENT {
        OperatingSystem::Windows => true,
        // rfd cannot show a dialog beside miniquad's event loop. It would block, and draw a frame inside a frame.
        OperatingSystem::Mac | OperatingSystem::Browser => false,
        OperatingSystem::Linux => first_installed_succeeds(&PORTAL_QUERIES),
    }
}

/// Runs the first of the programs that is installed, with its arguments. Returns false if it fails, or if none is.
fn first_installed_succeeds(commands: &[(&str, &str)]) -> bool {
    for (program, arguments) in commands {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if let Ok(status) = command.status() {
            return status.success();
        }
    }
    false
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_first_client_that_is_installed_decides_whether_there_is_a_portal() {
        let missing = ("swimlab-has-no-such-program", "");
        assert!(first_installed_succeeds(&[missing, ("true", "")]));
        assert!(!first_installed_succeeds(&[("false", ""), ("true", "")]));
        assert!(!first_installed_succeeds(&[missing]));
    }
}

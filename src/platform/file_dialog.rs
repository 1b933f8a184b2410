//! The desktop's own dialog for choosing a file.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rfd::AsyncFileDialog;

use super::System;

/// With no dialog to show, rfd answers at once just as Cancel does. Nobody cancels this fast.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(400);

pub enum DialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    NoSuchDialog,
}

pub struct DesktopDialog(Receiver<DialogAnswer>);

impl DesktopDialog {
    /// With a `name_to_save`, it offers that name for a new file. Without, it picks a file that is there.
    pub fn open(title: &str, folder: &Path, extensions: &[&str], name_to_save: Option<&str>) -> Self {
        let (started, (sender, receiver)) = (Instant::now(), mpsc::channel());
        if !System::THIS.has_desktop_dialog() {
            sender.send(DialogAnswer::NoSuchDialog).expect("the receiver is here");
            return Self(receiver);
        }
        let dialog =
            AsyncFileDialog::new().set_title(title).set_directory(folder).add_filter(extensions.join(", "), extensions);
        // Some desktops need the dialog to be started on the main thread; only the waiting moves off it.
        let chosen: Pin<Box<dyn Future<Output = _> + Send>> = match name_to_save {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        std::thread::spawn(move || {
            sender.send(match pollster::block_on(chosen) {
                Some(file) => DialogAnswer::Chosen(file.into()),
                None if started.elapsed() < TOO_FAST_FOR_A_PERSON => DialogAnswer::NoSuchDialog,
                None => DialogAnswer::Cancelled,
            })
        });
        Self(receiver)
    }

    pub fn answer(&self) -> Option<DialogAnswer> {
        self.0.try_recv().ok()
    }
}

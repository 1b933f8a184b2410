//! The recent scenes that a menu or a dialog offers.

use std::path::PathBuf;

use egui::Ui;
use egui::cache::{ComputerMut, FrameCache};

use crate::workspace::Workspace;

#[derive(Default)]
struct ExistingFiles;

impl ComputerMut<&[PathBuf], Vec<PathBuf>> for ExistingFiles {
    fn compute(&mut self, paths: &[PathBuf]) -> Vec<PathBuf> {
        paths.iter().filter(|path| path.is_file()).cloned().collect()
    }
}

/// The recent scenes that are still there. The rest stay in the preferences, since their drive may only be unplugged.
/// A drive can be slow, so the answer is kept for as long as every frame asks for it.
pub fn existing(ui: &Ui, workspace: &Workspace) -> Vec<PathBuf> {
    let paths = workspace.preferences().recent_files.as_slice();
    ui.memory_mut(|memory| memory.caches.cache::<FrameCache<Vec<PathBuf>, ExistingFiles>>().get(paths))
}

//! The user's preferences, such as the window's size, key bindings and recent files, and their JSON file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::import::without_byte_order_mark;
use crate::scene::{is_same_file, make_folder, read_text, write_atomically};

const MAX_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The window's size, in pixels at ordinary density.
    pub window_size: [u32; 2],
    /// With `None`, the scale follows the window's size.
    pub interface_scale: Option<f32>,
    /// With `None`, the quality is chosen automatically.
    pub quality: Option<String>,
    /// Whether each panel is open, by name.
    pub panels: BTreeMap<String, bool>,
    /// The name of the tab that is open under the view.
    pub open_tab: Option<String>,
    /// The width or height of each panel, by name.
    pub panel_sizes: BTreeMap<String, f32>,
    /// The keys and buttons of each action that the user has rebound, by name.
    pub bindings: BTreeMap<String, Vec<String>>,
    /// The paths of the properties that can be nudged during play.
    pub favorites: Vec<String>,
    /// How many of the tutorial's steps have been done.
    pub tutorial_step: usize,
    /// The seconds of play that a ghost replays, and that a retry goes back.
    pub ghost_seconds: f64,
    /// The master volume, from 0 to 1.
    pub volume: f32,
    pub muted: bool,
    /// The extension of the clips that the window saves.
    pub clip_format: String,
    /// Whether a saved clip shows the tunings A and B side by side.
    pub clip_side_by_side: bool,
    /// The scenes that were last opened or saved, the newest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        let favorites = ["max_speed", "acceleration", "friction", "sink_speed", "water_jump_speed", "swim_depth"];
        Self {
            window_size: [1280, 720],
            interface_scale: None,
            quality: None,
            panels: BTreeMap::new(),
            open_tab: None,
            panel_sizes: BTreeMap::new(),
            bindings: BTreeMap::new(),
            favorites: favorites.map(|name| format!("character.swim.{name}")).into(),
            tutorial_step: 0,
            ghost_seconds: 3.0,
            volume: 1.0,
            muted: false,
            clip_format: "gif".to_owned(),
            clip_side_by_side: false,
            recent_files: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn file_in(home: &Path) -> PathBuf {
        home.join("preferences.json")
    }

    pub fn load(home: &Path) -> Result<Self> {
        let path = Self::file_in(home);
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = read_text(&path).and_then(|text| Ok(serde_json::from_str(without_byte_order_mark(&text))?));
        read.or_else(|error| {
            // The defaults are about to be saved over it.
            let kept = path.with_added_extension("broken");
            std::fs::copy(&path, &kept).with_context(|| format!("cannot read {}", path.display()))?;
            Err(error
                .context(format!("The preferences are reset. The old ones, now in {}, do not read", kept.display())))
        })
    }

    pub fn save(&self, home: &Path) -> Result<()> {
        make_folder(home)?;
        write_atomically(&Self::file_in(home), &serde_json::to_vec_pretty(self)?)
    }

    /// The window's size, kept within what a window can be whatever the file says.
    pub fn window_size(&self) -> [u32; 2] {
        self.window_size.map(|side| side.clamp(480, 8192))
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.recent_files.retain(|recent| recent != path && !is_same_file(recent, path));
        self.recent_files.insert(0, path.to_owned());
        self.recent_files.truncate(MAX_RECENT);
    }
}

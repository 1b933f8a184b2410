//! Keeping the keys of a shortcut from also moving the camera or the character.

use std::collections::BTreeSet;

use crate::platform::Devices;

/// The keys that went down with Ctrl and are down still. They stay hidden until they are released, even if Ctrl is released first.
#[derive(Default)]
pub struct ConsumedKeys(BTreeSet<String>);

impl ConsumedKeys {
    /// Returns `devices` without Ctrl and the keys that were pressed with it. It must be called in every frame.
    pub fn without_shortcut_keys(&mut self, devices: &Devices) -> Devices {
        for press in devices.presses.iter().filter(|press| !press.repeat) {
            if press.command {
                self.0.insert(press.name.clone());
            } else {
                self.0.remove(&press.name);
            }
        }
        let is_kept = |name: &String| !self.0.contains(name) && !name.ends_with("Control");
        let mut filtered = devices.clone();
        filtered.held.retain(is_kept);
        filtered.presses.retain(|press| is_kept(&press.name));
        self.0.retain(|name| devices.held.contains(name));
        filtered
    }
}

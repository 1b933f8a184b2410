//! Gamepads, through the browser's Gamepad API.

use std::collections::BTreeSet;

use glam::DVec2;
use serde::Deserialize;

use super::page;
use crate::platform::{Devices, Press};

/// The buttons of the API's standard layout, in its order, by the names that they have on the desktop.
const BUTTONS: &str = "South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2 Select Start \
    LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight";

#[derive(Deserialize)]
struct Pad {
    /// The left stick and then the right, each to the right and down.
    axes: Vec<f64>,
    buttons: Vec<bool>,
}

#[derive(Default)]
pub struct Gamepads {
    held: BTreeSet<String>,
}

impl Gamepads {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every gamepad to `devices`. A tester's window shows no notices of them.
    pub fn poll(&mut self, devices: &mut Devices) -> Vec<&'static str> {
        let mut held = BTreeSet::new();
        for pad in page::ask::<Vec<Pad>>("gamepads", "").unwrap_or_default() {
            let axis = |index: usize| pad.axes.get(index).copied().unwrap_or(0.0);
            devices.left_stick += DVec2::new(axis(0), -axis(1));
            devices.right_stick += DVec2::new(axis(2), -axis(3));
            for (name, is_down) in BUTTONS.split(' ').zip(&pad.buttons) {
                if *is_down {
                    held.insert(format!("Pad{name}"));
                }
            }
        }
        devices
            .presses
            .extend(held.difference(&self.held).map(|name| Press { name: name.clone(), ..Press::default() }));
        devices.held.extend(held.iter().cloned());
        self.held = held;
        Vec::new()
    }
}

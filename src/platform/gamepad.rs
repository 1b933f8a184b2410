//! Gamepads, through gilrs. On Linux they need the `gamepad` feature.

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
pub use with_gilrs::Gamepads;

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
pub struct Gamepads;

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
impl Gamepads {
    pub fn new() -> Self {
        Self
    }

    pub fn poll(&mut self, _: &mut crate::platform::Devices) -> Vec<&'static str> {
        Vec::new()
    }
}

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod with_gilrs {
    use std::collections::{BTreeMap, BTreeSet};

    use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
    use glam::DVec2;

    use crate::platform::{Devices, Press};

    #[derive(Default)]
    struct Pad {
        left_stick: DVec2,
        right_stick: DVec2,
        held: BTreeSet<String>,
    }

    impl Pad {
        fn set(&mut self, button: Button, is_down: bool, devices: &mut Devices) {
            let name = format!("Pad{button:?}");
            if !is_down {
                self.held.remove(&name);
            } else if self.held.insert(name.clone()) {
                devices.presses.push(Press { name, ..Press::default() });
            }
        }
    }

    #[derive(Default)]
    pub struct Gamepads {
        /// This is `None` where the system offers no gamepads.
        gilrs: Option<Gilrs>,
        pads: BTreeMap<usize, Pad>,
    }

    impl Gamepads {
        pub fn new() -> Self {
            // gilrs' own dead zone is turned off, since the scene has one to tune.
            Self { gilrs: GilrsBuilder::new().with_default_filters(false).build().ok(), ..Self::default() }
        }

        /// Adds every gamepad to `devices`, and returns a notice for each that was plugged in or out.
        pub fn poll(&mut self, devices: &mut Devices) -> Vec<&'static str> {
            let mut events = Vec::new();
            if let Some(gilrs) = &mut self.gilrs {
                while let Some(event) = gilrs.next_event() {
                    events.push((event.id.into(), event.event));
                }
            }
            self.apply_events(events, devices)
        }

        fn apply_events(&mut self, events: Vec<(usize, EventType)>, devices: &mut Devices) -> Vec<&'static str> {
            let mut notices = Vec::new();
            for (id, event) in events {
                let pad = self.pads.entry(id).or_default();
                match event {
                    EventType::Connected => notices.push("Gamepad connected"),
                    EventType::Disconnected => {
                        self.pads.remove(&id);
                        notices.push("Gamepad disconnected");
                    }
                    EventType::ButtonPressed(button, _) => pad.set(button, true, devices),
                    EventType::ButtonReleased(button, _) => pad.set(button, false, devices),
                    // Some D-pads report as a hat.
                    EventType::AxisChanged(Axis::DPadX, value, _) => {
                        pad.set(Button::DPadLeft, value < -0.5, devices);
                        pad.set(Button::DPadRight, value > 0.5, devices);
                    }
                    EventType::AxisChanged(Axis::DPadY, value, _) => {
                        pad.set(Button::DPadDown, value < -0.5, devices);
                        pad.set(Button::DPadUp, value > 0.5, devices);
                    }
                    EventType::AxisChanged(Axis::LeftStickX, value, _) => pad.left_stick.x = value.into(),
                    EventType::AxisChanged(Axis::LeftStickY, value, _) => pad.left_stick.y = value.into(),
                    EventType::AxisChanged(Axis::RightStickX, value, _) => pad.right_stick.x = value.into(),
                    EventType::AxisChanged(Axis::RightStickY, value, _) => pad.right_stick.y = value.into(),
                    _ => {}
                }
            }
            for pad in self.pads.values() {
                devices.left_stick += pad.left_stick;
                devices.right_stick += pad.right_stick;
                devices.held.extend(pad.held.iter().cloned());
            }
            notices
        }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn frame(pads: &mut Gamepads, events: &[EventType]) -> (Devices, Vec<&'static str>) {
            let mut devices = Devices::default();
            let notices = pads.apply_events(events.iter().map(|event| (7, *event)).collect(), &mut devices);
            (devices, notices)
        }

        #[test]
        fn a_d_pad_that_reports_as_a_hat_presses_and_releases() {
            let (code, mut pads) = (Button::South.to_nec().unwrap(), Gamepads::default());
            let held = [1.0, -1.0, 0.0].map(|value| {
                Vec::from_iter(frame(&mut pads, &[EventType::AxisChanged(Axis::DPadY, value, code)]).0.held).concat()
            });
            assert_eq!(held, ["PadDPadUp", "PadDPadDown", ""]);
        }

        #[test]
        fn a_pad_plays_once_plugged_in_and_lets_go_when_pulled_out() {
            let code = Button::South.to_nec().unwrap();
            let mut pads = Gamepads::default();
            let plugged = [
                EventType::Connected,
                EventType::AxisChanged(Axis::LeftStickY, 0.5, code),
                EventType::ButtonPressed(Button::South, code),
            ];
            let (devices, notices) = frame(&mut pads, &plugged);
            assert_eq!((devices.presses[0].name.as_str(), notices), ("PadSouth", vec!["Gamepad connected"]));

            let (devices, _) = frame(&mut pads, &[]);
            assert_eq!(
                (devices.left_stick, devices.held.contains("PadSouth"), devices.presses.len()),
                (DVec2::new(0.0, 0.5), true, 0)
            );

            let (devices, notices) = frame(&mut pads, &[EventType::Disconnected]);
            assert_eq!(
                (devices.left_stick, devices.held.len(), notices),
                (DVec2::ZERO, 0, vec!["Gamepad disconnected"])
            );
        }
    }
}

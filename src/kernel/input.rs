//! What the player is doing during one tick.
//!
//! A button is declared here and nowhere else. Timelines, scripts, recorded swims, key bindings and the ports follow.

use glam::DVec2;
use serde::Serialize;

use crate::property::tunables;

/// Each line is `field: Variant = "label", [default keys and pad buttons];`.
macro_rules! buttons {
    ($($(#[doc = $doc:literal])+ $field:ident: $variant:ident = $label:literal, [$($binding:literal),*];)+) => {
        /// What the player holds. Start from [`Input::default`], which holds nothing and looks along +Z.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
        #[non_exhaustive]
        pub struct Input {
            /// Right and forward, each from -1 to 1.
            #[serde(rename = "move")]
            pub movement: DVec2,
            /// The view's heading and pitch.
            pub look: DVec2,
            /// From -1 to 1. With flying steering it rolls the body to its right.
            pub roll: f64,
            $($(#[doc = $doc])+ pub $field: bool,)+
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Button {
            $($variant,)+
        }

        impl Button {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const NAMES: &[&str] = &[$(stringify!($field),)+];

            /// What the controls panel calls it.
            pub fn label(self) -> &'static str {
                [$($label,)+][self as usize]
            }

            pub fn default_bindings(self) -> &'static [&'static str] {
                match self {$(Self::$variant => &[$($binding),*],)+}
            }

            /// Its key in timelines, scripts and recorded swims.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn is_down(self, input: &Input) -> bool {
                match self {$(Self::$variant => input.$field,)+}
            }

            pub fn set(self, input: &mut Input, is_down: bool) {
                match self {$(Self::$variant => input.$field = is_down,)+}
            }
        }

        tunables! {
            #[derive(Copy)]
            pub struct Buttons {$(
                /// The button was held in the last tick, so holding it on is no fresh press.
                $field: bool = false => key(concat!(stringify!($field), "_held"));
            )+}
        }

        impl Buttons {
            pub fn of(input: &Input) -> Self {
                Self {$($field: input.$field,)+}
            }

            /// Takes on the buttons that are held `now`, and returns those of them that have just gone down.
            pub fn update(&mut self, now: &Self) -> Self {
                let pressed = Self {$($field: now.$field && !self.$field,)+};
                *self = *now;
                pressed
            }
        }
    };
}

buttons! {
    /// Jumps, and swims up.
    jump: Jump = "Jump, swim up", ["Space", "PadSouth"];
    /// Crouches, and swims down.
    crouch: Crouch = "Crouch, dive", ["C", "LeftControl", "PadEast"];
    /// Moves faster.
    sprint: Sprint = "Sprint", ["LeftShift", "PadLeftThumb"];
    /// Dashes, in the water.
    dash: Dash = "Dash", ["Q", "PadRightTrigger2"];
    /// Swims ahead, with flying steering.
    stroke: Stroke = "Stroke, with flying steering", ["F", "MouseRight", "PadLeftTrigger2"];
    /// A spare button for scripts.
    action: Action = "Action, for scripts", ["E", "PadWest"];
}

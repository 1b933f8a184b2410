//! Keeps the character's past animation states, so that a rewind brings back its pose.

use std::collections::BTreeMap;

use glam::DVec3;

use super::Animation;
use crate::render::{Figure, Frame};

const SAMPLES_PER_SECOND: f64 = 30.0;
/// This many samples cover twenty minutes.
const MAX_KEPT: usize = 36_000;

#[derive(Default)]
pub struct History {
    /// Each sample's time, the position of the feet, and the animation state.
    kept: BTreeMap<i64, (f64, DVec3, Animation)>,
    last_time: f64,
}

impl History {
    /// Moves the `animation` on by `seconds`, unless the frame has jumped to another time.
    pub fn advance(&mut self, animation: &mut Animation, figure: &Figure, frame: &Frame, seconds: f64) {
        let slot = (frame.time * SAMPLES_PER_SECOND).floor() as i64;
        let passed = frame.time - std::mem::replace(&mut self.last_time, frame.time);
        // Time goes back at a restart too.
        if frame.has_jumped || passed < -0.1 {
            // A sample may come from before a rewind, after which the run was played differently.
            let is_of_this_run = |(time, feet, _): &&(f64, DVec3, Animation)| {
                *time <= frame.time + 1e-6
                    && feet.distance(figure.feet) <= 0.1 + (frame.time - time) * (1.0 + figure.velocity.length())
            };
            let kept = self.kept.range(slot - 8..=slot).rev().map(|(_, kept)| kept).find(is_of_this_run);
            *animation = kept.map(|(.., animation)| animation.clone()).unwrap_or_default();
            return animation.advance(figure, frame, kept.map_or(frame.time, |(time, ..)| frame.time - time).max(0.0));
        }
        animation.advance(figure, frame, seconds);
        if seconds > 0.0 {
            self.kept.insert(slot, (frame.time, figure.feet, animation.clone()));
        }
        if self.kept.len() > MAX_KEPT {
            self.kept.pop_first();
        }
    }
}

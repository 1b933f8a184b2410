//! Before the character's settings are fitted to a swim that another game has recorded, this checks that the recording
//! was not read in the wrong units, such as centimetres for metres.
//!
//! The fit's error cannot show that, since a swim that is a hundred times too slow fits as closely as the true one.

use anyhow::{Result, bail};
use glam::DVec3;

use super::replay::{Row, replay};
use crate::property::rounded;
use crate::scene::Scene;

/// This ratio of speeds is halfway between the right unit and one that is a hundred times off.
const MAX_RATIO: f64 = 10.0;
/// The top speeds that games have, in body heights a second.
const MIN_SPEED: f64 = 0.2;
const MAX_SPEED: f64 = 15.0;
/// Speeds are taken over this many seconds, so that noise adds little to them.
const INTERVAL: f64 = 0.25;

/// The speed that a swim keeps up for the fastest tenth of the time in which it moves, which leaves out a teleport.
fn top_speed(rows: &[Row], positions: &[DVec3]) -> f64 {
    let mut speeds = Vec::new();
    let mut from = 0;
    for (to, row) in rows.iter().enumerate() {
        let seconds = row.time - rows[from].time;
        if seconds >= INTERVAL {
            speeds.push(positions[to].distance(positions[from]) / seconds);
            from = to;
        }
    }
    speeds.retain(|speed| *speed > 1e-6);
    speeds.sort_by(f64::total_cmp);
    speeds.get(speeds.len() * 9 / 10).copied().unwrap_or(0.0)
}

/// Refuses a recording whose speed suits neither the character's size nor the scene's swim with the same input.
pub fn check_units(scene: &Scene, rows: &[Row], start_height: f64) -> Result<()> {
    let Some(tuning) = &scene.character else { return Ok(()) };
    let mut replayed = Vec::new();
    replay(scene, rows, start_height, |_, at, _| replayed.push(at));
    let expected = top_speed(rows, &replayed);
    let recorded = top_speed(rows, &rows.iter().map(|row| row.position).collect::<Vec<_>>());
    let guess = if recorded > 0.0 && recorded < (expected / MAX_RATIO).min(MIN_SPEED * tuning.height) {
        "Lengths in metres may have been read as centimetres"
    } else if recorded > (expected * MAX_RATIO).max(MAX_SPEED * tuning.height) {
        "Lengths in centimetres may have been read as metres"
    } else {
        return Ok(());
    };
    bail!(
        "the recording's units seem to be wrong: it swims at {} m/s, where this scene's character would swim at {} m/s. \
         {guess}, or its times may not be in seconds. If the units are right, first set character.swim.max_speed \
         near the recording's",
        rounded(recorded, 3),
        rounded(expected, 3)
    )
}

//! Replays the input of a swim that another game has recorded on swimlab's character, in a test tank of still water, so
//! that a fit can compare the two paths.

use glam::DVec3;

use crate::character::{Character, Input, State};
use crate::lab::tank::Tank;
use crate::scene::Scene;

/// One sample of the recorded swim.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub time: f64,
    pub position: DVec3,
    /// The input that is held from this row to the next.
    pub input: Input,
}

/// Starts from rest, with the feet at `height` over the surface. Calls `on_row` for each row, with where the character
/// then is, counted from its start.
pub fn replay(scene: &Scene, rows: &[Row], height: f64, mut on_row: impl FnMut(&Row, DVec3, &Character)) {
    let Some(tuning) = &scene.character else { return };
    let start = DVec3::Y * height;
    let mut tank = Tank::new(tuning, &scene.world, None, start, State::Swim);
    tank.has_raw_input = true;
    tank.character.facing = rows[0].input.look.x;
    let dt = tank.dt();
    let mut ticks = 0.0;
    let mut before = start;
    let mut input_row = 0;
    for row in rows {
        while ticks * dt < row.time - 1e-9 {
            // A row's input starts at the tick that is nearest, since times are rounded as they are written.
            input_row += rows[input_row + 1..].iter().take_while(|next| next.time < (ticks + 0.5) * dt).count();
            tank.input = rows[input_row].input;
            before = tank.character.position;
            tank.step();
            ticks += 1.0;
        }
        on_row(row, tank.character.position.lerp(before, ticks - row.time / dt) - start, &tank.character);
    }
}

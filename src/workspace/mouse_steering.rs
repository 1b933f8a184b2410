//! Lets the mouse steer a flyer, by pushing the stick as far as its motion needs.

use glam::DVec2;

use crate::kernel::swim::flying;
use crate::sim::Sim;

/// A flyer goes on turning for at most this many seconds after the mouse has stopped.
const MAX_BACKLOG: f64 = 0.15;

/// Whether the player's turning steers the body now, and not the view.
pub fn is_steering(sim: &Sim) -> bool {
    sim.world().player().is_some_and(|player| player.character.is_flying(&player.settings))
}

/// The push of the stick that makes as much of the `turn`, in degrees of heading and pitch, as one tick can. What it
/// cannot make stays in `turn`.
pub fn take_push(turn: &mut DVec2, sim: &Sim) -> DVec2 {
    let Some(player) = sim.world().player() else { return DVec2::ZERO };
    let swim = &player.settings.swim;
    let turn_rate = swim.handling(!player.character.is_diving(&player.settings)).turn_rate;
    let rates = DVec2::new(turn_rate.max(1.0), flying::pitch_rate(swim));
    let made = turn.clamp(-rates * sim.dt(), rates * sim.dt());
    *turn = (*turn - made).clamp(-rates * MAX_BACKLOG, rates * MAX_BACKLOG);
    // The mouse has its own Invert Look, so Invert Pitch is undone here.
    let push = DVec2::ZERO - made / (rates * sim.dt());
    if sim.scene().controls.invert_pitch { push.with_y(-push.y) } else { push }
}

//! Handles the requests that control the simulation: pausing, stepping, rewinding and restarting. None changes the
//! scene.

use crate::property::Diagnostic;
use crate::scene::Command;
use crate::workspace::Playback;
use crate::workspace::run_update::RunUpdate;

pub enum PlayRequest {
    Command(Command),
    Pause(bool),
    /// Sets the simulated seconds for each real one.
    Speed(f64),
    Step,
    /// Pauses at this time of the recording.
    Seek(f64),
    Resume,
    /// Goes back `ghost_seconds`, and plays on from there.
    Retry,
    /// Puts the character back at its start, and clears the ghosts that replay its last swim.
    Respawn,
    Restart,
}

pub fn handle(request: PlayRequest, playback: &mut Playback, ghost_seconds: f64) -> Result<RunUpdate, Diagnostic> {
    match request {
        PlayRequest::Command(command) => playback.command(command)?,
        PlayRequest::Pause(paused) => playback.paused = paused,
        PlayRequest::Speed(speed) => playback.speed = speed,
        PlayRequest::Step => playback.single_step(),
        PlayRequest::Seek(time) => playback.seek(time, ghost_seconds),
        PlayRequest::Resume => playback.resume(),
        PlayRequest::Retry => playback.retry(ghost_seconds),
        PlayRequest::Respawn => {
            playback.command(Command::Respawn)?;
            playback.last_state_change = None;
            return Ok(RunUpdate::ClearGhosts);
        }
        PlayRequest::Restart => return Ok(RunUpdate::Restart),
    }
    Ok(RunUpdate::Continue)
}

//! Controlling playback: pausing, stepping, rewinding and restarting. None of it changes the scene.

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
    Retry,
    /// Puts the character back at its start, and the ghosts of its last swim away.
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
            return Ok(RunUpdate::ClearGhosts);
        }
        PlayRequest::Restart => return Ok(RunUpdate::Restart),
    }
    Ok(RunUpdate::Continue)
}

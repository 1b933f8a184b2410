//! Steering the run, which leaves the scene as it is.

use crate::property::Diagnostic;
use crate::scene::Command;
use crate::workspace::open_scene::OpenScene;

pub enum PlayRequest {
    Command(Command),
    Pause(bool),
    /// Simulated seconds for each real one.
    Speed(f64),
    Step,
    /// To this time.
    Seek(f64),
    Resume,
    Retry,
    /// Puts the character back at its start, and the ghosts of its last swim away.
    Respawn,
    Restart,
}

pub fn handle(request: PlayRequest, open: &mut OpenScene, ghost_seconds: f64) -> Result<(), Diagnostic> {
    let OpenScene { playback, lab, jobs, .. } = open;
    match request {
        PlayRequest::Command(command) => playback.command(command)?,
        PlayRequest::Pause(paused) => playback.paused = paused,
        PlayRequest::Speed(speed) => playback.speed = speed,
        PlayRequest::Step => playback.single_step(),
        PlayRequest::Seek(time) => playback.seek(time, ghost_seconds),
        PlayRequest::Resume => playback.resume(),
        PlayRequest::Retry => playback.retry(ghost_seconds),
        PlayRequest::Respawn => {
            lab.forget_run(jobs);
            playback.command(Command::Respawn)?;
        }
        PlayRequest::Restart => open.restart(),
    }
    Ok(())
}

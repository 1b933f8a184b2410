//! Turns a scene's errors and the simulation's events into the short notices that the user sees over the view.

use super::{Document, FrameEvents, Notices};
use crate::sim::{EventKind, Sim};

/// Shows a newly opened scene's notes, and anything that is wrong with it.
pub fn introduce_scene(document: &Document, sim: &Sim, notices: &mut Notices) {
    let notes = &document.scene().notes;
    if !notes.is_empty() {
        notices.say(format_args!("{:.400}", notes.trim()));
    }
    report_timeline_error(document, notices);
    report_faults(document, sim, notices);
}

pub fn report_timeline_error(document: &Document, notices: &mut Notices) {
    if let Some(error) = document.timeline_error() {
        notices.error(format!(
            "A step of the timeline does not fit the scene, and is skipped (World can remove the timeline): {error}"
        ));
    }
}

/// Reports the scene's files that did not load, or loaded with warnings.
pub fn report_faults(document: &Document, sim: &Sim, notices: &mut Notices) {
    let faults: Vec<_> = sim.files.faults().chain(sim.files.warnings()).cloned().collect();
    for fault in document.file().text.locate(&faults) {
        notices.error(fault);
    }
}

/// Tells the user of what happened in a frame that they may not have seen.
pub fn report_frame_events(frame_events: &FrameEvents, notices: &mut Notices) {
    for event in &frame_events.events {
        match &event.kind {
            EventKind::Respawn => notices.say("The character drowned or fell out of the world, and has respawned"),
            EventKind::Spread { props } => {
                notices.say(format!("{props} props were inside one another, and have been spread out"))
            }
            EventKind::Refused { text } => notices.error(format!("A step was skipped: {text}")),
            _ => {}
        }
    }
    if let [first, rest @ ..] = &frame_events.dropped_overrides[..] {
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        notices.error(format!(
            "The edit clashed with what a timeline or a script had set, so the run has dropped {first}{more}"
        ));
    }
    if let Some(start) = frame_events.recording_trimmed_to {
        notices.say(format!("To stay within its memory, the recording now starts at {start:.0} s"));
    }
}

//! Hides from the interface whatever would give away a blind trial, in which the designer must not know whether tuning
//! A or B is in use. A trial changes only the running simulation, so what is read from the document needs no filter.

use super::blind_trial::BlindTrial;
use super::open_scene::OpenScene;
use super::{FrameEvents, Race, TuningSide};
use crate::character::Button;
use crate::lab::{Mark, MarkKind, Measures, Run};
use crate::scene::Scene;
use crate::sim::EventKind;

/// What the interface may show. The fields that would tell the sides apart are `None` during a trial.
pub struct Visible<'a> {
    /// The blind trial that is under way.
    pub trial: Option<&'a BlindTrial>,
    /// The name of the side in use: A or B, but X or Y in a blind trial.
    pub side_name: &'static str,
    /// The scene whose tuning can be shown and changed.
    pub tuning: Option<&'a Scene>,
    pub measures: Option<&'a Measures>,
    /// The run whose curves can be plotted.
    pub plotted: Option<&'a Run>,
    /// The race ghost and its times, which would tell which side is faster.
    pub race: Option<&'a Race>,
    /// The moves that the controls card lists. In a trial it lists all of them, for both sides.
    pub move_buttons: Vec<Button>,
    marks: &'a [Mark],
}

impl<'a> Visible<'a> {
    pub(super) fn of(open: &'a OpenScene) -> Self {
        let run = open.playback.run();
        let marks = &run.log().marks;
        match &open.comparison.trial {
            Some(trial) => Self {
                side_name: trial.side_name(),
                tuning: None,
                measures: None,
                plotted: None,
                race: None,
                move_buttons: Button::of_moves().collect(),
                marks,
                trial: Some(trial),
            },
            None => Self {
                side_name: TuningSide::in_use(open.document.scene()).name(),
                tuning: Some(open.document.scene()),
                measures: open.lab.measures.as_ref(),
                plotted: Some(run),
                race: Some(&open.race),
                move_buttons: run.sim().scene().character.as_ref().map(|it| it.move_buttons()).unwrap_or_default(),
                marks,
                trial: None,
            },
        }
    }

    /// The timeline's marks from `time` on. The mark of an edit would tell that a round began with the other side.
    pub fn marks_from(&self, time: f64) -> impl Iterator<Item = &'a Mark> {
        let marks = &self.marks[self.marks.partition_point(|mark| mark.time < time)..];
        marks.iter().filter(|mark| self.trial.is_none() || mark.kind != MarkKind::Edit)
    }
}

/// Takes out of a blind trial's `frame_events` what could name the values of the side in use.
pub(super) fn hide_side(frame_events: &mut FrameEvents) {
    frame_events.events.retain(|event| !matches!(event.kind, EventKind::Print { .. } | EventKind::Refused { .. }));
    frame_events.dropped_overrides.clear();
}

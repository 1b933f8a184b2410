//! A run as a scene, which goes on from where the run stands.

use super::{KINDS, Sim};
use crate::scene::{Scene, Timeline};

pub struct Moment {
    pub scene: Scene,
    /// The steps of the timeline that had yet to play, which a moment does not keep.
    dropped_steps: usize,
}

impl Moment {
    pub fn of(sim: &Sim) -> Self {
        let mut scene = Scene { timeline: Timeline::default(), ..sim.scene().clone() };
        KINDS.iter().for_each(|kind| (kind.save)(&sim.world, &mut scene));
        let remaining = sim.playhead.remaining(&sim.scene().timeline);
        Self { scene, dropped_steps: remaining.iter().filter(|entry| !entry.commands.is_empty()).count() }
    }

    /// What whoever saves it should be told.
    pub fn warning(&self) -> Option<String> {
        let steps = if self.dropped_steps == 1 { "1 step".to_owned() } else { format!("{} steps", self.dropped_steps) };
        (self.dropped_steps > 0)
            .then(|| format!("the saved moment leaves out the timeline, which had {steps} still to play"))
    }
}

//! The Save Moment command: turns the simulation's present state into a scene that starts from that state.

use super::{KINDS, Sim, objects};
use crate::character::Input;
use crate::scene::{Scene, Steps, Timeline};

/// A saved state of the simulation, and what it had to leave out.
pub struct Moment {
    pub scene: Scene,
    /// The steps of the timeline that had yet to play, which a moment does not keep.
    dropped_steps: usize,
    /// Whether a key or a stick was held, which a moment does not keep.
    drops_input: bool,
}

impl Moment {
    pub fn of(sim: &Sim) -> Self {
        let mut scene = Scene { timeline: Timeline::default(), ..sim.scene().clone() };
        for kind in KINDS {
            (kind.save)(&sim.world, &mut scene);
        }
        let mut pending = sim.world.agenda.remaining(sim.time());
        pending.splice(0..0, objects::solid::remaining_tweens(&sim.world).into_iter().map(|tween| (0.0, vec![tween])));
        scene.pending = Steps::of(pending);
        let remaining = sim.playhead.remaining(&sim.scene().timeline);
        let dropped_steps = remaining.iter().filter(|entry| !entry.commands.is_empty()).count();
        let drops_input = sim.input() != Input { look: sim.input().look, ..Input::default() };
        Self { scene, dropped_steps, drops_input }
    }

    /// Tells the user what the moment leaves out, if anything.
    pub fn warning(&self) -> Option<String> {
        let steps = if self.dropped_steps == 1 { "1 step".to_owned() } else { format!("{} steps", self.dropped_steps) };
        let mut left_out = Vec::new();
        if self.dropped_steps > 0 {
            left_out.push(format!("the timeline, which had {steps} still to play"));
        }
        if self.drops_input {
            left_out.push("the input that was held, so it opens with no key down".to_owned());
        }
        (!left_out.is_empty()).then(|| format!("the saved moment leaves out {}", left_out.join(", and ")))
    }
}

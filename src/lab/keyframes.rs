//! Copies of the run from which any tick can be reached quickly.

use crate::scene::Scene;
use crate::sim::Sim;

/// Enough that an hour in the lagoon has a copy every four seconds.
const MEMORY_BUDGET: usize = 208 << 20;
/// Generous estimates of what a copy costs, and what each prop and solid adds.
const BYTES_FOR_WORLD: usize = 96 << 10;
const BYTES_FOR_OBJECT: usize = 5 << 10;

#[derive(Clone)]
pub struct Keyframe {
    /// Just after a tick, before the commands that followed it.
    pub sim: Sim,
    /// The scene as the user had it then.
    pub authored: Scene,
}

/// In order of tick, starting with tick 0.
#[derive(Clone)]
pub struct Keyframes(Vec<Keyframe>);

impl Keyframes {
    pub fn new(start: Keyframe) -> Self {
        Self(vec![start])
    }

    pub fn start(&self) -> &Keyframe {
        &self.0[0]
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.0.partition_point(|keyframe| keyframe.sim.tick() <= tick)
    }

    pub fn at_or_before(&self, tick: u64) -> &Keyframe {
        &self.0[self.count_up_to(tick) - 1]
    }

    pub fn sims_mut(&mut self) -> impl Iterator<Item = &mut Sim> {
        self.0.iter_mut().map(|keyframe| &mut keyframe.sim)
    }

    pub fn truncate(&mut self, tick: u64) {
        self.0.truncate(self.count_up_to(tick));
    }

    /// Keeps a copy each second, and thins the older ones evenly to stay within the budget.
    pub fn offer(&mut self, sim: &Sim, authored: &Scene) {
        if sim.time() - self.0[self.0.len() - 1].sim.time() < 1.0 - 1e-9 {
            return;
        }
        self.0.push(Keyframe { sim: sim.clone(), authored: authored.clone() });
        let objects = sim.scene().props.len() + sim.scene().solids.len();
        let most = (MEMORY_BUDGET / (BYTES_FOR_WORLD + objects * BYTES_FOR_OBJECT)).max(4);
        while self.0.len() > most {
            let recent = most / 24;
            let gap_without = |index: &usize| self.0[index + 1].sim.tick() - self.0[index - 1].sim.tick();
            let least_missed = (1..self.0.len() - 1 - recent).min_by_key(gap_without).expect("there are old keyframes");
            self.0.remove(least_missed);
        }
    }
}

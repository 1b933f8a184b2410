//! Keyframes for rewinding: snapshots of the whole simulation, taken each second and thinned to fit a memory budget.
//! Any tick is reached by replaying from the keyframe before it.

use super::memory;
use crate::scene::Scene;
use crate::sim::Sim;

#[derive(Clone)]
pub struct Keyframe {
    /// The run just after a tick, before the commands that the log has for it.
    pub sim: Sim,
    /// The scene as the user had it then.
    pub authored: Scene,
}

#[derive(Clone)]
struct Entry {
    keyframe: Keyframe,
    /// The memory that the keyframe does not share with the one before it.
    added_bytes: usize,
}

/// The keyframes in order of tick. There is always a first.
#[derive(Clone)]
pub struct Keyframes(Vec<Entry>);

impl Keyframes {
    pub fn new(start: Keyframe) -> Self {
        Self(vec![Entry { keyframe: start, added_bytes: 0 }])
    }

    pub fn start(&self) -> &Keyframe {
        &self.0[0].keyframe
    }

    fn sim(&self, index: usize) -> &Sim {
        &self.0[index].keyframe.sim
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.0.partition_point(|entry| entry.keyframe.sim.tick() <= tick)
    }

    pub fn at_or_before(&self, tick: u64) -> &Keyframe {
        &self.0[self.count_up_to(tick) - 1].keyframe
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Keyframe> {
        self.0.iter_mut().map(|entry| &mut entry.keyframe)
    }

    pub fn truncate(&mut self, tick: u64) {
        self.0.truncate(self.count_up_to(tick));
    }

    /// Drops the keyframes up to `tick`. If none is left, `now` becomes the first.
    pub fn start_after(&mut self, tick: u64, now: Keyframe) {
        self.0.drain(..self.count_up_to(tick));
        if self.0.is_empty() {
            self.0.push(Entry { keyframe: now, added_bytes: 0 });
        }
    }

    /// Keeps a copy each second, and thins the older ones evenly to stay within `budget` bytes.
    pub fn add_if_due(&mut self, sim: &Sim, authored: &Scene, budget: usize) {
        let last = self.sim(self.0.len() - 1);
        if sim.time() - last.time() >= 1.0 - 1e-9 {
            let bytes = memory::bytes_of_keyframe(sim, last);
            let keyframe = Keyframe { sim: sim.clone(), authored: authored.clone() };
            self.0.push(Entry { keyframe, added_bytes: bytes });
            self.thin(budget);
        }
    }

    fn thin(&mut self, budget: usize) {
        while self.0.len() > 2 && self.0[1..].iter().map(|entry| entry.added_bytes).sum::<usize>() > budget {
            // The first keyframe and the newest few are never dropped, so that a short rewind stays quick.
            let old = 1..self.0.len() - 1 - self.0.len() / 24;
            let gap_without = |index: &usize| self.sim(index + 1).tick() - self.sim(index - 1).tick();
            let least_missed = old.min_by_key(gap_without).expect("there are old keyframes");
            self.0.remove(least_missed);
            self.0[least_missed].added_bytes =
                memory::bytes_of_keyframe(self.sim(least_missed), self.sim(least_missed - 1));
        }
    }
}

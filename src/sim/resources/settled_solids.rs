//! Tracks which of the level's solids are at rest, since only those are baked into the water's surf and flow fields.
//!
//! A bake takes many ticks' worth of time, so a solid is left out while it moves, and changes are taken in at intervals.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::geometry::Solid;

/// A solid that changes again within this many seconds is moving, until it has rested for as long.
const REST_SECONDS: f64 = 0.5;
/// The least time between two changes of the list, in seconds. It bounds the baking for any number of edits.
const MIN_INTERVAL: f64 = 0.5;

#[derive(Clone, Copy)]
struct RecentChange {
    time: f64,
    is_moving: bool,
}

#[derive(Clone, Default)]
pub struct SettledSolids {
    pub solids: Arc<[Arc<Solid>]>,
    updated_at: f64,
    is_stale: bool,
    recent: BTreeMap<Arc<str>, RecentChange>,
}

impl SettledSolids {
    /// Notes that the solid `name` was added, removed, moved or reshaped at the run's time `now`.
    pub fn note_change(&mut self, name: &Arc<str>, now: f64) {
        let last = self.recent.get(name).filter(|last| now - last.time < REST_SECONDS);
        let was_moving = last.is_some_and(|last| last.is_moving);
        // Edits within one tick, such as a drag while the run is paused, count as one.
        let is_moving = was_moving || last.is_some_and(|last| last.time < now);
        self.is_stale |= !was_moving;
        if now > 0.0 {
            self.recent.insert(name.clone(), RecentChange { time: now, is_moving });
        }
    }

    /// Chooses again among `all` the solids if that is due, and returns whether it did.
    pub fn update(&mut self, all: &Arc<[Arc<Solid>]>, now: f64) -> bool {
        self.recent.retain(|_, change| {
            let has_rested = now - change.time >= REST_SECONDS;
            self.is_stale |= has_rested && change.is_moving;
            !has_rested
        });
        let is_too_soon = now > self.updated_at && now - self.updated_at < MIN_INTERVAL;
        if !self.is_stale || is_too_soon {
            return false;
        }
        self.solids = all.clone();
        if self.recent.values().any(|change| change.is_moving) {
            let is_still = |solid: &&Arc<Solid>| self.recent.get(&solid.id).is_none_or(|change| !change.is_moving);
            self.solids = all.iter().filter(is_still).cloned().collect();
        }
        self.updated_at = now;
        self.is_stale = false;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often the list is chosen again in ten seconds at 60 Hz, when `name_at` is the solid that changes in each tick.
    fn updates(name_at: impl Fn(u32) -> String) -> usize {
        let mut settled = SettledSolids::default();
        let is_updated = |tick: &u32| {
            let now = f64::from(*tick) / 60.0;
            settled.note_change(&name_at(*tick).into(), now);
            settled.update(&Arc::default(), now)
        };
        (1..=600).filter(is_updated).count()
    }

    #[test]
    fn a_solid_that_keeps_moving_costs_one_bake_and_any_edits_cost_two_a_second() {
        assert_eq!(updates(|_| "platform".to_owned()), 1);
        assert!((19..=20).contains(&updates(|tick| format!("spawned {tick}"))));
    }
}

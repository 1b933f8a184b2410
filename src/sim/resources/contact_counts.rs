//! How many things each collider touches, kept from Rapier's events. Asking every pair in every tick is slow, since
//! their points lie scattered in memory.

use std::collections::HashMap;

use rapier3d_f64::prelude::{ColliderHandle, CollisionEvent};

#[derive(Clone, Default)]
pub struct ContactCounts(HashMap<ColliderHandle, u32>);

impl ContactCounts {
    pub fn note(&mut self, event: CollisionEvent) {
        for collider in [event.collider1(), event.collider2()] {
            let count = self.0.entry(collider).or_default();
            *count = if event.started() { *count + 1 } else { count.saturating_sub(1) };
            if *count == 0 {
                self.0.remove(&collider);
            }
        }
    }

    /// The colliders that touch anything, in no fixed order.
    pub fn touching(&self) -> impl Iterator<Item = ColliderHandle> {
        self.0.keys().copied()
    }
}

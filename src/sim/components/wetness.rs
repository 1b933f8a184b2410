//! Which water an object is in.

use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Wetness {
    pub water: Option<Arc<str>>,
    /// Whether entering water would splash. `None` until the object has first been looked at:
    /// starting in water makes no splash.
    pub armed: Option<bool>,
}

impl Wetness {
    pub fn is_in(&self, water: &Arc<str>) -> bool {
        self.water.as_ref().is_some_and(|own| Arc::ptr_eq(own, water) || own == water)
    }

    /// A teleport leaves and enters water, but makes no splash.
    pub fn teleport(&mut self) {
        self.armed = self.armed.map(|_| false);
    }
}

//! The component that tracks which water a character or a prop is in, for the enter, leave and splash events.

use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Wetness {
    /// The id of the body or volume that the object is in.
    pub water: Option<Arc<str>>,
    /// Whether entering water would splash. It is `None` until the first check, since starting in water makes no
    /// splash.
    pub can_splash: Option<bool>,
}

impl Wetness {
    pub fn is_in(&self, water: &Arc<str>) -> bool {
        self.water.as_ref().is_some_and(|own| Arc::ptr_eq(own, water) || own == water)
    }

    /// A teleport leaves and enters water, but makes no splash.
    pub fn teleport(&mut self) {
        self.can_splash = self.can_splash.map(|_| false);
    }
}

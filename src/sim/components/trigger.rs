//! The component of a trigger: its place, and whether it has been used.

use std::sync::Arc;

use crate::geometry::{Pose, SharedShape};
use crate::scene::{ObjectId, TriggerMemory, TriggerSettings};

#[derive(Clone)]
pub struct Trigger {
    pub id: Arc<str>,
    pub settings: Arc<TriggerSettings>,
    pub pose: Pose,
    pub shape: SharedShape,
    pub(in crate::sim) watched: Option<ObjectId>,
    pub memory: TriggerMemory,
}

impl Trigger {
    /// Whether an entry would count now.
    pub fn is_ready(&self) -> bool {
        self.memory.wait == 0.0 && !(self.settings.once && self.memory.has_fired)
    }
}

//! The component of a rope.

use std::sync::Arc;

use crate::scene::{ObjectId, RopeSettings};

#[derive(Clone)]
pub struct Rope {
    pub settings: Arc<RopeSettings>,
    /// The prop at each end. The anchor's end may have none.
    pub(in crate::sim) prop: ObjectId,
    pub(in crate::sim) anchor_prop: Option<ObjectId>,
    /// A rope whose settings give no length has none until its first tick measures it.
    pub length: Option<f64>,
}

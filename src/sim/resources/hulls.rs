//! A cache of hulls: the collider, mass and volume data that buoyancy builds from a prop's shape.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use crate::buoyancy::{Hull, PropSettings};
use crate::geometry::Model;

/// The last few hulls that were built. Identical props then share one, which saves memory and cache misses.
/// It keeps none alive, or every copy of a run would hold all that a dragged slider had made.
#[derive(Clone, Default)]
pub struct RecentHulls(VecDeque<(Source, Weak<Hull>)>);

type Source = (Arc<PropSettings>, Option<Arc<Model>>);

impl RecentHulls {
    const CAPACITY: usize = 64;

    pub fn get_or_build(&mut self, settings: &Arc<PropSettings>, model: &Option<Arc<Model>>) -> Arc<Hull> {
        let known = self.0.iter().find(|((other, other_model), _)| {
            Hull::is_shared_by(settings, other)
                && model.as_ref().map(Arc::as_ptr) == other_model.as_ref().map(Arc::as_ptr)
        });
        if let Some(hull) = known.and_then(|(_, hull)| hull.upgrade()) {
            return hull;
        }
        let hull = Arc::new(Hull::new(settings, model.as_deref()));
        self.0.truncate(Self::CAPACITY - 1);
        self.0.push_front(((settings.clone(), model.clone()), Arc::downgrade(&hull)));
        hull
    }
}

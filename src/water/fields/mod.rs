//! What water takes from the ground: its depth, and the fields that are baked from it.

mod axis;
mod baking;
mod depth;
mod parting;
mod shore;
mod site;
mod surf;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use depth::{Depths, SHORE_CELL};
pub use parting::{Current, FlowField, Recipe as PartingRecipe};
pub use surf::{MAX_FELT, MAX_GAIN, Recipe as SurfRecipe, SURF_CONSTANTS, Shoaled, Surf, SurfPoint};

use self::baking::{BakeCache, Baking, Field};

/// The fields of one body. Each is made as an order, and baked before the next tick.
#[derive(Clone, Default)]
pub struct Fields {
    surf: Option<Arc<Baking<Surf>>>,
    parting: Option<Arc<Baking<FlowField>>>,
}

/// What was last baked for each body, which a restart or an edit can use again.
#[derive(Clone, Default)]
pub struct LastFields {
    surfs: BakeCache<Surf>,
    partings: BakeCache<FlowField>,
}

impl Fields {
    /// Orders the fields of the body `id`. Those that it has are kept if they still hold.
    pub(super) fn order(
        &self,
        id: &Arc<str>,
        surf: Option<SurfRecipe>,
        parting: Option<PartingRecipe>,
        last: &LastFields,
    ) -> Self {
        Self {
            surf: surf.map(|recipe| Baking::order(recipe, &self.surf, id, &last.surfs)),
            parting: parting.map(|recipe| Baking::order(recipe, &self.parting, id, &last.partings)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.surf.is_none() && self.parting.is_none()
    }

    pub fn is_baked(&self) -> bool {
        self.surf.iter().all(|it| it.is_baked()) && self.parting.iter().all(|it| it.is_baked())
    }

    pub fn bake(&self) {
        self.surf.iter().for_each(|it| it.bake());
        self.parting.iter().for_each(|it| it.bake());
    }

    pub fn surf(&self) -> Option<Cow<'_, Arc<Surf>>> {
        self.surf.as_ref()?.current()
    }

    pub fn parting(&self) -> Option<Cow<'_, Arc<FlowField>>> {
        self.parting.as_ref()?.current()
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.surf().map_or(0, |it| it.bytes()) + self.parting().map_or(0, |it| it.bytes())
    }
}

/// Whether they are the very same orders.
impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        let addresses = |it: &Self| (it.surf.as_ref().map(Arc::as_ptr), it.parting.as_ref().map(Arc::as_ptr));
        addresses(self) == addresses(other)
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fields").finish_non_exhaustive()
    }
}

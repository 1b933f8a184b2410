//! The data that a body of water derives from the ground under it: depths, surf (how waves change in the shallows), and
//! a river's flow around obstacles. The last two are baked grids, called fields.

mod axis;
mod baking;
mod depth;
mod flow_field;
mod shore;
mod site;
mod surf;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use depth::{Depths, SHORE_CELL};
pub use flow_field::{Current, FlowField, Recipe as FlowFieldRecipe};
pub use surf::{MAX_GAIN, MAX_SHOALED_WAVES, Recipe as SurfRecipe, SURF_CONSTANTS, Shoaled, Surf, SurfPoint};

use self::baking::{BakeCache, BakedField, Baking};

/// The baked fields of one body. Each starts as a request, and is baked before the next tick.
#[derive(Clone, Default)]
pub struct Fields {
    surf: Option<Arc<Baking<Surf>>>,
    flow_field: Option<Arc<Baking<FlowField>>>,
}

/// What was last baked for each body, which a restart or an edit can use again.
#[derive(Clone, Default)]
pub struct BakeCaches {
    surfs: BakeCache<Surf>,
    flow_fields: BakeCache<FlowField>,
}

impl Fields {
    /// Requests the fields of the body `id`. Existing ones are kept if their recipes are unchanged.
    pub(super) fn request(
        &self,
        id: &Arc<str>,
        surf: Option<SurfRecipe>,
        flow_field: Option<FlowFieldRecipe>,
        last: &BakeCaches,
    ) -> Self {
        Self {
            surf: surf.map(|recipe| Baking::request(recipe, &self.surf, id, &last.surfs)),
            flow_field: flow_field.map(|recipe| Baking::request(recipe, &self.flow_field, id, &last.flow_fields)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.surf.is_none() && self.flow_field.is_none()
    }

    pub fn is_baked(&self) -> bool {
        self.surf.iter().all(|it| it.is_baked()) && self.flow_field.iter().all(|it| it.is_baked())
    }

    pub fn bake(&self) {
        if let Some(surf) = &self.surf {
            surf.bake();
        }
        if let Some(flow_field) = &self.flow_field {
            flow_field.bake();
        }
    }

    pub fn surf(&self) -> Option<Cow<'_, Arc<Surf>>> {
        self.surf.as_ref()?.current()
    }

    pub fn flow_field(&self) -> Option<Cow<'_, Arc<FlowField>>> {
        self.flow_field.as_ref()?.current()
    }

    /// The memory that the fields hold.
    pub fn bytes(&self) -> usize {
        self.surf().map_or(0, |it| it.bytes()) + self.flow_field().map_or(0, |it| it.bytes())
    }
}

/// Fields are equal only if they share the same requests, by pointer.
impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        let addresses = |it: &Self| (it.surf.as_ref().map(Arc::as_ptr), it.flow_field.as_ref().map(Arc::as_ptr));
        addresses(self) == addresses(other)
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fields").finish_non_exhaustive()
    }
}

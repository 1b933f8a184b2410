//! Lazy baking of the data that a body of water precomputes from the ground (a field), such as its surf. A `Baking` is
//! a request that any thread may fulfil. The last result for each body is cached.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// Data that is slow to compute, and that depends only on its recipe.
pub trait BakedField: Sized {
    /// Every input to the bake. Equal recipes give the same bits, on any number of threads.
    type Recipe: PartialEq;

    /// Bakes the field. It may reuse the parts of the same body's `last` field that are still valid.
    fn bake(recipe: &Self::Recipe, last: Option<&Self>) -> Self;
    fn recipe(&self) -> &Self::Recipe;
    /// The memory that the field holds.
    fn bytes(&self) -> usize;
}

/// The last field that was baked for each body.
pub type BakeCache<F> = Arc<Mutex<HashMap<Arc<str>, Arc<F>>>>;

pub struct Baking<F: BakedField> {
    recipe: F::Recipe,
    baked: OnceLock<Arc<F>>,
    body: Arc<str>,
    cache: BakeCache<F>,
}

impl<F: BakedField> Baking<F> {
    /// Requests a field. The `old` request or the cached field is reused if its recipe is the same.
    pub fn request(recipe: F::Recipe, old: &Option<Arc<Self>>, body: &Arc<str>, cache: &BakeCache<F>) -> Arc<Self> {
        if let Some(old) = old
            && old.recipe == recipe
        {
            return old.clone();
        }
        let request = Self { recipe, baked: OnceLock::new(), body: body.clone(), cache: cache.clone() };
        if let Some(last) = request.last_baked()
            && *last.recipe() == request.recipe
        {
            request.baked.get_or_init(|| last);
        }
        Arc::new(request)
    }

    pub fn is_baked(&self) -> bool {
        self.baked.get().is_some()
    }

    pub fn bake(&self) {
        if !self.is_baked() {
            // The bake runs outside the lock, since a worker that waits on the lock may be one that the bake needs.
            let field = Arc::new(F::bake(&self.recipe, self.last_baked().as_deref()));
            let field = self.baked.get_or_init(|| field).clone();
            self.cache().insert(self.body.clone(), field);
        }
    }

    /// The baked field. Until it is ready, the body's last one stands in, so that the window has something to draw. No
    /// tick sees the stand-in.
    pub fn current(&self) -> Option<Cow<'_, Arc<F>>> {
        self.baked.get().map(Cow::Borrowed).or_else(|| self.last_baked().map(Cow::Owned))
    }

    fn last_baked(&self) -> Option<Arc<F>> {
        self.cache().get(&self.body).cloned()
    }

    fn cache(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<F>>> {
        self.cache.lock().expect("nothing panics while the cache is locked")
    }
}

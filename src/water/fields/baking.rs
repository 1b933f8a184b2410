//! A field that has been ordered, and that any thread may bake.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub trait Field: Sized {
    /// All that it is baked from. Equal recipes give the same bits, on any number of threads.
    type Recipe: PartialEq;

    /// The `last` field of the same body may have parts that still hold.
    fn bake(recipe: &Self::Recipe, last: Option<&Self>) -> Self;
    fn recipe(&self) -> &Self::Recipe;
    fn bytes(&self) -> usize;
}

/// The last field that was baked for each body.
pub type BakeCache<F> = Arc<Mutex<HashMap<Arc<str>, Arc<F>>>>;

pub struct Baking<F: Field> {
    recipe: F::Recipe,
    baked: OnceLock<Arc<F>>,
    body: Arc<str>,
    cache: BakeCache<F>,
}

impl<F: Field> Baking<F> {
    pub fn order(recipe: F::Recipe, old: &Option<Arc<Self>>, body: &Arc<str>, cache: &BakeCache<F>) -> Arc<Self> {
        old.clone().filter(|old| old.recipe == recipe).unwrap_or_else(|| {
            let order = Self { recipe, baked: OnceLock::new(), body: body.clone(), cache: cache.clone() };
            if let Some(same) = order.last().filter(|last| *last.recipe() == order.recipe) {
                order.baked.get_or_init(|| same);
            }
            Arc::new(order)
        })
    }

    pub fn is_baked(&self) -> bool {
        self.baked.get().is_some()
    }

    pub fn bake(&self) {
        if !self.is_baked() {
            // Baked outside the lock, since a worker that waits on it may be one that the bake needs.
            let field = Arc::new(F::bake(&self.recipe, self.last().as_deref()));
            let field = self.baked.get_or_init(|| field).clone();
            self.cache().insert(self.body.clone(), field);
        }
    }

    /// Until it is baked, the last one stands in, so that the window has something to draw. No tick sees that.
    pub fn current(&self) -> Option<Cow<'_, Arc<F>>> {
        self.baked.get().map(Cow::Borrowed).or_else(|| self.last().map(Cow::Owned))
    }

    fn last(&self) -> Option<Arc<F>> {
        self.cache().get(&self.body).cloned()
    }

    fn cache(&self) -> MutexGuard<'_, HashMap<Arc<str>, Arc<F>>> {
        self.cache.lock().expect("nothing panics while the shelf is locked")
    }
}

//! Works out which objects a batch of scene edits has changed, and what the running simulation must rebuild for each.
//! Each property's declaration says what a change to it invalidates.

use std::collections::BTreeMap;

use crate::property::{Change, Edit, Field, Property, Stale, Value};
use crate::scene::{Collection, ObjectId, Scene};

#[derive(Clone, Debug, Default)]
pub struct ObjectChange {
    /// What must be rebuilt. It is empty if only the object's look has changed.
    pub stale: Stale,
    /// Whether the whole object was added, replaced or deleted.
    pub is_whole: bool,
    /// The properties that were set, whether or not that changed them.
    set: Vec<&'static str>,
}

impl ObjectChange {
    const WHOLE: Self = Self { stale: Stale::all(), is_whole: true, set: Vec::new() };

    pub fn is_only_look(&self) -> bool {
        self.stale.is_empty()
    }

    /// Whether `key` is the only property that was set.
    pub fn sets_only(&self, key: &str) -> bool {
        !self.is_whole && self.set == [key]
    }

    /// Whether the property `key` was set, alone or as part of the whole object.
    pub fn sets(&self, key: &str) -> bool {
        self.is_whole || self.set.contains(&key)
    }
}

/// The change to each object. An object that the edits left as it was is not listed.
#[derive(Debug, Default)]
pub struct Changes {
    objects: BTreeMap<ObjectId, ObjectChange>,
    /// Whether a stored tuning was edited, which the swimmers that use it must follow.
    pub has_tunings: bool,
}

impl Changes {
    /// The changes that build all of `scene` from nothing.
    pub fn building(scene: &Scene) -> Self {
        Self { objects: scene.objects().map(|id| (id, ObjectChange::WHOLE)).collect(), has_tunings: false }
    }

    /// What `edits` did in turning `old` into `new`.
    pub fn between(old: &Scene, new: &Scene, edits: &[Edit]) -> Self {
        let mut changes = BTreeMap::<ObjectId, ObjectChange>::new();
        for (edit, (id, rest)) in edits.iter().filter_map(|edit| Some((edit, ObjectId::split(&edit.path)?))) {
            let kind = id.collection.object_kind();
            let is_new = !old.contains(&id);
            let declared = |key: &String| kind.property(key).map(|property| property.name);
            let change = changes.entry(id).or_default();
            match (rest.first(), &edit.change) {
                (Some(key), _) if !is_new => change.set.extend(declared(key)),
                (None, Change::Set(Value::Table(table))) if !is_new => {
                    change.set.extend(table.keys().filter_map(declared))
                }
                _ => *change = ObjectChange::WHOLE,
            }
        }
        changes.retain(|id, change| {
            change.set.sort_unstable();
            change.set.dedup();
            let mut has_changed = change.is_whole;
            for property in change.set.iter().filter_map(|key| id.collection.object_kind().property(key)) {
                if let Some(stale) = invalidated(id, property, old, new) {
                    change.stale |= stale;
                    has_changed = true;
                }
            }
            has_changed
        });
        let is_of_tuning = |edit: &Edit| edit.path.first().is_some_and(|key| key == "tunings");
        Self { objects: changes, has_tunings: edits.iter().any(is_of_tuning) }
    }

    /// Treats the deletion of `old` and the addition of `new` as one object that was renamed.
    pub fn with_renaming(mut self, old: &ObjectId, new: ObjectId) -> Self {
        // The other changes are to references, which still mean the same objects.
        for change in self.objects.values_mut() {
            change.stale = Stale::empty();
        }
        self.objects.remove(old);
        self.objects.insert(new, ObjectChange::default());
        self
    }

    /// The changes in one collection, in order of name.
    pub fn of(&self, collection: Collection) -> impl Iterator<Item = (&ObjectId, &ObjectChange)> {
        self.objects.range(ObjectId::only(collection)..).take_while(move |(id, _)| id.collection == collection)
    }

    /// The change to the object `id`, if it has one.
    pub fn to(&self, id: &ObjectId) -> Option<&ObjectChange> {
        self.objects.get(id)
    }

    /// All that is out of date in a collection.
    pub fn stale_in(&self, collection: Collection) -> Stale {
        self.of(collection).map(|(_, change)| change.stale).collect()
    }

    /// Whether every change is cosmetic, so that nothing needs rebuilding.
    pub fn are_only_looks(&self) -> bool {
        self.objects.values().all(ObjectChange::is_only_look)
    }
}

/// What setting the object's `property` invalidated, or `None` if it did nothing.
fn invalidated(id: &ObjectId, property: &Property, old: &Scene, new: &Scene) -> Option<Stale> {
    let of_table = Scene::KIND.property(id.collection.name())?.rule.invalidates;
    let whole = property.rule.invalidates.or(of_table).unwrap_or(Stale::all());
    if property.rule.acts_when_set {
        return Some(whole);
    }
    let path = id.path().join(property.name);
    let old = old.value_at(&path).ok()?;
    let new = new.value_at(&path).ok()?;
    if old == new { None } else { Some(property.kind.invalidated(&old, &new, whole)) }
}

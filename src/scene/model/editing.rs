//! Builds and edits a scene, validating every change.

use std::collections::BTreeSet;

use crate::property::{Change, Diagnostic, Edit, Field, Path, Rule, Value};
use crate::scene::checks::validate;
use crate::scene::{Collection, ObjectId, Scene};

impl Scene {
    /// Builds a scene from a file's root table. Everything is checked but whether its timeline fits it.
    pub fn checked(root: &Value) -> Result<Self, Diagnostic> {
        let scene = Self::from_value(root, &Rule::ANY)?;
        validate::check_objects(&scene, &scene.objects().collect())?;
        validate::check_references(&scene)?;
        Ok(scene)
    }

    /// Applies all of `edits`, or none if one is refused.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<(), Diagnostic> {
        *self = self.edited(edits)?;
        Ok(())
    }

    /// A copy with `edits` applied.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Diagnostic> {
        let mut edited = self.clone();
        edited.apply_in_place(edits)?;
        Ok(edited)
    }

    /// Like [`Self::apply`], but an error leaves the scene half changed. It copies nothing, so its cost does not grow
    /// with the scene.
    pub(in crate::scene) fn apply_in_place(&mut self, edits: &[Edit]) -> Result<(), Diagnostic> {
        let checks_all_references = edits.iter().any(|edit| validate::may_break_references(self, &edit.path));
        for edit in edits {
            // A running simulation is updated object by object, so one edit may not replace a whole collection.
            if matches!(&*edit.path, [table] if Collection::named(table).is_some_and(Collection::holds_many)) {
                return Err(Diagnostic::holds_many().under(&edit.path));
            }
            self.edit(&edit.path, &edit.change, &Rule::ANY)?;
        }
        if edits.iter().any(|edit| edit.change == Change::Delete && matches!(edit.path.keys()[..], ["props", _])) {
            self.remove_loose_ropes();
        }
        let touched: BTreeSet<ObjectId> =
            edits.iter().filter_map(|edit| Some(ObjectId::split(&edit.path)?.0)).collect();
        validate::check_objects(self, &touched)?;
        if checks_all_references {
            validate::check_references(self)?;
        } else {
            validate::check_references_from(self, touched.into_iter())?;
        }
        if edits.iter().any(|edit| matches!(edit.change, Change::Spawn(_))) {
            validate::check_object_limit(Collection::ALL.iter().map(|collection| self.count(*collection)).sum())?;
        }
        Ok(())
    }

    /// A deleted prop takes its ropes with it.
    fn remove_loose_ropes(&mut self) {
        let is_gone = |prop: &str| !prop.is_empty() && self.props.find(prop).is_none();
        for (id, rope) in self.ropes.clone().iter() {
            if is_gone(&rope.prop) || is_gone(&rope.anchor_prop) {
                self.ropes.remove(id);
            }
        }
    }

    /// Each property that `edits` would change, with its value now and after.
    pub fn changes_from(&self, edits: &[Edit]) -> Result<Vec<(Path, Value, Value)>, Diagnostic> {
        let after = self.edited(edits)?;
        let change = |edit: Edit| Ok((edit.path.clone(), self.value(&edit.path)?, after.value(&edit.path)?));
        self.edits_to(&after).into_iter().map(change).collect()
    }

    /// The number of named objects in a collection.
    fn count(&self, collection: Collection) -> usize {
        if collection.holds_many() { self.names(collection).len() } else { 0 }
    }
}

//! Lets lists (`Vec`) and maps of named objects (`Objects`) be scene properties, by implementing `Field` for them:
//! conversion to and from `Value`, lookups and edits by path, and diffs.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::{Change, Diagnostic, Edit, Field, Kind, Path, Rule, Value, table_entries, unknown_key};

impl<T: Field> Field for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        let Value::List(items) = value else {
            return Err(Diagnostic::new(format!("must be a list, not {value}")));
        };
        rule.check_length(items.len(), "")?;
        let build = |(index, item)| T::from_value(item, rule).map_err(|error| error.within(index));
        items.iter().enumerate().map(build).collect()
    }

    fn value_at(&self, path: &[String]) -> Result<Value, Diagnostic> {
        let Some((key, rest)) = path.split_first() else {
            return Ok(self.to_value());
        };
        self[item_index(key, self.len())?].value_at(rest).map_err(|error| error.within(key))
    }

    fn edit(&mut self, path: &[String], change: &Change, rule: &Rule) -> Result<(), Diagnostic> {
        let Some((key, rest)) = path.split_first() else {
            return self.assign(change, rule);
        };
        let index = item_index(key, self.len())?;
        if rest.is_empty() && *change == Change::Delete {
            self.remove(index);
            return Ok(());
        }
        self[index].edit(rest, change, rule).map_err(|error| error.within(key))
    }
}

fn item_index(key: &str, length: usize) -> Result<usize, Diagnostic> {
    match key.parse() {
        Ok(index) if index < length => Ok(index),
        _ => Err(Diagnostic::new(format!("no such item: the list has {length}, counted from 0")).within(key)),
    }
}

/// Objects by id, in sorted order. Copies share what they have not changed, so that keeping a
/// whole scene for each undo step and keyframe costs little, and so does editing a copy.
#[derive(Clone, Debug)]
pub struct Objects<T>(RedBlackTreeMapSync<Arc<str>, Arc<T>>);

impl<T> Objects<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Arc<T>)> {
        self.0.iter()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = &Arc<str>> {
        self.0.keys()
    }

    pub fn find(&self, id: &str) -> Option<&Arc<T>> {
        self.0.get(id)
    }

    pub fn len(&self) -> usize {
        self.0.size()
    }

    pub fn insert(&mut self, id: &str, object: T) {
        self.0.insert_mut(id.into(), Arc::new(object));
    }

    pub fn remove(&mut self, id: &str) {
        self.0.remove_mut(id);
    }

    fn unknown_id_error(&self, id: &str) -> Diagnostic {
        unknown_key("object", id, self.ids().map(AsRef::as_ref))
    }
}

impl<T> FromIterator<(Arc<str>, T)> for Objects<T> {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, T)>>(objects: I) -> Self {
        Self(objects.into_iter().map(|(id, object)| (id, Arc::new(object))).collect())
    }
}

impl<T> Default for Objects<T> {
    fn default() -> Self {
        Self(RedBlackTreeMapSync::new_sync())
    }
}

impl<T: PartialEq> PartialEq for Objects<T> {
    fn eq(&self, other: &Self) -> bool {
        let same = |((id, a), (other_id, b))| id == other_id && (Arc::ptr_eq(a, b) || a == b);
        self.0.ptr_eq(&other.0) || (self.len() == other.len() && self.iter().zip(other.iter()).all(same))
    }
}

impl<T: Field> Field for Objects<T> {
    const KIND: Kind = Kind::Objects(&T::KIND);

    fn to_value(&self) -> Value {
        Value::table(self.iter().map(|(id, object)| (id.as_ref(), object.to_value())))
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        let mut objects = Self::default();
        for (id, object) in table_entries(value)? {
            objects.insert(id, T::from_value(object, rule).map_err(|error| error.within(id))?);
        }
        Ok(objects)
    }

    fn value_at(&self, path: &[String]) -> Result<Value, Diagnostic> {
        let Some((id, rest)) = path.split_first() else {
            return Ok(self.to_value());
        };
        self.find(id).ok_or_else(|| self.unknown_id_error(id))?.value_at(rest).map_err(|error| error.within(id))
    }

    fn edit(&mut self, path: &[String], change: &Change, rule: &Rule) -> Result<(), Diagnostic> {
        let Some((id, rest)) = path.split_first() else {
            let Change::Set(Value::Table(table)) = change else { return Err(Diagnostic::holds_many()) };
            for (id, value) in table.iter() {
                self.edit(std::slice::from_ref(id), &Change::Set(value.clone()), rule)?;
            }
            return Ok(());
        };
        if let ([], Change::Spawn(value)) = (rest, change) {
            self.insert(id, T::from_value(value, rule).map_err(|error| error.within(id))?);
            return Ok(());
        }
        let Some(object) = self.0.get_mut(id.as_str()) else {
            return Err(self.unknown_id_error(id));
        };
        if rest.is_empty() && *change == Change::Delete {
            self.0.remove_mut(id.as_str());
            return Ok(());
        }
        Arc::make_mut(object).edit(rest, change, rule).map_err(|error| error.within(id))
    }

    fn diff(&self, new: &Self, path: &Path, edits: &mut Vec<Edit>) {
        if self.0.ptr_eq(&new.0) {
            return;
        }
        let removed = self.ids().filter(|id| new.find(id).is_none());
        edits.extend(removed.map(|id| Edit::delete(path.join(id))));
        for (id, object) in new.iter() {
            match self.find(id) {
                Some(old) if Arc::ptr_eq(old, object) => {}
                Some(old) => old.diff(object, &path.join(id), edits),
                None => edits.push(Edit::spawn(path.join(id), object.to_brief_value())),
            }
        }
    }
}

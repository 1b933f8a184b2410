//! Saves a changed scene by editing only the changed values in its parsed TOML document, so that the user's comments,
//! order and formatting are kept.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, RawString, Table, TableLike};

use super::commented_array;
use super::text::{FORMAT, check_format};
use super::value::{from_item, from_table, to_toml};
use crate::property::{Edit, Field, Kind, Rule, Value, table_entries};
use crate::scene::migration::{FileKind, migrate};
use crate::scene::{ObjectId, Scene, Timeline};

/// Tables down to this depth, such as `[character.swim]`, get a header. Deeper ones are inline.
const HEADER_DEPTH: usize = 2;

/// Changes `document`, which holds `old`, so that it holds `new`.
pub fn patch(document: &mut DocumentMut, old: &Scene, new: &Scene) {
    for edit in old.edits_to(new) {
        if edit.path[0] == "timeline" && patch_timeline(document, &old.timeline, &new.timeline).is_some() {
            continue;
        }
        let (kind, _) = Scene::KIND.descend(&edit.path).expect("a scene's own paths are declared");
        let (key, parents) = edit.path.split_last().expect("an edit has a path");
        let parent = table_at(document, parents);
        let value = |scene: &Scene| scene.value_at(&edit.path).unwrap_or_default();
        patch_entry(parent, key, &value(old), value(new), kind, edit.path.len());
        // The test for emptiness comes last, since toml_edit counts a table's entries for it.
        if let ([name], Some(table)) = (parents, parent.as_table_mut())
            && Scene::KIND.property(name).is_some_and(|it| matches!(it.kind, Kind::Optional(_)))
            && table.is_empty()
        {
            // An empty `[character]` is what says that there is a character.
            table.set_implicit(false);
            table.set_dotted(false);
        }
    }
}

/// Brings a scene's `document` to the current format. Returns whether it was in an older one.
pub fn upgrade(document: &mut DocumentMut) -> bool {
    let format = check_format(Some(&from_item(&document["format"]))).expect("the format was checked before");
    if format == FORMAT {
        return false;
    }
    for (path, value) in migrate(format, FileKind::Scene, &from_table(document.as_table())) {
        let (key, parents) = path.split_last().expect("an addition has a path");
        let table = table_at(document, parents).as_table_like_mut().expect("only tables are added to");
        append(table, key, new_item(&value, None));
    }
    replace(&mut document["format"], &f64::from(FORMAT).into());
    true
}

/// The table at `path`, which is made if the document lacks it.
fn table_at<'a>(document: &'a mut DocumentMut, path: &[String]) -> &'a mut Item {
    let mut parent = document.as_item_mut();
    for (depth, name) in path.iter().enumerate() {
        if !parent.is_table_like() {
            parent = &mut parent[name.parse::<usize>().expect("a list's key is an index")];
            continue;
        }
        let empty = if parent.is_table() && depth < HEADER_DEPTH {
            implicit_table()
        } else {
            Item::Value(toml_edit::InlineTable::new().into())
        };
        let table = parent.as_table_like_mut().expect("the file held this table");
        if !table.contains_key(name) {
            append(table, name, empty);
        }
        parent = &mut parent[name];
    }
    parent
}

fn append(table: &mut dyn TableLike, key: &str, item: Item) {
    trim_trailing_space(table);
    table.insert(key, item);
}

/// Drops the space after a table's last value, which in an inline table would come before the next comma.
fn trim_trailing_space(table: &mut dyn TableLike) {
    let Some((_, last)) = table.iter_mut().last() else { return };
    if let Some(dotted) = last.as_table_like_mut().filter(|inner| inner.is_dotted()) {
        trim_trailing_space(dotted);
    } else if let Some(value) = last.as_value_mut()
        && value.decor().suffix().and_then(RawString::as_str) == Some(" ")
    {
        value.decor_mut().set_suffix("");
    }
}

/// Renames an object where it stands, both in `document` and in the scene that it holds.
pub fn rename(document: &mut DocumentMut, scene: &mut Scene, from: &ObjectId, to: &ObjectId) {
    let Some(value) = scene.brief(from) else { return };
    for edit in [Edit::spawn(to.path(), value), Edit::delete(from.path())] {
        scene.edit(&edit.path, &edit.change, &Rule::ANY).expect("it is as valid under one name as another");
    }
    let objects = document[from.collection.name()].as_table_like_mut().expect("the file held this table");
    // An object that had the new name was deleted before this one took it.
    objects.remove(&to.name);
    let entry = |(name, item): (&str, &Item)| {
        let key = objects.key(name).expect("it has just been listed");
        let renamed = || Key::new(&*to.name).with_leaf_decor(key.leaf_decor().clone());
        (if *name == *from.name { renamed() } else { key.clone() }, item.clone())
    };
    let entries: Vec<(Key, Item)> = objects.iter().map(entry).collect();
    objects.clear();
    for (key, item) in entries {
        objects.entry_format(&key).or_insert(item);
    }
}

/// Rewrites only the values that differ. Returns `None` if entries were added, removed or reordered.
fn patch_timeline(document: &mut DocumentMut, old: &Timeline, new: &Timeline) -> Option<()> {
    let file_indices =
        |timeline: &Timeline| timeline.entries().iter().map(|entry| entry.written_at).collect::<Vec<_>>();
    if file_indices(old) != file_indices(new) || old.entries().is_empty() {
        return None;
    }
    let written = document.get_mut("timeline")?;
    let (Value::List(old_entries), Value::List(new_entries)) = (old.to_value(), new.to_value()) else { return None };
    for ((place, old), new) in file_indices(old).into_iter().zip(&old_entries).zip(&new_entries) {
        let old = table_entries(old).ok()?;
        let new = table_entries(new).ok()?;
        let entry = written.get_mut(place)?.as_table_like_mut()?;
        for key in old.keys().filter(|key| !new.contains_key(*key)) {
            entry.remove(key);
        }
        for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
            replace(entry.entry(key).or_insert(toml_edit::value(0)), value);
        }
    }
    Some(())
}

/// Replaces an item's value, and keeps the comment that follows it.
fn replace(item: &mut Item, value: &Value) {
    let mut fresh = new_item(value, None);
    if let (Some(fresh), Some(old)) = (fresh.as_value_mut(), item.as_value()) {
        *fresh.decor_mut() = old.decor().clone();
    }
    *item = fresh;
}

fn implicit_table() -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    Item::Table(table)
}

/// Changes, adds or removes the entry `key` of the table `parent`. `depth` is the length of the entry's path.
fn patch_entry(parent: &mut Item, key: &str, old: &Value, new: Value, kind: Kind, depth: usize) {
    let may_have_header = parent.is_table() && depth <= HEADER_DEPTH;
    let table = parent.as_table_like_mut().expect("the file held this table");
    match table.get_mut(key) {
        _ if new == Value::None => {
            table.remove(key);
        }
        // A timeline is written afresh, since it may need its headers.
        Some(item) if !matches!((kind, &new), (Kind::Data, Value::List(_))) || item.is_value() && depth > 1 => {
            patch_item(item, old, new, kind, depth)
        }
        _ => {
            table.remove(key);
            let new = kind.without_defaults(new);
            if new != Value::List(Vec::new()) || depth > 1 {
                table.insert(key, new_item(&new, may_have_header.then_some(depth)));
            }
        }
    }
}

/// Changes an `item` that the file already has, and touches only the parts of it that differ.
fn patch_item(item: &mut Item, old: &Value, new: Value, kind: Kind, depth: usize) {
    match (kind.present(), old, new) {
        (_, _, new) if *old == new => {}
        (Kind::Table(_), Value::Table(old), Value::Table(new)) => {
            for (key, value) in new.into_iter().filter(|(key, value)| old[key] != *value) {
                let property = kind.property(&key).expect("a table holds declared keys");
                patch_entry(item, &key, &old[&key], value, property.kind, depth + 1);
            }
        }
        (Kind::List(item_kind), Value::List(old), Value::List(new)) if !old.is_empty() && !new.is_empty() => {
            patch_list(item, old, new, *item_kind)
        }
        (Kind::Data, Value::Table(old), Value::Table(new)) if item.is_table_like() => {
            let removed = old
                .keys()
                .filter(|key| !new.contains_key(*key))
                .map(|key| (key.clone(), Value::None))
                .collect::<Vec<_>>();
            for (key, value) in removed.into_iter().chain(*new) {
                patch_entry(item, &key, old.get(&key).unwrap_or(&Value::None), value, kind, HEADER_DEPTH + 1);
            }
        }
        (Kind::Vector, Value::List(old), Value::List(new)) => patch_list(item, old, new, Kind::Number),
        (_, _, new) => replace(item, &kind.without_defaults(new)),
    }
}

/// Keeps the items that the two lists share at either end, so that inserting or removing one
/// leaves the others' comments where they were.
fn patch_list(list: &mut Item, old: &[Value], new: Vec<Value>, kind: Kind) {
    let shared = old.len().min(new.len());
    let same_tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let split = shared - same_tail;
    for _ in new.len()..old.len() {
        match list {
            Item::ArrayOfTables(tables) => {
                tables.remove(split);
            }
            Item::Value(toml_edit::Value::Array(array)) => commented_array::remove(array, split),
            _ => unreachable!("the file held a list"),
        }
    }
    let added = new.len().saturating_sub(old.len());
    for (index, value) in new.into_iter().enumerate().take(split + added) {
        if index < split {
            patch_item(&mut list[index], &old[index], value, kind, HEADER_DEPTH + 1);
        } else {
            insert_into_list(list, index, &kind.without_defaults(value));
        }
    }
}

fn insert_into_list(list: &mut Item, index: usize, value: &Value) {
    match list {
        Item::ArrayOfTables(tables) => {
            let mut all: Vec<Table> = tables.iter().cloned().collect();
            let mut table = header_table(value, HEADER_DEPTH);
            table.set_position(all[index.saturating_sub(1)].position());
            all.insert(index, table);
            *tables = all.into_iter().collect();
        }
        Item::Value(toml_edit::Value::Array(array)) => {
            commented_array::insert(array, index, to_toml(value).expect("a list holds values"))
        }
        _ => unreachable!("the file held a list"),
    }
}

/// A new TOML item for `value`. If `depth` is given, the place may have a header, and a table or the timeline gets one.
fn new_item(value: &Value, depth: Option<usize>) -> Item {
    match (value, depth) {
        (Value::Table(_), Some(depth)) => Item::Table(header_table(value, depth)),
        (Value::List(entries), Some(1)) => Item::ArrayOfTables(
            entries.iter().map(|entry| header_table(entry, HEADER_DEPTH)).collect::<ArrayOfTables>(),
        ),
        _ => to_toml(value).map_or(Item::None, Item::Value),
    }
}

fn header_table(value: &Value, depth: usize) -> Table {
    let Value::Table(entries) = value else { unreachable!("only tables get a header") };
    entries.iter().map(|(key, value)| (key, new_item(value, (depth < HEADER_DEPTH).then_some(depth + 1)))).collect()
}

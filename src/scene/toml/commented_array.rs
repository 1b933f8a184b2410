//! Inserts into and removes from a TOML array, so that each comment stays with its item.
//!
//! toml_edit keeps a comment at the end of an item's line in the space before the next item.

use toml_edit::{Array, RawString, Value};

fn raw_text(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}

/// The space before the item at `index`, or before the closing bracket, in two parts: what ends
/// the line before, and the rest.
fn space_before(array: &Array, index: usize) -> (String, String) {
    let space = array.get(index).map_or(raw_text(Some(array.trailing())), |item| raw_text(item.decor().prefix()));
    let (line_end, rest) = space.split_at(space.find('\n').unwrap_or(0));
    (line_end.to_owned(), rest.to_owned())
}

fn set_space_before(array: &mut Array, index: usize, space: String) {
    match array.get_mut(index) {
        Some(item) => item.decor_mut().set_prefix(space),
        None => array.set_trailing(space),
    }
}

/// Moves what follows a last item without a comma to after one, as the other items have it.
fn close_last_item(array: &mut Array) {
    let Some(last) = array.iter_mut().last().filter(|last| raw_text(last.decor().suffix()).contains('\n')) else {
        return;
    };
    let suffix = raw_text(last.decor().suffix()).to_owned();
    last.decor_mut().set_suffix("");
    array.set_trailing(suffix + raw_text(Some(array.trailing())));
    array.set_trailing_comma(true);
}

pub fn remove(array: &mut Array, index: usize) {
    close_last_item(array);
    let (previous_line_end, own) = space_before(array, index);
    let (_, next) = space_before(array, index + 1);
    array.remove(index);
    let is_first_on_line = index == 0 && !next.contains('\n');
    set_space_before(array, index, previous_line_end + if is_first_on_line { &own } else { &next });
}

pub fn insert(array: &mut Array, index: usize, value: Value) {
    close_last_item(array);
    let (_, usual) = space_before(array, array.len() - 1);
    let indent = usual.rfind('\n').map_or(" ", |line_start| &usual[line_start..]);
    let (previous_line_end, next) = space_before(array, index);
    set_space_before(array, index, next);
    array.insert_formatted(index, value.decorated(previous_line_end + indent, ""));
}

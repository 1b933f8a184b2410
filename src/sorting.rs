//! Sorting by a floating-point key.

/// A stable sort, from the lowest `key` to the highest.
///
/// `sort_by_cached_key` compiles one sort for each type of key, while `sort_by` compiles one for each closure. The
/// crate uses it even for cheap keys, to shorten the build.
pub fn sort_by_number<T>(items: &mut [T], mut key: impl FnMut(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        // These integers are in the order of `f64::total_cmp`.
        let bits = key(item).to_bits().cast_signed();
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}

#[cfg(test)]
#[test]
fn numbers_are_sorted_and_ties_keep_their_order() {
    let mut items = [(2.0, 'a'), (-1.0, 'b'), (f64::INFINITY, 'c'), (2.0, 'd'), (-3.5, 'e'), (0.0, 'f')];
    sort_by_number(&mut items, |item| item.0);
    assert_eq!(String::from_iter(items.map(|item| item.1)), "ebfadc");
}

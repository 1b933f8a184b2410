//! Finding where something stops being true.

/// Halves the way `rounds` times between a value where `holds` is true and one where it is not, and
/// returns those two as they end.
pub fn bisect(mut within: f64, mut beyond: f64, rounds: usize, mut holds: impl FnMut(f64) -> bool) -> (f64, f64) {
    for _ in 0..rounds {
        let middle = within.midpoint(beyond);
        *(if holds(middle) { &mut within } else { &mut beyond }) = middle;
    }
    (within, beyond)
}

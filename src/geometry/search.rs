//! Bisection search for the boundary of a condition.

/// Narrows the interval between a value `within`, where `holds` is true, and one `beyond`, where it is not. Returns
/// `(within, beyond)` after halving it `rounds` times.
pub fn bisect(mut within: f64, mut beyond: f64, rounds: usize, mut holds: impl FnMut(f64) -> bool) -> (f64, f64) {
    for _ in 0..rounds {
        let middle = within.midpoint(beyond);
        if holds(middle) {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    (within, beyond)
}

//! Chooses the order in which each playtester plays the tunings under test, so that no tuning gains from its position.

/// The indices of `count` tunings in the order for this `tester`, as a row of a Williams square. Over `2 · count`
/// testers in a row, each tuning comes in each place, and straight after each other tuning, equally often.
pub fn balanced_order(count: usize, tester: u32) -> Vec<usize> {
    let row = tester as usize % (2 * count);
    let zigzag = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
    let mut order: Vec<usize> = (0..count).map(|place| (zigzag(place) + row) % count).collect();
    // With an even count the first half is balanced already.
    if row >= count && count % 2 == 1 {
        order.reverse();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_and_every_succession_is_equally_common() {
        for count in 2..=8 {
            let orders: Vec<Vec<usize>> =
                (17..17 + 2 * count as u32).map(|tester| balanced_order(count, tester)).collect();
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                assert_eq!(orders.iter().filter(|order| order[a] == b).count(), 2);
                let successions = orders.iter().flat_map(|order| order.windows(2)).filter(|pair| *pair == [a, b]);
                assert_eq!(successions.count(), if a == b { 0 } else { 2 });
            }
        }
    }
}

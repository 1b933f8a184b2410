//! `Curves`: the recent values that Luau scripts have plotted, kept as named time series for the plot panel.

use std::collections::{BTreeMap, VecDeque};

/// A curve keeps this many points, which is two minutes at 60 Hz.
const MAX_POINTS: usize = 7200;
const MAX_CURVES: usize = 32;

/// The latest times and values of each curve, by name.
#[derive(Clone, Debug, Default)]
pub struct Curves(BTreeMap<String, VecDeque<[f64; 2]>>);

impl Curves {
    pub(super) const MAX_BYTES: usize = MAX_CURVES * MAX_POINTS.next_power_of_two() * size_of::<[f64; 2]>();

    pub(super) fn add(&mut self, name: &str, time: f64, value: f64) {
        if self.0.len() == MAX_CURVES && !self.0.contains_key(name) {
            let last_time = |points: &VecDeque<[f64; 2]>| points.back().map_or(0.0, |point| point[0]);
            let stalest = self.0.iter().min_by(|a, b| last_time(a.1).total_cmp(&last_time(b.1)));
            self.0.remove(&stalest.expect("there are curves").0.clone());
        }
        let points = self.0.entry(name.to_owned()).or_default();
        points.push_back([time, value]);
        if points.len() > MAX_POINTS {
            points.pop_front();
        }
    }

    pub(super) fn forget_after(&mut self, time: f64) {
        for points in self.0.values_mut() {
            points.retain(|point| point[0] <= time);
        }
    }

    /// The curves that have points between two times, with those points.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = (&str, Vec<[f64; 2]>)> {
        self.0.iter().filter_map(move |(name, points)| {
            let shown: Vec<[f64; 2]> = points.iter().filter(|point| (from..=to).contains(&point[0])).copied().collect();
            (!shown.is_empty()).then_some((name.as_str(), shown))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_stay_bounded_and_follow_a_rewind() {
        let mut curves = Curves::default();
        for tick in 0..10_000 {
            curves.add("steady", tick.into(), 1.0);
            curves.add(&format!("once {tick}"), tick.into(), 1.0);
        }
        let steady = |curves: &Curves| curves.between(0.0, 1e9).find(|(name, _)| *name == "steady").unwrap().1.len();
        assert_eq!((curves.between(0.0, 1e9).count(), steady(&curves)), (MAX_CURVES, MAX_POINTS));
        curves.forget_after(8999.0);
        assert_eq!((curves.between(0.0, 1e9).count(), steady(&curves)), (1, MAX_POINTS - 1000));
    }
}

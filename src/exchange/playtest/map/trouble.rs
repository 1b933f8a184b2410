//! Finds the places where a tester had trouble in a round.

use std::sync::Arc;

use glam::{DVec3, FloatExt};

use crate::exchange::playtest::{Ending, Round};
use crate::geometry::Gate;

/// Passing further than this many metres outside a ring was no try at it.
const NEAR_MISS: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Stalled,
    Missed,
    WentBack,
    Drowned,
    GaveUp,
}

impl Trouble {
    pub const ALL: [Self; 5] = [Self::Stalled, Self::Missed, Self::WentBack, Self::Drowned, Self::GaveUp];

    /// The name and the colour in the map's legend.
    pub fn style(self) -> (&'static str, [u8; 3]) {
        match self {
            Self::Stalled => ("stalled", [240, 160, 0]),
            Self::Missed => ("missed a gate", [255, 105, 200]),
            Self::WentBack => ("went back to a gate", [20, 150, 70]),
            Self::Drowned => ("drowned", [130, 40, 200]),
            Self::GaveUp => ("gave up or ran out of time", [215, 30, 40]),
        }
    }
}

/// `lift` leads from the character's feet to its middle.
pub fn find(round: &Round, gates: &[Arc<Gate>], lift: DVec3) -> Vec<(Trouble, DVec3)> {
    let mut at_feet: Vec<_> = round.path.stalls().into_iter().map(|place| (Trouble::Stalled, place)).collect();
    for stretch in round.path.stretches().rev().skip(1) {
        at_feet.extend(stretch.last().map(|point| (Trouble::WentBack, point.position)));
    }
    at_feet.extend(round.drowned.iter().map(|place| (Trouble::Drowned, *place)));
    if !gates.is_empty() && matches!(round.ending, Some(Ending::GaveUp | Ending::TimeLimit)) {
        at_feet.extend(round.path.0.last().map(|point| (Trouble::GaveUp, point.position)));
    }
    let mut troubles: Vec<_> = at_feet.into_iter().map(|(trouble, feet)| (trouble, feet + lift)).collect();
    troubles.extend(misses(round, gates, lift).into_iter().map(|place| (Trouble::Missed, place)));
    troubles
}

/// Where the tester first went past each ring while it was the next one, without going through it.
fn misses(round: &Round, gates: &[Arc<Gate>], lift: DVec3) -> Vec<DVec3> {
    let passed_by = |time: f64| round.started.map_or(0, |start| round.splits.partition_point(|it| start + it <= time));
    let mut misses = Vec::new();
    let mut last_missed = None;
    for pair in round.path.stretches().flat_map(|stretch| stretch.windows(2)) {
        let next = passed_by(pair[0].time);
        let Some(gate) = gates.get(next) else { break };
        let [from, to] = [0, 1].map(|index| gate.pose.inverse_transform_point(pair[index].position + lift));
        if from.z.signum() == to.z.signum() || passed_by(pair[1].time) > next || last_missed == Some(next) {
            continue;
        }
        let crossing = from.lerp(to, f64::inverse_lerp(from.z, to.z, 0.0));
        if crossing.length() <= gate.half_extents.truncate().max_element() + NEAR_MISS {
            misses.push(gate.pose * crossing);
            last_missed = Some(next);
        }
    }
    misses
}

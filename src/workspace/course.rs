//! Laying out gates.

use glam::DVec3;

use crate::geometry::{GateSettings, heading_of, horizontal};
use crate::lab::{Run, Trail};
use crate::property::{rounded, rounded_vector};
use crate::scene::Scene;

/// In metres along the path.
const SPACING: f64 = 9.0;
/// From the start of the path to the first gate, so that the clock does not start before the player.
const RUN_UP: f64 = 3.0;
const MOST_GATES: f64 = 30.0;

pub fn next_order(scene: &Scene) -> i64 {
    scene.gates.iter().map(|(_, gate)| gate.order.saturating_add(1)).max().unwrap_or(1)
}

/// Gates across the last path of some length, from where the character was put down to where it stopped.
pub fn gates_along(run: &Run, scene: &Scene) -> Option<Vec<GateSettings>> {
    let (trail, character) = (Trail::of(run.log().points_between(0.0, run.sim().time())), scene.character.as_ref()?);
    let middle = DVec3::Y * 0.4 * character.height;
    let path = trail.stretches().rev().find_map(|stretch| {
        let mut points: Vec<DVec3> = stretch.iter().map(|station| station.position + middle).collect();
        // Bobbing on the spot is no way to go.
        points.dedup_by(|next, kept| next.distance(*kept) < 1.0);
        Some(points).filter(|points| points.len() as f64 > 2.0 * RUN_UP)
    })?;
    let lengths: Vec<f64> = path
        .windows(2)
        .scan(0.0, |length, pair| {
            *length += pair[0].distance(pair[1]);
            Some(*length)
        })
        .collect();
    let course = lengths.last()? - RUN_UP;
    let gaps = (course / SPACING).round().clamp(1.0, MOST_GATES - 1.0);
    let gate = |number: i64| {
        let along = RUN_UP + course * number as f64 / gaps;
        let index = lengths.partition_point(|length| *length < along).min(lengths.len() - 1);
        let way = (path[index + 1] - path[index]).normalize();
        GateSettings {
            order: next_order(scene).saturating_add(number),
            position: rounded_vector(path[index + 1] - way * (lengths[index] - along), 1),
            rotation: DVec3::new(rounded(-way.y.asin().to_degrees(), 0), rounded(heading_of(horizontal(way)), 0), 0.0),
            ..GateSettings::default()
        }
    };
    Some((0..=gaps as i64).map(gate).collect())
}

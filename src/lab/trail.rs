//! `Trail`: the path that a character took, sampled ten times a second, for playtest reports and for drawing. Unlike a
//! recording, it needs no simulation to play back.

use glam::{DVec3, FloatExt};
use serde::{Deserialize, Serialize};

use super::Point;
use crate::character::State;
use crate::geometry::wrap_degrees;
use crate::property::{rounded, rounded_vector};

const INTERVAL: f64 = 0.1;
/// A move between two points that is faster than this, in m/s, is a respawn.
const MAX_SPEED: f64 = 40.0;
/// Staying within this many metres for this many seconds is a stall.
const STALL_METRES: f64 = 1.5;
const STALL_SECONDS: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrailPoint {
    pub time: f64,
    /// The position of the feet.
    pub position: DVec3,
    pub facing: f64,
    pub immersion: f64,
    pub state: State,
}

impl TrailPoint {
    /// The velocity from this point to the `next`, or `None` across a respawn.
    fn velocity_to(&self, next: &Self) -> Option<DVec3> {
        Some((next.position - self.position) / (next.time - self.time)).filter(|velocity| velocity.length() < MAX_SPEED)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail(pub Vec<TrailPoint>);

impl Trail {
    pub fn of(points: &[Point]) -> Self {
        let intervals =
            points.chunk_by(|a, b| (a.time / INTERVAL + 1e-6).floor() == (b.time / INTERVAL + 1e-6).floor());
        let point = |point: &Point| TrailPoint {
            time: rounded(point.time, 4),
            position: rounded_vector(point.feet.as_dvec3(), 2),
            facing: f64::from(point.facing).round(),
            immersion: rounded(point.immersion.into(), 2),
            state: point.state,
        };
        let mut points: Vec<TrailPoint> = intervals.map(|chunk| &chunk[0]).chain(points.last()).map(point).collect();
        points.dedup();
        Self(points)
    }

    /// The trail's stretches between respawns.
    pub fn stretches(&self) -> impl DoubleEndedIterator<Item = &[TrailPoint]> {
        self.0.chunk_by(|a, b| a.velocity_to(b).is_some())
    }

    /// The character at `time`, or at the end that is nearest, with its velocity.
    pub fn at(&self, time: f64) -> Option<(TrailPoint, DVec3)> {
        let index = self.0.partition_point(|point| point.time <= time);
        let before = *self.0.get(index.saturating_sub(1))?;
        if index == 0 || index == self.0.len() {
            return Some((before, DVec3::ZERO));
        }
        let after = &self.0[index];
        let Some(velocity) = before.velocity_to(after) else { return Some((before, DVec3::ZERO)) };
        let share = f64::inverse_lerp(before.time, after.time, time);
        let facing = before.facing + wrap_degrees(after.facing - before.facing) * share;
        Some((TrailPoint { time, position: before.position.lerp(after.position, share), facing, ..before }, velocity))
    }

    /// The places where the character got nowhere for a while, after it had set off.
    pub fn stalls(&self) -> Vec<DVec3> {
        let mut stalls = Vec::new();
        let mut remaining = &self.0[..];
        while let Some(first) = remaining.first() {
            let staying = remaining
                .iter()
                .take_while(|point| point.position.distance(first.position) <= STALL_METRES)
                .count()
                .max(1);
            if remaining.len() < self.0.len() && remaining[staying - 1].time - first.time >= STALL_SECONDS {
                stalls.push(remaining[staying / 2].position);
            }
            remaining = &remaining[staying..];
        }
        stalls
    }
}

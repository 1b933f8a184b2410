//! Where a character really went, ten times a second. Unlike a recording, it means the same on any machine.

use glam::{DVec3, FloatExt};
use serde::{Deserialize, Serialize};

use super::Point;
use crate::character::State;
use crate::geometry::wrap_degrees;
use crate::property::{rounded, rounded_vector};

const INTERVAL: f64 = 0.1;
/// Any faster between two stations, in m/s, is a respawn.
const FASTEST: f64 = 40.0;
/// Staying within this many metres for this many seconds is a stall.
const STALL: (f64, f64) = (1.5, 5.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Station {
    pub time: f64,
    /// Of the feet.
    pub position: DVec3,
    pub facing: f64,
    pub immersion: f64,
    pub state: State,
}

impl Station {
    /// The velocity that takes it to the `next`, unless it was put there.
    fn velocity_to(&self, next: &Self) -> Option<DVec3> {
        Some((next.position - self.position) / (next.time - self.time)).filter(|velocity| velocity.length() < FASTEST)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail(pub Vec<Station>);

impl Trail {
    pub fn of(points: &[Point]) -> Self {
        let firsts = points.chunk_by(|a, b| (a.time / INTERVAL + 1e-6).floor() == (b.time / INTERVAL + 1e-6).floor());
        let station = |point: &Point| Station {
            time: rounded(point.time, 4),
            position: rounded_vector(point.feet.as_dvec3(), 2),
            facing: f64::from(point.facing).round(),
            immersion: rounded(point.immersion.into(), 2),
            state: point.state,
        };
        let mut stations: Vec<Station> = firsts.map(|chunk| &chunk[0]).chain(points.last()).map(station).collect();
        stations.dedup();
        Self(stations)
    }

    /// Its stretches between respawns.
    pub fn stretches(&self) -> impl DoubleEndedIterator<Item = &[Station]> {
        self.0.chunk_by(|a, b| a.velocity_to(b).is_some())
    }

    /// The character at `time`, or at the end that is nearest, with its velocity.
    pub fn at(&self, time: f64) -> Option<(Station, DVec3)> {
        let index = self.0.partition_point(|station| station.time <= time);
        let before = *self.0.get(index.saturating_sub(1))?;
        let onward =
            self.0.get(index).filter(|_| index > 0).and_then(|after| Some((after, before.velocity_to(after)?)));
        let Some((after, velocity)) = onward else { return Some((before, DVec3::ZERO)) };
        let share = f64::inverse_lerp(before.time, after.time, time);
        let facing = before.facing + wrap_degrees(after.facing - before.facing) * share;
        Some((Station { time, position: before.position.lerp(after.position, share), facing, ..before }, velocity))
    }

    /// The places where it got nowhere for a while, after it had set off.
    pub fn stalls(&self) -> Vec<DVec3> {
        let (mut stalls, mut rest) = (Vec::new(), &self.0[..]);
        while let Some(first) = rest.first() {
            let staying =
                rest.iter().take_while(|station| station.position.distance(first.position) <= STALL.0).count().max(1);
            if rest.len() < self.0.len() && rest[staying - 1].time - first.time >= STALL.1 {
                stalls.push(rest[staying / 2].position);
            }
            rest = &rest[staying..];
        }
        stalls
    }
}

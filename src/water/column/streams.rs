//! Sums the stream forces, which are the pushes of fluid volumes, along one vertical line. It is asked at rising
//! heights, and sweeps once from the bottom to the top.

use glam::DVec3;
use smallvec::SmallVec;

use crate::water::volume::Crossing;
use crate::water::{StreamType, Volume};

/// Directional streams are kept as a running sum, so that the cost is linear in the number of volumes.
#[derive(Default)]
pub struct Streams<'a> {
    /// The changes that the sweep has yet to pass. The lowest comes last.
    changes: SmallVec<[StreamChange; 4]>,
    sum: DVec3,
    /// The number of streams in `sum`. At 0 the sum is reset, so that no rounding is left over.
    active_count: i32,
    /// The streams that push outward or round, whose force can differ from height to height.
    radial: SmallVec<[(&'a Volume, Crossing); 2]>,
}

/// A height at which a directional stream begins or ends.
#[derive(Clone, Copy)]
struct StreamChange {
    height: f64,
    force: DVec3,
    /// This is 1 where the stream begins, and -1 where it ends.
    sign: i32,
}

impl<'a> Streams<'a> {
    pub fn of(volumes: impl Iterator<Item = (&'a Volume, Crossing)>) -> Self {
        let mut streams = Self::default();
        for (volume, crossing) in volumes.filter(|(volume, _)| volume.settings.stream_strength != 0.0) {
            if volume.settings.stream_type != StreamType::Directional {
                streams.radial.push((volume, crossing));
            } else {
                let force = volume.stream_force(DVec3::ZERO);
                streams.changes.push(StreamChange { height: crossing.span.bottom, force, sign: 1 });
                streams.changes.push(StreamChange { height: crossing.span.top, force, sign: -1 });
            }
        }
        streams.changes.sort_by(|a, b| b.height.total_cmp(&a.height));
        streams
    }

    /// The total force at `point`, which must be no lower than the last point asked about.
    pub fn at(&mut self, point: DVec3) -> DVec3 {
        while let Some(&StreamChange { height, force, sign }) = self.changes.last()
            && height < point.y
        {
            self.active_count += sign;
            self.sum = if self.active_count == 0 { DVec3::ZERO } else { self.sum + force * f64::from(sign) };
            self.changes.pop();
        }
        let radial = self.radial.iter().filter(|(_, crossing)| crossing.span.contains(point.y));
        radial.fold(self.sum, |sum, (volume, _)| sum + volume.stream_force(point))
    }
}

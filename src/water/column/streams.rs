//! Sums the stream forces of a column's volumes, in one sweep from its bottom to its top.

use glam::DVec3;
use smallvec::SmallVec;

use crate::water::volume::Crossing;
use crate::water::{StreamType, Volume};

/// Directional streams are kept as a running sum, so that the cost is linear in the number of volumes.
#[derive(Default)]
pub struct Streams<'a> {
    /// Each change is a height, and the force that begins there (1) or ends there (-1). The lowest comes last.
    changes: SmallVec<[(f64, DVec3, i32); 4]>,
    sum: DVec3,
    summed: i32,
    outward: SmallVec<[(&'a Volume, Crossing); 2]>,
}

impl<'a> Streams<'a> {
    pub fn of(volumes: &[(&'a Volume, Crossing)]) -> Self {
        let mut streams = Self::default();
        for &(volume, crossing) in volumes.iter().filter(|(volume, _)| volume.settings.stream_strength != 0.0) {
            if volume.settings.stream_type == StreamType::Outward {
                streams.outward.push((volume, crossing));
            } else {
                let force = volume.stream_force(DVec3::ZERO);
                streams.changes.extend([(crossing.span.bottom, force, 1), (crossing.span.top, force, -1)]);
            }
        }
        streams.changes.sort_by(|a, b| b.0.total_cmp(&a.0));
        streams
    }

    /// The total force at `point`, which must be no lower than the last point asked about.
    pub fn at(&mut self, point: DVec3) -> DVec3 {
        while let Some(&(_, force, sign)) = self.changes.last().filter(|(height, ..)| *height < point.y) {
            self.summed += sign;
            self.sum = if self.summed == 0 { DVec3::ZERO } else { self.sum + force * f64::from(sign) };
            self.changes.pop();
        }
        let outward = self.outward.iter().filter(|(_, crossing)| crossing.span.contains(point.y));
        outward.fold(self.sum, |sum, (volume, _)| sum + volume.stream_force(point))
    }
}

//! Splits the water on one vertical line (a `Column`) into a stack of layers for buoyancy, each one fluid between two
//! planes. Where waters overlap, it picks the same one as a point query does.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::Column;
use super::contents::{BodyInColumn, Surface, WavesInColumn};
use super::streams::Streams;
use crate::geometry::{at_height, horizontal};
use crate::water::extent::{Extent, Layer, SurfacePlane, WaterMotion};
use crate::water::waves::Swell;
use crate::water::{MeanWave, WaterBody};

/// A volume's face whose normal has a smaller Y than this is a side, and not its surface.
const MIN_SURFACE_NORMAL_Y: f64 = 0.7;

/// Layers from the lowest up.
type Stack<'a> = SmallVec<[Layer<'a>; 2]>;

impl<'a> Column<'a> {
    /// The fluids that `extent` meets on this line, with each body's waves as their `mean` over the whole extent.
    pub(in crate::water) fn layers(self, extent: &Extent, mean: impl Fn(&WaterBody) -> MeanWave) -> Stack<'a> {
        let offset = self.place - horizontal(extent.center);
        for here in &self.bodies {
            let mean = mean(here.body);
            let height = f64::from(mean.height);
            let slope = mean.slope.as_dvec2();
            let swell = Swell { rest: self.place, height: height + slope.dot(offset), slope };
            here.waves.get_or_init(|| WavesInColumn { packs: Default::default(), swell, scale: 1.0, shoaled: None });
        }
        let lowest = extent.lowest();
        let highest = extent.highest();
        let crossings =
            self.volumes.iter().chain(&self.markers).chain(&self.bare_streams).map(|(_, crossing)| &crossing.span);
        let edges = crossings.chain(&self.exclusions).flat_map(|span| [span.bottom, span.top]);
        // Between two neighbouring heights in this list, the same water wins.
        let mut boundary_heights: SmallVec<[f64; 8]> = smallvec![f64::NEG_INFINITY, f64::INFINITY];
        boundary_heights.extend(
            edges.chain(self.bodies.iter().map(|here| here.still.bottom)).filter(|y| lowest < *y && *y < highest),
        );
        boundary_heights.sort_unstable_by(f64::total_cmp);
        boundary_heights.dedup();

        let mut stack = Stack::new();
        let mut streams = Streams::of(self.volumes.iter().chain(&self.bare_streams).copied());
        let ranked = self.ranked_volumes();
        // The top of the highest volume, both flat and with its slope. The slope is used if no other layer lies on it.
        let mut volume_top = None;
        for interval in boundary_heights.windows(2) {
            let y = f64::midpoint(interval[0].max(lowest), interval[1].min(highest));
            let point = at_height(self.place, y);
            let stream = streams.at(point);
            let mut bottom = SurfacePlane::flat(interval[0] - extent.center.y);
            let top = SurfacePlane::flat(interval[1] - extent.center.y);
            let mut add_layer = |water, density: f64, bottom, top, motion| {
                if let Some(below) = stack.last_mut().filter(|below| below.top == bottom) {
                    below.contrast = (below.density - density).max(0.0);
                }
                let share = 1.0;
                let offset = DVec2::ZERO;
                stack.push(Layer { water, share, offset, bottom, top, density, contrast: density, stream, motion });
            };
            let candidates = self.candidates(y);
            if let Some(BodyInColumn { body, .. }) = candidates.first() {
                let Surface { height, slope, .. } = self.blended_surface(&candidates, y, false);
                if height > interval[0] {
                    let surface = SurfacePlane { height: height - slope.dot(offset) - extent.center.y, slope };
                    let upper = if height < interval[1] { surface } else { top };
                    add_layer(&body.id, body.settings.density, bottom, upper, Self::blended_motion(&candidates, &mean));
                    bottom = upper;
                }
            }
            if bottom != top
                && let Some((volume, crossing)) = ranked.iter().find(|(_, it)| it.span.contains(y))
            {
                add_layer(&volume.id, volume.settings.density, bottom, top, WaterMotion::default());
                // A volume that is smaller than the object stays flat, or its slope would extend under the rest of the
                // object.
                let is_wide = horizontal(volume.half_extents).min_element() > horizontal(extent.reach).max_element();
                if is_wide && crossing.span.top == interval[1] && crossing.normal.y > MIN_SURFACE_NORMAL_Y {
                    let slope = -horizontal(crossing.normal) / crossing.normal.y;
                    volume_top = Some((top, SurfacePlane { height: top.height - slope.dot(offset), slope }));
                }
            }
        }
        if let Some(last) = stack.last_mut()
            && let Some((flat, tilted)) = volume_top
            && last.top == flat
        {
            last.top = tilted;
        }
        stack
    }

    fn blended_motion(candidates: &[&BodyInColumn<'a>], mean: &impl Fn(&WaterBody) -> MeanWave) -> WaterMotion {
        let own = WaterMotion::of(candidates[0].still.flow, &mean(candidates[0].body));
        let Some((weight, lower)) = Self::blend(candidates) else {
            return own;
        };
        let mut blend = WaterMotion::default();
        blend.add(&own, weight);
        blend.add(&Self::blended_motion(lower, mean), 1.0 - weight);
        blend
    }
}

//! Batched water queries for buoyancy. For each of many floating objects, given as a bounding `Extent`, it finds the
//! layers of fluid around the object, with the waves averaged over its footprint.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec2};

use super::boundaries::boundaries_near;
use super::extent::{Extent, Layer, SurfacePlane, WaterMotion};
use super::fields::MAX_GAIN;
use super::patches::{Portion, add_smooth_layers, portions_under};
use super::waves::footprint::WaveGuess;
use super::waves::{FrozenWaves, MeanWave, MeanWaveLanes, Probe, ProbeLanes, average};
use super::{Footprint, LANES, Member, SHORE_CELL, StillWater, Surf, Water, WaterBody};
use crate::geometry::{Aabb, at_height, horizontal};

/// The water of one instant, prepared for batches of extents. Threads share it.
pub struct BatchQuery<'a> {
    water: &'a Water,
    /// Each body's waves at this instant. They are prepared when the first object comes near the body.
    frozen: Vec<OnceLock<FrozenWaves>>,
}

/// An area of one level body, far from any edge, volume or exclusion. It allows a fast path.
#[derive(Clone, Copy)]
pub struct OpenWater<'a> {
    pub body: &'a WaterBody,
    pub still: StillWater,
    /// The height that the body's waves can reach above its still level.
    pub crest: f64,
    /// The body's index in the registry.
    index: usize,
    /// The factor that fades the waves, if it is the same all over the area.
    scale: Option<f32>,
}

/// The results of one batch, and the scratch buffers that are reused for the next.
#[derive(Default)]
pub struct BatchAnswers<'a> {
    layers: Vec<Layer<'a>>,
    answers: Vec<Answer>,
    probes: Vec<Probe>,
    /// The index of the body that each probe samples.
    bodies: Vec<usize>,
    /// The result of each probe.
    mean: Vec<MeanWave>,
}

/// The ranges of `layers` and `probes` that belong to one extent.
struct Answer {
    layers: Range<usize>,
    probes: Range<usize>,
    /// Whether the extent may meet an edge or several waters. If not, it has one layer at most.
    needs_full_query: bool,
    /// Whether a boundary of the water passes within the extent's reach.
    crosses_water_edge: bool,
}

impl<'a> BatchAnswers<'a> {
    /// The solution of the waves under the extent at `index`, from which its next query can start.
    #[inline]
    pub fn wave_guess(&self, index: usize) -> WaveGuess {
        self.answers[index].probes.clone().next().map_or_else(WaveGuess::default, |probe| self.mean[probe].guess)
    }

    /// Whether a boundary of the water passes within the reach of the extent at `index`.
    pub fn crosses_water_edge(&self, index: usize) -> bool {
        self.answers[index].crosses_water_edge
    }

    /// The layers that the extent at `index` meets. One that crosses an edge has none: use `water_under_piece` for it.
    #[inline]
    pub fn layers(&self, index: usize) -> &[Layer<'a>] {
        &self.layers[self.answers[index].layers.clone()]
    }
}

impl<'a> BatchQuery<'a> {
    pub fn new(water: &'a Water) -> Self {
        Self { water, frozen: water.registry.bodies.iter().map(|_| OnceLock::new()).collect() }
    }

    /// Fills `batch` with an answer for each extent. An answer never depends on the other extents in the batch.
    pub fn answer(&self, extents: &[Extent], batch: &mut BatchAnswers<'a>) {
        batch.layers.clear();
        batch.answers.clear();
        batch.probes.clear();
        batch.bodies.clear();
        for extent in extents {
            let layer = batch.layers.len();
            let probe = batch.probes.len();
            let needs_full_query = self.add_probes_for(extent, batch);
            let layers = layer..batch.layers.len();
            let probes = probe..batch.probes.len();
            batch.answers.push(Answer { layers, probes, needs_full_query, crosses_water_edge: false });
        }
        self.average_waves(batch);

        let BatchAnswers { layers, answers, bodies, mean, .. } = batch;
        for (answer, extent) in answers.iter_mut().zip(extents) {
            if answer.needs_full_query {
                let probes = answer.probes.clone();
                let mean_of = |body: &WaterBody| self.mean_of(body, &bodies[probes.clone()], &mean[probes.clone()]);
                let first = layers.len();
                answer.crosses_water_edge = !boundaries_near(self.water, extent).is_empty();
                if !answer.crosses_water_edge {
                    add_smooth_layers(self.water, extent, mean_of, layers);
                }
                answer.layers = first..layers.len();
            } else if !answer.probes.is_empty() {
                let layer = &mut layers[answer.layers.start];
                let mean = &mean[answer.probes.start];
                layer.top =
                    SurfacePlane { height: layer.top.height + f64::from(mean.height), slope: mean.slope.as_dvec2() };
                layer.motion = WaterMotion::of(layer.motion.velocity, mean);
            }
        }
    }

    /// The water under one convex `piece` of the object `whole`, which was at `index` in the batch. The piece uses the
    /// whole's waves. `support` gives how far the piece reaches from its centre along a horizontal unit vector.
    pub fn water_under_piece(
        &self,
        batch: &BatchAnswers<'a>,
        index: usize,
        whole: &Extent,
        piece: &Extent,
        support: impl Fn(DVec2) -> f64,
    ) -> Vec<Portion<'a>> {
        let probes = &batch.answers[index].probes;
        let offset = horizontal(piece.center - whole.center).as_vec2();
        let mean_of = |body: &WaterBody| {
            let mut mean = self.mean_of(body, &batch.bodies[probes.clone()], &batch.mean[probes.clone()]);
            mean.height += mean.slope.dot(offset);
            mean
        };
        portions_under(self.water, piece, support, mean_of)
    }

    /// The mean wave of `body`, among the `means` that were probed in `bodies`. A body that was not probed is calm.
    fn mean_of(&self, body: &WaterBody, bodies: &[usize], means: &[MeanWave]) -> MeanWave {
        let probe = bodies.iter().position(|index| std::ptr::eq(&*self.water.registry.bodies[*index], body));
        probe.map_or_else(MeanWave::default, |probe| means[probe])
    }

    #[inline]
    fn frozen_waves(&self, body: usize) -> &FrozenWaves {
        let water = self.water;
        self.frozen[body].get_or_init(|| {
            let body = &water.registry.bodies[body];
            let mut frozen = FrozenWaves::new(&water.waves(body), water.time, water.running);
            frozen.crest *= if body.settings.shoals() { MAX_GAIN } else { 1.0 };
            frozen
        })
    }

    /// The water within `reach` of `place`, if it is all one level body. The result is valid anywhere in that
    /// rectangle.
    pub fn open_water(&self, place: DVec2, reach: DVec2) -> Option<OpenWater<'a>> {
        let water = self.water;
        let index = self.sole_body(&water.registry.members_in(place - reach, place + reach), place, 1.5 * reach)?;
        let body = &*water.registry.bodies[index];
        if !body.fields.is_empty() || water.hull_air_in(place - reach, place + reach).next().is_some() {
            return None;
        }
        let still = body.still_water_at(place)?;
        let fade = body.settings.shore_fade;
        let margin = reach + SHORE_CELL;
        let shallows = Aabb::new(at_height(place - margin, still.level - fade), at_height(place + margin, still.level));
        let varies = water.registry.has_mouths() || (fade > 0.0 && water.depths.ground().has_shape_near(&shallows));
        let crest = self.frozen_waves(index).crest;
        let scale = (crest == 0.0 || !varies).then(|| water.wave_scale(body, &still, place) as f32);
        Some(OpenWater { body, still, crest, index, scale })
    }

    /// The index of the only member, if that is a body with no edge within `reach`. No `Column` is needed then.
    #[inline]
    fn sole_body(&self, members: &[Member], place: DVec2, reach: DVec2) -> Option<usize> {
        let [Member::Body(index)] = *members else { return None };
        let body = &self.water.registry.bodies[index];
        (self.water.has_warmed_up(body) && is_uniform(body, place, reach)).then_some(index)
    }

    /// The factor that fades the waves of `open` at `place`.
    #[inline]
    pub fn wave_scale(&self, open: &OpenWater<'_>, place: DVec2) -> f32 {
        open.scale.unwrap_or_else(|| self.water.wave_scale(open.body, &open.still, place) as f32)
    }

    /// Averages the waves of `open` for the first `count` probes.
    pub fn average(&self, open: &OpenWater<'_>, probes: &ProbeLanes, count: usize, mean: &mut MeanWaveLanes) {
        average(self.frozen_waves(open.index), probes, count, mean);
    }

    /// Adds the wave probes that `extent` needs, and its layer if it is in open water. Returns true if it is near an
    /// edge or several waters, and so needs the full query.
    fn add_probes_for(&self, extent: &Extent, batch: &mut BatchAnswers<'a>) -> bool {
        let registry = &*self.water.registry;
        let place = horizontal(extent.center);
        let reach = horizontal(extent.reach);
        let meets = |bounds: Aabb| bounds.mins.y < extent.highest() && bounds.maxs.y > extent.lowest();
        let mut members = registry.members_in(place - reach, place + reach);
        members.retain(|member| match *member {
            Member::Body(index) => self.water.has_warmed_up(&registry.bodies[index]),
            Member::Volume(index) => meets(registry.volumes[index].bounds()),
            Member::Exclusion(index) => meets(registry.exclusions[index].bounds()),
        });
        let meets_air =
            !extent.is_hollow && self.water.hull_air_in(place - reach, place + reach).any(|air| meets(air.bounds()));
        if !meets_air && let Some(index) = self.sole_body(&members, place, reach) {
            if let Some(still) = registry.bodies[index].still_water_at(place) {
                self.add_open_water(index, &still, extent, batch);
            }
            return false;
        }
        for member in &members {
            if let Member::Body(index) = *member
                && self.frozen_waves(index).crest > 0.0
                && let Some(still) = still_water_within(&registry.bodies[index], place, reach)
            {
                self.add_probe(index, &still, extent, batch);
            }
        }
        !members.is_empty()
    }

    fn add_open_water(&self, body: usize, still: &StillWater, extent: &Extent, batch: &mut BatchAnswers<'a>) {
        let crest = self.frozen_waves(body).crest;
        if extent.lowest() >= still.level + crest || extent.highest() <= still.bottom {
            return;
        }
        if crest > 0.0 {
            self.add_probe(body, still, extent, batch);
        }
        let WaterBody { id, settings, .. } = &*self.water.registry.bodies[body];
        let reaches_bottom = extent.lowest() < still.bottom;
        batch.layers.push(Layer {
            water: id,
            share: 1.0,
            offset: DVec2::ZERO,
            bottom: if reaches_bottom {
                SurfacePlane::flat(still.bottom - extent.center.y)
            } else {
                SurfacePlane::BELOW_ALL
            },
            top: SurfacePlane::flat(still.level - extent.center.y),
            density: settings.density,
            contrast: settings.density,
            stream: DVec3::ZERO,
            motion: WaterMotion::of(still.flow, &MeanWave::default()),
        });
    }

    fn add_probe(&self, body: usize, still: &StillWater, extent: &Extent, batch: &mut BatchAnswers<'a>) {
        let place = horizontal(extent.center);
        let depth = still.level - extent.center.y;
        batch.bodies.push(body);
        batch.probes.push(Probe {
            place: place.into(),
            half_axes: extent.half_axes,
            guess: extent.guess,
            depths: Vec2::new((depth - extent.reach.y) as f32, (depth + extent.reach.y) as f32),
            scale: self.water.wave_scale(&self.water.registry.bodies[body], still, place) as f32,
        });
    }

    /// Shoaling waves differ from place to place, so each probe in the surf is averaged on its own.
    fn average_in_surf(&self, body: &WaterBody, surf: &Surf, probe: &Probe) -> MeanWave {
        let water = self.water;
        let shoaled = surf.shoal(&water.waves(body), probe.place.into(), body.settings.level, water.time);
        let mut probe_lanes = ProbeLanes::default();
        let mut mean_lanes = MeanWaveLanes::default();
        probe_lanes.set(0, *probe);
        average(&FrozenWaves::new(&shoaled.waves, water.time, water.running), &probe_lanes, 1, &mut mean_lanes);
        let mut mean = mean_lanes.get(0);
        if water.running {
            let under = (probe.depths + mean.height).max(Vec2::ZERO).element_sum() / 2.0;
            mean.velocity += shoaled.surge(under.into()).as_vec3() * probe.scale;
        }
        mean
    }

    /// Averages the waves for every probe, in SIMD batches that share a body.
    fn average_waves(&self, batch: &mut BatchAnswers<'a>) {
        let BatchAnswers { probes, bodies, mean, .. } = batch;
        mean.resize(probes.len(), MeanWave::default());
        let mut order = Vec::with_capacity(probes.len());
        for (index, probe) in probes.iter().enumerate() {
            let body = &self.water.registry.bodies[bodies[index]];
            match body.fields.surf() {
                Some(surf) => mean[index] = self.average_in_surf(body, &surf, probe),
                None => order.push(index),
            }
        }
        order.sort_by_key(|probe| bodies[*probe]);
        for batch in order.chunk_by(|a, b| bodies[*a] == bodies[*b]).flat_map(|same_body| same_body.chunks(LANES)) {
            let mut probe_lanes = ProbeLanes::default();
            let mut mean_lanes = MeanWaveLanes::default();
            for (lane, probe) in batch.iter().enumerate() {
                probe_lanes.set(lane, probes[*probe]);
            }
            average(self.frozen_waves(bodies[batch[0]]), &probe_lanes, batch.len(), &mut mean_lanes);
            for (lane, probe) in batch.iter().enumerate() {
                mean[*probe] = mean_lanes.get(lane);
            }
        }
    }
}

/// The still water of `body` at some place within `reach` of `place`, and at `place` itself if it covers that.
fn still_water_within(body: &WaterBody, place: DVec2, reach: DVec2) -> Option<StillWater> {
    let corners = [DVec2::ZERO, reach, -reach, reach.with_y(-reach.y), reach.with_x(-reach.x)];
    corners.iter().find_map(|corner| body.still_water_at(place + corner)).or_else(|| {
        // A narrow body passes between the corners, and lies just to one side of each of its edges.
        let edges = body.footprint.edges_in(place - reach, place + reach);
        edges.into_iter().find_map(|[from, to]| {
            let aside = (to - from).perp() * 1e-3;
            body.still_water_at(from.midpoint(to) + aside).or_else(|| body.still_water_at(from.midpoint(to) - aside))
        })
    })
}

/// Whether `body` is the same still water, or none, everywhere within `reach` of `place`.
fn is_uniform(body: &WaterBody, place: DVec2, reach: DVec2) -> bool {
    !body.needs_marker()
        && match &*body.footprint {
            Footprint::Everywhere => true,
            Footprint::Outline(outline) => {
                outline.nearest_boundary_point(place).distance_squared(place) > reach.length_squared()
            }
            Footprint::River(_) => false,
        }
}

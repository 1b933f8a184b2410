//! Asks the registry about many objects at once, each over its whole footprint.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec2};

use super::boundaries::boundaries_near;
use super::extent::{Extent, Layer, Level, Motion};
use super::fields::MAX_GAIN;
use super::patches::{Portion, portions_under, share_out};
use super::waves::footprint::Guess;
use super::waves::{FrozenWaves, MeanWave, MeanWaveLanes, Probe, ProbeLanes, average};
use super::{Body, Footprint, LANES, Member, SHORE_CELL, Spot, Surf, Water};
use crate::geometry::{Aabb, at_height, horizontal};

/// The water of one instant, prepared for batches of extents. Threads share it.
pub struct BatchQuery<'a> {
    water: &'a Water,
    /// For each body, once something comes near it.
    frozen: Vec<OnceLock<FrozenWaves>>,
    has_mouths: bool,
}

/// A stretch of one level body, far from any edge, volume or exclusion.
#[derive(Clone, Copy)]
pub struct OpenWater<'a> {
    pub body: &'a Body,
    pub spot: Spot,
    /// The highest that its waves can rise.
    pub crest: f64,
    index: usize,
    /// The factor that fades its waves, where that is the same all over the stretch.
    scale: Option<f32>,
}

/// The answers for one batch, and the room in which they are worked out.
#[derive(Default)]
pub struct BatchAnswers<'a> {
    layers: Vec<Layer<'a>>,
    answers: Vec<Answer>,
    probes: Vec<Probe>,
    /// For each probe, its body and its answer.
    bodies: Vec<usize>,
    mean: Vec<MeanWave>,
}

/// Where an extent's results are.
struct Answer {
    layers: Range<usize>,
    probes: Range<usize>,
    /// It meets an edge or several waters. Otherwise it has one layer at most.
    mixed: bool,
    /// A boundary of the water passes within its reach.
    is_divided: bool,
}

impl<'a> BatchAnswers<'a> {
    /// What the extent at `index` should start from next time.
    #[inline]
    pub fn guess(&self, index: usize) -> Guess {
        self.answers[index].probes.clone().next().map_or_else(Guess::default, |probe| self.mean[probe].guess)
    }

    /// Whether a boundary of the water passes within the reach of the extent at `index`.
    pub fn is_divided(&self, index: usize) -> bool {
        self.answers[index].is_divided
    }

    /// The layers that the extent at `index` meets. One that is divided has none, and is asked about part by part.
    #[inline]
    pub fn layers(&self, index: usize) -> &[Layer<'a>] {
        &self.layers[self.answers[index].layers.clone()]
    }
}

impl<'a> BatchQuery<'a> {
    pub fn new(water: &'a Water) -> Self {
        let bodies = || water.registry.bodies.iter();
        Self {
            water,
            frozen: bodies().map(|_| OnceLock::new()).collect(),
            has_mouths: bodies().any(|body| body.mouth().is_some()),
        }
    }

    /// An answer never depends on the other extents in the batch.
    pub fn answer(&self, extents: &[Extent], batch: &mut BatchAnswers<'a>) {
        batch.layers.clear();
        batch.answers.clear();
        batch.probes.clear();
        batch.bodies.clear();
        for extent in extents {
            let (layer, probe) = (batch.layers.len(), batch.probes.len());
            let mixed = self.look_around(extent, batch);
            let (layers, probes) = (layer..batch.layers.len(), probe..batch.probes.len());
            batch.answers.push(Answer { layers, probes, mixed, is_divided: false });
        }
        self.average_waves(batch);

        let BatchAnswers { layers, answers, bodies, mean, .. } = batch;
        for (answer, extent) in answers.iter_mut().zip(extents) {
            if answer.mixed {
                let probes = answer.probes.clone();
                let mean_of = |body: &Body| self.mean_of(body, &bodies[probes.clone()], &mean[probes.clone()]);
                let first = layers.len();
                answer.is_divided = !boundaries_near(self.water, extent).is_empty();
                if !answer.is_divided {
                    share_out(self.water, extent, mean_of, layers);
                }
                answer.layers = first..layers.len();
            } else if !answer.probes.is_empty() {
                let (layer, mean) = (&mut layers[answer.layers.start], &mean[answer.probes.start]);
                layer.top = Level { height: layer.top.height + f64::from(mean.height), slope: mean.slope.as_dvec2() };
                layer.motion = Motion::of(layer.motion.velocity, mean);
            }
        }
    }

    /// The water under a `part` of the extent `whole`, which was at `index` in the batch. It feels the whole's waves.
    /// `support` gives how far the part reaches from its centre along a level unit vector.
    pub fn portions_under_part(
        &self,
        batch: &BatchAnswers<'a>,
        index: usize,
        whole: &Extent,
        part: &Extent,
        support: impl Fn(DVec2) -> f64,
    ) -> Vec<Portion<'a>> {
        let probes = &batch.answers[index].probes;
        let offset = horizontal(part.center - whole.center).as_vec2();
        let mean_of = |body: &Body| {
            let mut mean = self.mean_of(body, &batch.bodies[probes.clone()], &batch.mean[probes.clone()]);
            mean.height += mean.slope.dot(offset);
            mean
        };
        portions_under(self.water, part, support, mean_of)
    }

    /// The waves of `body`, among the `means` that were probed in `bodies`. It is calm if it was not probed.
    fn mean_of(&self, body: &Body, bodies: &[usize], means: &[MeanWave]) -> MeanWave {
        let probe = bodies.iter().position(|index| std::ptr::eq(&*self.water.registry.bodies[*index], body));
        probe.map_or_else(MeanWave::default, |probe| means[probe])
    }

    #[inline]
    fn frozen(&self, body: usize) -> &FrozenWaves {
        let water = self.water;
        self.frozen[body].get_or_init(|| {
            let body = &water.registry.bodies[body];
            let mut frozen = FrozenWaves::new(&water.waves(body), water.time, water.running);
            frozen.crest *= if body.settings.shoals() { MAX_GAIN } else { 1.0 };
            frozen
        })
    }

    /// The water within `reach` of `place`, if that is all one level body. Then it is so for any part of that square.
    pub fn open_water(&self, place: DVec2, reach: DVec2) -> Option<OpenWater<'a>> {
        let water = self.water;
        let index = self.sole_body(&water.registry.members_in(place - reach, place + reach), place, 1.5 * reach)?;
        let body = &*water.registry.bodies[index];
        if !body.fields.is_empty() || water.hull_air_in(place - reach, place + reach).next().is_some() {
            return None;
        }
        let spot = body.spot(place)?;
        let fade = body.settings.shore_fade;
        let margin = reach + SHORE_CELL;
        let shallows = Aabb::new(at_height(place - margin, spot.level - fade), at_height(place + margin, spot.level));
        let varies = self.has_mouths || (fade > 0.0 && water.depths.varies_in(&shallows));
        let crest = self.frozen(index).crest;
        let scale = (crest == 0.0 || !varies).then(|| water.wave_scale(body, &spot, place) as f32);
        Some(OpenWater { body, spot, crest, index, scale })
    }

    /// The one body among `members`, where it has no rival and no edge within `reach`, so that no column need choose.
    #[inline]
    fn sole_body(&self, members: &[Member], place: DVec2, reach: DVec2) -> Option<usize> {
        let [Member::Body(index)] = *members else { return None };
        let body = &self.water.registry.bodies[index];
        (self.water.is_warm(body) && is_uniform(body, place, reach)).then_some(index)
    }

    /// The factor that fades the waves of `open` at `place`.
    #[inline]
    pub fn wave_scale(&self, open: &OpenWater<'_>, place: DVec2) -> f32 {
        open.scale.unwrap_or_else(|| self.water.wave_scale(open.body, &open.spot, place) as f32)
    }

    /// Answers the first `count` probes.
    pub fn average(&self, open: &OpenWater<'_>, probes: &ProbeLanes, count: usize, mean: &mut MeanWaveLanes) {
        average(self.frozen(open.index), probes, count, mean);
    }

    /// Adds the probes that `extent` needs, and its layer if it is in open water. Returns whether it is mixed.
    fn look_around(&self, extent: &Extent, batch: &mut BatchAnswers<'a>) -> bool {
        let registry = &*self.water.registry;
        let (place, reach) = (horizontal(extent.center), horizontal(extent.reach));
        let meets = |bounds: Aabb| bounds.mins.y < extent.highest() && bounds.maxs.y > extent.lowest();
        let mut members = registry.members_in(place - reach, place + reach);
        members.retain(|member| match *member {
            Member::Body(index) => self.water.is_warm(&registry.bodies[index]),
            Member::Volume(index) => meets(registry.volumes[index].bounds()),
            Member::Exclusion(index) => meets(registry.exclusions[index].bounds()),
        });
        let meets_air =
            !extent.is_hollow && self.water.hull_air_in(place - reach, place + reach).any(|air| meets(air.bounds()));
        if let Some(index) = self.sole_body(&members, place, reach).filter(|_| !meets_air) {
            if let Some(spot) = registry.bodies[index].spot(place) {
                self.add_open_water(index, &spot, extent, batch);
            }
            return false;
        }
        for member in &members {
            if let Member::Body(index) = *member
                && self.frozen(index).crest > 0.0
                && let Some(spot) = any_spot_within(&registry.bodies[index], place, reach)
            {
                self.add_probe(index, &spot, extent, batch);
            }
        }
        !members.is_empty()
    }

    fn add_open_water(&self, body: usize, spot: &Spot, extent: &Extent, batch: &mut BatchAnswers<'a>) {
        let crest = self.frozen(body).crest;
        if extent.lowest() >= spot.level + crest || extent.highest() <= spot.bottom {
            return;
        }
        if crest > 0.0 {
            self.add_probe(body, spot, extent, batch);
        }
        let Body { id, settings, .. } = &*self.water.registry.bodies[body];
        let reaches_bottom = extent.lowest() < spot.bottom;
        batch.layers.push(Layer {
            water: id,
            share: 1.0,
            offset: DVec2::ZERO,
            bottom: if reaches_bottom { Level::flat(spot.bottom - extent.center.y) } else { Level::BELOW_ALL },
            top: Level::flat(spot.level - extent.center.y),
            density: settings.density,
            contrast: settings.density,
            stream: DVec3::ZERO,
            motion: Motion::of(spot.flow, &MeanWave::default()),
        });
    }

    fn add_probe(&self, body: usize, spot: &Spot, extent: &Extent, batch: &mut BatchAnswers<'a>) {
        let (place, depth) = (horizontal(extent.center), spot.level - extent.center.y);
        batch.bodies.push(body);
        batch.probes.push(Probe {
            place: place.into(),
            half_axes: extent.half_axes,
            guess: extent.guess,
            depths: Vec2::new((depth - extent.reach.y) as f32, (depth + extent.reach.y) as f32),
            scale: self.water.wave_scale(&self.water.registry.bodies[body], spot, place) as f32,
        });
    }

    /// Shoaling waves differ from place to place, so each probe has a sweep of its own.
    fn average_in_surf(&self, body: &Body, surf: &Surf, probe: &Probe) -> MeanWave {
        let water = self.water;
        let shoaled = surf.shoal(&water.waves(body), probe.place.into(), body.settings.level, water.time);
        let (mut asked, mut answered) = (ProbeLanes::default(), MeanWaveLanes::default());
        asked.set(0, *probe);
        average(&FrozenWaves::new(&shoaled.waves, water.time, water.running), &asked, 1, &mut answered);
        let mut mean = answered.get(0);
        if water.running {
            let under = (probe.depths + mean.height).max(Vec2::ZERO).element_sum() / 2.0;
            mean.velocity += shoaled.surge(under.into()).as_vec3() * probe.scale;
        }
        mean
    }

    /// Answers the probes, body by body.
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
            let (mut asked, mut answered) = (ProbeLanes::default(), MeanWaveLanes::default());
            batch.iter().enumerate().for_each(|(lane, probe)| asked.set(lane, probes[*probe]));
            average(self.frozen(bodies[batch[0]]), &asked, batch.len(), &mut answered);
            batch.iter().enumerate().for_each(|(lane, probe)| mean[*probe] = answered.get(lane));
        }
    }
}

/// The still water of `body` at some place within `reach` of `place`, and at `place` itself if it covers that.
fn any_spot_within(body: &Body, place: DVec2, reach: DVec2) -> Option<Spot> {
    let corners = [DVec2::ZERO, reach, -reach, reach.with_y(-reach.y), reach.with_x(-reach.x)];
    corners.iter().find_map(|corner| body.spot(place + corner)).or_else(|| {
        // A narrow body passes between the corners, and lies just to one side of each of its edges.
        let edges = body.footprint.edges_in(place - reach, place + reach);
        edges.into_iter().find_map(|[from, to]| {
            let aside = (to - from).perp() * 1e-3;
            body.spot(from.midpoint(to) + aside).or_else(|| body.spot(from.midpoint(to) - aside))
        })
    })
}

/// Whether `body` is the same still water, or none, everywhere within `reach` of `place`.
fn is_uniform(body: &Body, place: DVec2, reach: DVec2) -> bool {
    !body.needs_marker()
        && match &*body.footprint {
            Footprint::Everywhere => true,
            Footprint::Outline(outline) => {
                outline.nearest_boundary_point(place).distance_squared(place) > reach.length_squared()
            }
            Footprint::River(_) => false,
        }
}

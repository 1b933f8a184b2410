//! Asks the registry about many objects at once, each over its whole footprint.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec2};

use super::extent::{Extent, Layer, Level, Motion};
use super::lanes::{Felt, LANES, Probe, Ripples, Row, feel};
use super::patches::share_out;
use super::{Body, Footprint, Member, Spot, Water};
use crate::geometry::{Aabb, level};

/// The water of one instant, prepared for batches of extents. Threads share it.
pub struct Survey<'a> {
    water: &'a Water,
    /// For each body, once something comes near it.
    ripples: Vec<OnceLock<Ripples>>,
}

/// The answers for one batch, and the room in which they are worked out.
#[derive(Default)]
pub struct Soundings<'a> {
    layers: Vec<Layer<'a>>,
    /// For each extent, its layers.
    answers: Vec<Range<usize>>,
    /// The extents that meet an edge or several waters, each with its probes.
    mixed: Vec<(usize, Range<usize>)>,
    /// The layers in open water that wait for their waves, each with its probe.
    open: Vec<(usize, usize)>,
    probes: Vec<Probe>,
    /// For each probe, its body and its answer.
    bodies: Vec<usize>,
    felt: Vec<Felt>,
    rows: Vec<Row>,
}

impl<'a> Soundings<'a> {
    /// The layers that the extent at `index` meets.
    pub fn layers(&self, index: usize) -> &[Layer<'a>] {
        &self.layers[self.answers[index].clone()]
    }
}

impl<'a> Survey<'a> {
    pub fn new(water: &'a Water) -> Self {
        Self { water, ripples: water.registry.bodies.iter().map(|_| OnceLock::new()).collect() }
    }

    /// An answer never depends on the other extents in the batch.
    pub fn sound(&self, extents: &[Extent], soundings: &mut Soundings<'a>) {
        soundings.layers.clear();
        soundings.answers.clear();
        soundings.mixed.clear();
        soundings.open.clear();
        soundings.probes.clear();
        soundings.bodies.clear();
        for extent in extents {
            let first = soundings.layers.len();
            self.look_around(extent, soundings);
            soundings.answers.push(first..soundings.layers.len());
        }
        self.feel_waves(soundings);

        let Soundings { layers, answers, mixed, open, bodies, felt, .. } = soundings;
        for &(layer, probe) in open.iter() {
            let (layer, felt) = (&mut layers[layer], &felt[probe]);
            layer.top = Level { height: layer.top.height + felt.height, slope: felt.slope };
            layer.motion.add(&felt.motion, 1.0);
        }
        for (index, probes) in mixed.iter() {
            let felt_of = |body: &Body| {
                let is_its = |probe: &usize| std::ptr::eq(&*self.water.registry.bodies[bodies[*probe]], body);
                probes.clone().find(is_its).map_or_else(Felt::default, |probe| felt[probe])
            };
            let first = layers.len();
            share_out(self.water, &extents[*index], felt_of, layers);
            answers[*index] = first..layers.len();
        }
    }

    fn ripples(&self, body: usize) -> &Ripples {
        let water = self.water;
        self.ripples[body]
            .get_or_init(|| Ripples::new(&water.waves(&water.registry.bodies[body]), water.time, water.running))
    }

    fn look_around(&self, extent: &Extent, soundings: &mut Soundings<'a>) {
        let registry = &*self.water.registry;
        let (place, reach) = (level(extent.center), level(extent.reach));
        let meets = |bounds: Aabb| bounds.mins.y < extent.highest() && bounds.maxs.y > extent.lowest();
        let mut members = registry.members_in(place - reach, place + reach);
        members.retain(|member| match *member {
            Member::Body(index) => self.water.is_warm(&registry.bodies[index]),
            Member::Volume(index) => meets(registry.volumes[index].bounds()),
            Member::Exclusion(index) => meets(registry.exclusions[index].bounds()),
        });
        if let [Member::Body(index)] = *members
            && is_uniform(&registry.bodies[index], place, reach)
        {
            if let Some(spot) = registry.bodies[index].spot(place) {
                self.add_open_water(index, &spot, extent, soundings);
            }
        } else if !members.is_empty() {
            let first = soundings.probes.len();
            for member in members {
                let Member::Body(index) = member else { break };
                if self.ripples(index).crest > 0.0 {
                    let corners =
                        [DVec2::ZERO, reach, -reach, reach * DVec2::new(1.0, -1.0), reach * DVec2::new(-1.0, 1.0)];
                    if let Some(spot) = corners.iter().find_map(|corner| registry.bodies[index].spot(place + corner)) {
                        self.add_probe(index, &spot, extent, soundings);
                    }
                }
            }
            soundings.mixed.push((soundings.answers.len(), first..soundings.probes.len()));
        }
    }

    fn add_open_water(&self, body: usize, spot: &Spot, extent: &Extent, soundings: &mut Soundings<'a>) {
        let crest = self.ripples(body).crest;
        if extent.lowest() >= spot.level + crest || extent.highest() <= spot.bottom {
            return;
        }
        if crest > 0.0 {
            soundings.open.push((soundings.layers.len(), soundings.probes.len()));
            self.add_probe(body, spot, extent, soundings);
        }
        let Body { id, settings, .. } = &*self.water.registry.bodies[body];
        let reaches_bottom = extent.lowest() < spot.bottom;
        soundings.layers.push(Layer {
            water: id,
            share: 1.0,
            offset: DVec2::ZERO,
            bottom: if reaches_bottom { Level::flat(spot.bottom - extent.center.y) } else { Level::BELOW_ALL },
            top: Level::flat(spot.level - extent.center.y),
            density: settings.density,
            contrast: settings.density,
            stream: DVec3::ZERO,
            motion: Motion::current(spot.flow),
        });
    }

    fn add_probe(&self, body: usize, spot: &Spot, extent: &Extent, soundings: &mut Soundings<'a>) {
        let (place, depth) = (level(extent.center), spot.level - extent.center.y);
        soundings.bodies.push(body);
        soundings.probes.push(Probe {
            place,
            half_axes: extent.half_axes,
            depths: Vec2::new((depth - extent.reach.y) as f32, (depth + extent.reach.y) as f32),
            scale: self.water.wave_scale(&self.water.registry.bodies[body], spot, place) as f32,
        });
    }

    /// Answers the probes, body by body.
    fn feel_waves(&self, soundings: &mut Soundings<'a>) {
        let Soundings { probes, bodies, felt, rows, .. } = soundings;
        felt.resize(probes.len(), Felt::default());
        let mut order: Vec<usize> = (0..probes.len()).collect();
        order.sort_by_key(|probe| bodies[*probe]);
        for batch in order.chunk_by(|a, b| bodies[*a] == bodies[*b]).flat_map(|same_body| same_body.chunks(LANES)) {
            let (first, ripples) = (batch[0], self.ripples(bodies[batch[0]]));
            let span = first..first + batch.len();
            if batch.iter().copied().eq(span.clone()) {
                feel(ripples, &probes[span.clone()], rows, &mut felt[span]);
            } else {
                let gathered: Vec<Probe> = batch.iter().map(|probe| probes[*probe]).collect();
                let mut answers = [Felt::default(); LANES];
                feel(ripples, &gathered, rows, &mut answers);
                batch.iter().zip(answers).for_each(|(probe, answer)| felt[*probe] = answer);
            }
        }
    }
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

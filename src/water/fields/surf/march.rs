//! Propagates one ocean wave (a swell) across a grid of water depths, to bake how it bends toward the shore. It uses
//! the fast marching method: the phase solves `|∇S| = k(h)`, node by node in the order in which the wave arrives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::depth_map::DepthMap;

/// Where rays cross, the power in a crest grows by no more than this factor.
const MAX_FOCUS: f64 = 3.0;

/// The swell as it passes a node.
#[derive(Clone, Copy)]
pub struct Wavefront {
    pub phase: f64,
    pub heading: DVec2,
    /// The power in a metre of the crest, relative to that in deep water.
    pub power: f64,
    /// The least depth that the swell has crossed.
    pub shallowest: f64,
    /// How far the swell has come from an upwind shore.
    pub fetch: f64,
}

/// A neighbouring node that the swell has already passed.
#[derive(Clone, Copy)]
struct UpwindNeighbour<'a> {
    node: usize,
    front: &'a Wavefront,
    /// The signed distance from the neighbour, along their shared axis.
    gap: f64,
}

pub struct FastMarch<'a> {
    pub depth_map: &'a DepthMap,
    pub deep_wave_vector: DVec2,
    pub wavenumbers: &'a [f64],
    /// The fetch at which a wave has its full height.
    pub full_fetch: f64,
}

impl FastMarch<'_> {
    /// The phase that the swell would have in deep water. It counts from the corner reached first, so it is never
    /// negative.
    pub fn deep_phase(&self, node: usize) -> f64 {
        let corners =
            [0, self.depth_map.depths.len() - 1].map(|corner| self.depth_map.place(corner) * self.deep_wave_vector);
        (self.depth_map.place(node) * self.deep_wave_vector - corners[0].min(corners[1])).element_sum()
    }

    /// The front at each node that the swell reaches from its `sources`.
    pub fn run(&self, mut sources: Vec<Option<Wavefront>>) -> Vec<Option<Wavefront>> {
        let mut fronts: Vec<Option<Wavefront>> = vec![None; sources.len()];
        let mut earliest: Vec<f64> = sources.iter().map(|it| it.map_or(f64::MAX, |source| source.phase)).collect();
        // Floats that are not negative sort as their bits do.
        let entry = |node: usize, phase: f64| Reverse((phase.abs().to_bits(), node as u32));
        let mut queue: BinaryHeap<_> = (0..sources.len())
            .filter(|node| sources[*node].is_some())
            .map(|node| entry(node, earliest[node]))
            .collect();
        while let Some(Reverse((_, node))) = queue.pop() {
            let node = node as usize;
            if fronts[node].is_some() {
                continue;
            }
            fronts[node] = sources[node].take().or_else(|| Some(self.front_arriving_at(node, &fronts)));
            for (next, _) in [0, 1].into_iter().flat_map(|axis| self.depth_map.neighbours_along(node, axis)).flatten() {
                if fronts[next].is_none() && sources[next].is_none() && self.depth_map.is_wet(next) {
                    let phase = self.phase_from(next, &self.upwind(next, &fronts));
                    if phase < earliest[next] {
                        earliest[next] = phase;
                        queue.push(entry(next, phase));
                    }
                }
            }
        }
        fronts
    }

    /// On each axis, the neighbour that the swell has passed first.
    fn upwind<'a>(&self, node: usize, fronts: &'a [Option<Wavefront>]) -> [Option<UpwindNeighbour<'a>>; 2] {
        [0, 1].map(|axis| {
            let passed = |(next, sign): (Option<(usize, f64)>, f64)| {
                next.and_then(|(next, gap)| {
                    Some(UpwindNeighbour { node: next, front: fronts[next].as_ref()?, gap: sign * gap })
                })
            };
            let both = self.depth_map.neighbours_along(node, axis).into_iter().zip([1.0, -1.0]);
            both.filter_map(passed).min_by(|a, b| a.front.phase.total_cmp(&b.front.phase))
        })
    }

    fn phase_from(&self, node: usize, upwind: &[Option<UpwindNeighbour<'_>>; 2]) -> f64 {
        // The wavenumber halfway from a neighbour makes the step accurate to second order.
        let halfway = |from: usize| self.wavenumbers[node].midpoint(self.wavenumbers[from]);
        let along_one = upwind.iter().flatten().map(|from| from.front.phase + halfway(from.node) * from.gap.abs());
        let along_one = along_one.fold(f64::MAX, f64::min);
        let [Some(from_a), Some(from_b)] = *upwind else { return along_one };
        let a = from_a.front;
        let b = from_b.front;
        let weight_a = from_a.gap.powi(-2);
        let weight_b = from_b.gap.powi(-2);
        let lead = b.phase - a.phase;
        let share = a.heading.x.midpoint(b.heading.x).powi(2);
        let wavenumber = halfway(from_a.node) * share + halfway(from_b.node) * (1.0 - share);
        let discriminant = (weight_a + weight_b) * wavenumber * wavenumber - weight_a * weight_b * lead * lead;
        let phase = a.phase + (weight_b * lead + discriminant.sqrt()) / (weight_a + weight_b);
        if phase >= a.phase.max(b.phase) { phase } else { along_one }
    }

    fn front_arriving_at(&self, node: usize, fronts: &[Option<Wavefront>]) -> Wavefront {
        let upwind = self.upwind(node, fronts);
        let phase = self.phase_from(node, &upwind);
        let slopes = upwind.map(|from| from.map_or(0.0, |from| (phase - from.front.phase).max(0.0) / from.gap));
        let heading = DVec2::from(slopes).normalize_or(self.deep_wave_vector.normalize());
        let mut leaving = 1e-30;
        let mut entering = 1e-30;
        let mut crossed = 0.0;
        let mut fetch = 0.0;
        for (axis, from) in upwind.into_iter().enumerate() {
            let Some(UpwindNeighbour { front, gap, .. }) = from else { continue };
            let outflow = (heading[axis] / gap).abs();
            let inflow = front.power * (front.heading[axis] / gap).max(0.0);
            // If no power flows in, the node still inherits its history from the upwind front.
            let weight = inflow + 1e-9 * outflow;
            leaving += outflow;
            entering += weight;
            crossed += weight * front.shallowest;
            fetch += outflow * front.fetch;
        }
        let fetch = (fetch + 1.0) / leaving;
        let depth = f64::from(self.depth_map.depths[node]);
        let shallowest = if fetch < self.full_fetch { depth } else { depth.min(crossed / entering) };
        Wavefront { phase, heading, power: (entering / leaving).min(MAX_FOCUS), shallowest, fetch }
    }
}

//! Fast marching: a swell's phase solves `|∇S| = k(h)`, node by node in the order in which it arrives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::chart::Chart;

/// Where rays cross, the power in a crest grows by no more.
const MAX_FOCUS: f64 = 3.0;

/// The swell as it passes a node.
#[derive(Clone, Copy)]
pub struct Front {
    pub phase: f64,
    pub heading: DVec2,
    /// The power in a metre of its crest, over that in deep water.
    pub power: f64,
    pub shallowest: f64,
    /// How far it has come from an upwind shore.
    pub fetch: f64,
}

pub struct March<'a> {
    pub chart: &'a Chart,
    pub vector: DVec2,
    pub wavenumbers: &'a [f64],
    /// The fetch at which a wave has its full height.
    pub built_up: f64,
}

impl March<'_> {
    /// Counted from the corner that the swell reaches first, so it is never negative.
    pub fn deep_phase(&self, node: usize) -> f64 {
        let corners = [0, self.chart.depths.len() - 1].map(|corner| self.chart.place(corner) * self.vector);
        (self.chart.place(node) * self.vector - corners[0].min(corners[1])).element_sum()
    }

    /// The front at each node that the swell reaches from its `sources`.
    pub fn run(&self, mut sources: Vec<Option<Front>>) -> Vec<Option<Front>> {
        let mut fronts: Vec<Option<Front>> = vec![None; sources.len()];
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
            fronts[node] = sources[node].take().or_else(|| Some(self.arrival(node, &fronts)));
            for (next, _) in [0, 1].into_iter().flat_map(|axis| self.chart.beside(node, axis)).flatten() {
                if fronts[next].is_none() && sources[next].is_none() && self.chart.is_wet(next) {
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

    /// On each axis, the neighbour that the swell has passed first, and the signed gap from it.
    fn upwind<'a>(&self, node: usize, fronts: &'a [Option<Front>]) -> [Option<(usize, &'a Front, f64)>; 2] {
        [0, 1].map(|axis| {
            let passed = |(next, sign): (Option<(usize, f64)>, f64)| {
                next.and_then(|(next, gap)| Some((next, fronts[next].as_ref()?, sign * gap)))
            };
            let both = self.chart.beside(node, axis).into_iter().zip([1.0, -1.0]);
            both.filter_map(passed).min_by(|a, b| a.1.phase.total_cmp(&b.1.phase))
        })
    }

    fn phase_from(&self, node: usize, upwind: &[Option<(usize, &Front, f64)>; 2]) -> f64 {
        // The wavenumber halfway from a neighbour makes the step accurate to second order.
        let halfway = |from: usize| self.wavenumbers[node].midpoint(self.wavenumbers[from]);
        let along_one = upwind.iter().flatten().map(|(from, front, gap)| front.phase + halfway(*from) * gap.abs());
        let along_one = along_one.fold(f64::MAX, f64::min);
        let [Some((from_a, a, gap_a)), Some((from_b, b, gap_b))] = *upwind else { return along_one };
        let (weight_a, weight_b, lead) = (gap_a.powi(-2), gap_b.powi(-2), b.phase - a.phase);
        let share = a.heading.x.midpoint(b.heading.x).powi(2);
        let wavenumber = halfway(from_a) * share + halfway(from_b) * (1.0 - share);
        let room = (weight_a + weight_b) * wavenumber * wavenumber - weight_a * weight_b * lead * lead;
        let phase = a.phase + (weight_b * lead + room.sqrt()) / (weight_a + weight_b);
        if phase >= a.phase.max(b.phase) { phase } else { along_one }
    }

    fn arrival(&self, node: usize, fronts: &[Option<Front>]) -> Front {
        let upwind = self.upwind(node, fronts);
        let phase = self.phase_from(node, &upwind);
        let slopes = upwind.map(|from| from.map_or(0.0, |(_, front, gap)| (phase - front.phase).max(0.0) / gap));
        let heading = DVec2::from(slopes).normalize_or(self.vector.normalize());
        let (mut leaving, mut entering, mut crossed, mut fetch) = (1e-30, 1e-30, 0.0, 0.0);
        for (axis, from) in upwind.into_iter().enumerate() {
            let Some((_, front, gap)) = from else { continue };
            let (outflow, inflow) = ((heading[axis] / gap).abs(), front.power * (front.heading[axis] / gap).max(0.0));
            // With no power coming, the history is still that of where the front came from.
            let weight = inflow + 1e-9 * outflow;
            (leaving, entering) = (leaving + outflow, entering + weight);
            (crossed, fetch) = (crossed + weight * front.shallowest, fetch + outflow * front.fetch);
        }
        let (fetch, depth) = ((fetch + 1.0) / leaving, f64::from(self.chart.depths[node]));
        let shallowest = if fetch < self.built_up { depth } else { depth.min(crossed / entering) };
        Front { phase, heading, power: (entering / leaving).min(MAX_FOCUS), shallowest, fetch }
    }
}

//! One swell's way across a chart: how it slows, turns, grows and is sheltered.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::chart::{Chart, DEEP};
use super::march::{Front, March};
use super::sources::sources;
use crate::geometry::smoothstep;

/// Shallower water counts as this deep, so that a wave has some height left to run up the beach with.
pub const SWASH_DEPTH: f64 = 0.3;
/// No wave grows by more, where rays cross or the water is very shallow.
pub const MAX_GAIN: f64 = 3.0;
/// Off a lake's upwind shore, waves build up over this many of their lengths.
const BUILDING_UP: f64 = 2.0;
/// Height spreads into a lee over about this many radians of the wave, which stands in for diffraction.
const SPREADING: f64 = 1.3;

#[derive(Clone, Copy)]
pub struct Node {
    /// The wave vector along X and Z, the lag in radians behind the wave in deep water, and the factor on its height.
    pub wave: [f32; 4],
    /// The least depth that it has crossed, which is where it broke if it did.
    pub shallowest: f32,
}

/// The wavenumber in water of `depth`, and the group velocity there over that in deep water.
fn dispersion(deep_wavenumber: f64, depth: f64) -> (f64, f64) {
    let deep = deep_wavenumber * depth.max(SWASH_DEPTH);
    if deep > 10.0 || depth >= DEEP {
        return (deep_wavenumber, 1.0);
    }
    // Newton's method on `kh tanh kh = k₀h`, from Eckart's estimate.
    let mut relative = deep / libm::tanh(deep).sqrt();
    for _ in 0..2 {
        let tanh = libm::tanh(relative);
        relative -= (relative * tanh - deep) / (tanh + relative * (1.0 - tanh * tanh));
    }
    let tanh = deep / relative;
    (deep_wavenumber / tanh, tanh + relative * (1.0 - tanh * tanh))
}

/// `vector` is its wave vector in deep water.
pub fn refract(chart: &Chart, vector: DVec2) -> Vec<Node> {
    let (wavenumbers, group_speeds): (Vec<f64>, Vec<f64>) =
        chart.depths.iter().map(|depth| dispersion(vector.length(), f64::from(*depth))).unzip();
    let march = March { chart, vector, wavenumbers: &wavenumbers, built_up: BUILDING_UP * TAU / vector.length() };
    let fronts = march.run(sources(&march));
    let mut heights: Vec<f64> = fronts.iter().map(|front| front.map_or(0.0, |front| front.power.sqrt())).collect();
    spread(chart, &wavenumbers, &mut heights);

    let node = |(node, front): (usize, &Option<Front>)| match front {
        Some(front) => {
            let gain = heights[node] / group_speeds[node].sqrt() * smoothstep(front.fetch / march.built_up);
            let wave = (front.heading * wavenumbers[node]).extend(front.phase - march.deep_phase(node));
            Node { wave: wave.extend(gain.min(MAX_GAIN)).as_vec4().into(), shallowest: front.shallowest as f32 }
        }
        None => Node { wave: [vector.x as f32, vector.y as f32, 0.0, 0.0], shallowest: 0.0 },
    };
    let mut nodes: Vec<Node> = fronts.iter().enumerate().map(node).collect();
    run_up_the_land(chart, &mut nodes);
    nodes
}

/// Blurs `heights` along each axis, over the water only. The two ways are averaged, so neither shifts it.
fn spread(chart: &Chart, wavenumbers: &[f64], heights: &mut [f64]) {
    for axis in 0..2 {
        let [forward, back] = [0, 1].map(|side| {
            let mut blurred = heights.to_vec();
            for step in 0..blurred.len() {
                let node = if side == 0 { step } else { blurred.len() - 1 - step };
                if let Some((from, gap)) = chart.beside(node, axis)[side].filter(|(from, _)| chart.is_wet(*from)) {
                    blurred[node] += (blurred[from] - blurred[node]) / (1.0 + gap * wavenumbers[node] / SPREADING);
                }
            }
            blurred
        });
        heights.iter_mut().enumerate().for_each(|(node, height)| *height = forward[node].midpoint(back[node]));
    }
}

/// Gives the land the waves of the water beside it, for the swash and for a tide.
fn run_up_the_land(chart: &Chart, nodes: &mut [Node]) {
    for node in chart.land.iter().map(|node| *node as usize) {
        let (mut sum, mut shallowest, mut count, mut lags) = (Vec4::ZERO, 0.0, 0.0, (f32::MAX, f32::MIN));
        for from in chart.around(node).filter(|from| chart.inland[*from] < chart.inland[node]) {
            let wave = Vec4::from(nodes[from].wave);
            (sum, shallowest, count) = (sum + wave, shallowest + nodes[from].shallowest, count + 1.0);
            lags = (lags.0.min(wave.z), lags.1.max(wave.z));
        }
        // The two sides of a thin wall are out of step, and the sea's waves must not leak into the lee.
        let agreement = 1.0 - smoothstep(f64::from(lags.1 - lags.0) / 2.0 - 1.0) as f32;
        let wave = sum / count;
        nodes[node] = Node { wave: wave.with_w(wave.w * agreement).into(), shallowest: shallowest / count };
    }
}

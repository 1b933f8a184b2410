//! Bakes how one ocean wave (a swell) crosses a grid of water depths: at each node, how it has slowed, turned, grown,
//! or been sheltered by land.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::depth_map::{DEEP, DepthMap};
use super::march::{FastMarch, Wavefront};
use super::sources::sources;
use crate::geometry::smoothstep;

/// Shallower water counts as this deep, so that a wave has some height left to run up the beach with.
pub const SWASH_DEPTH: f64 = 0.3;
/// No wave grows by more than this factor, even where rays cross or the water is very shallow.
pub const MAX_GAIN: f64 = 3.0;
/// Off a lake's upwind shore, waves build up over this many of their lengths.
const FULL_FETCH_IN_WAVELENGTHS: f64 = 2.0;
/// Height spreads into a lee over about this many radians of the wave, which stands in for diffraction.
const SPREADING: f64 = 1.3;

/// The swell at one node of the grid.
#[derive(Clone, Copy)]
pub struct Node {
    /// The wave vector along X and Z, the lag in radians behind the wave in deep water, and the factor on its height.
    pub wave: [f32; 4],
    /// The least depth that the wave has crossed, which is where it broke if it did.
    pub shallowest: f32,
}

/// The wavenumber in water of `depth`, and the group velocity there relative to that in deep water.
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

/// The swell at each node. `vector` is its wave vector in deep water.
pub fn refract(depth_map: &DepthMap, vector: DVec2) -> Vec<Node> {
    let (wavenumbers, group_speeds): (Vec<f64>, Vec<f64>) =
        depth_map.depths.iter().map(|depth| dispersion(vector.length(), f64::from(*depth))).unzip();
    let march = FastMarch {
        depth_map,
        deep_wave_vector: vector,
        wavenumbers: &wavenumbers,
        full_fetch: FULL_FETCH_IN_WAVELENGTHS * TAU / vector.length(),
    };
    let fronts = march.run(sources(&march));
    let mut heights: Vec<f64> = fronts.iter().map(|front| front.map_or(0.0, |front| front.power.sqrt())).collect();
    blur_heights(depth_map, &wavenumbers, &mut heights);

    let node = |(node, front): (usize, &Option<Wavefront>)| match front {
        Some(front) => {
            let gain = heights[node] / group_speeds[node].sqrt() * smoothstep(front.fetch / march.full_fetch);
            let wave = (front.heading * wavenumbers[node]).extend(front.phase - march.deep_phase(node));
            Node { wave: wave.extend(gain.min(MAX_GAIN)).as_vec4().into(), shallowest: front.shallowest as f32 }
        }
        None => Node { wave: [vector.x as f32, vector.y as f32, 0.0, 0.0], shallowest: 0.0 },
    };
    let mut nodes: Vec<Node> = fronts.iter().enumerate().map(node).collect();
    extend_waves_onto_land(depth_map, &mut nodes);
    nodes
}

/// Blurs `heights` along each axis, over the water only. The two directions are averaged, so the blur shifts nothing.
fn blur_heights(depth_map: &DepthMap, wavenumbers: &[f64], heights: &mut [f64]) {
    for axis in 0..2 {
        let [forward, back] = [0, 1].map(|side| {
            let mut blurred = heights.to_vec();
            for step in 0..blurred.len() {
                let node = if side == 0 { step } else { blurred.len() - 1 - step };
                if let Some((from, gap)) =
                    depth_map.neighbours_along(node, axis)[side].filter(|(from, _)| depth_map.is_wet(*from))
                {
                    blurred[node] += (blurred[from] - blurred[node]) / (1.0 + gap * wavenumbers[node] / SPREADING);
                }
            }
            blurred
        });
        for (node, height) in heights.iter_mut().enumerate() {
            *height = forward[node].midpoint(back[node]);
        }
    }
}

/// Gives the land the waves of the water beside it, for the swash and for a tide.
fn extend_waves_onto_land(depth_map: &DepthMap, nodes: &mut [Node]) {
    for node in depth_map.land.iter().map(|node| *node as usize) {
        let mut sum = Vec4::ZERO;
        let mut shallowest = 0.0;
        let mut count = 0.0;
        let mut min_lag = f32::MAX;
        let mut max_lag = f32::MIN;
        for from in depth_map.neighbourhood(node).filter(|from| depth_map.inland[*from] < depth_map.inland[node]) {
            let wave = Vec4::from(nodes[from].wave);
            sum += wave;
            shallowest += nodes[from].shallowest;
            count += 1.0;
            min_lag = min_lag.min(wave.z);
            max_lag = max_lag.max(wave.z);
        }
        // The two sides of a thin wall are out of step, and the sea's waves must not leak into the lee.
        let agreement = 1.0 - smoothstep(f64::from(max_lag - min_lag) / 2.0 - 1.0) as f32;
        let wave = sum / count;
        nodes[node] = Node { wave: wave.with_w(wave.w * agreement).into(), shallowest: shallowest / count };
    }
}

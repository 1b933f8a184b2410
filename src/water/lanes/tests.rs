//! The lanes against the plain scalar query.

use glam::{DVec2, Vec2};

use super::{Felt, LANES, Probe, Ripples, feel, feel_anywhere};
use crate::water::waves::{orbital_velocity, swell_at};
use crate::water::{Wave, WaveSettings};

const TIME: f64 = 1234.5;

fn sea(count: i32, total_steepness: f64) -> Vec<Wave> {
    let wave = |index: i32| {
        let wavelength = 60.0 * (2.0f64 / 60.0).powf(f64::from(index) / f64::from(count));
        let amplitude = total_steepness / f64::from(count) * wavelength / std::f64::consts::TAU;
        let (direction, phase) = (f64::from(index) * 74.0 % 120.0, f64::from(index) * 137.5);
        Wave::new(&WaveSettings { wavelength, amplitude, direction, phase, steepness: 1.0 }, 9.81)
    };
    (0..count).map(wave).collect()
}

fn probes(near: f64, half: Vec2, depth: f32) -> Vec<Probe> {
    let probe = |index: usize| Probe {
        place: DVec2::new(1.9, -1.3) * index as f64 + near,
        half_axes: [Vec2::X * half.x, Vec2::ZERO, Vec2::Y * half.y],
        depths: Vec2::splat(depth),
        scale: 1.0,
    };
    (0..LANES).map(probe).collect()
}

fn felt(waves: &[Wave], probes: &[Probe]) -> [Felt; LANES] {
    let ripples = Ripples::new(waves, TIME, true);
    let (mut widest, mut baseline) = ([Felt::default(); LANES], [Felt::default(); LANES]);
    feel(&ripples, probes, &mut Vec::new(), &mut widest);
    feel_anywhere(&ripples, probes, &mut Vec::new(), &mut baseline);
    assert_eq!(widest, baseline, "the instruction set changed the bits");
    widest
}

#[test]
fn a_point_feels_the_queried_surface_near_and_far() {
    for (count, steepness) in [(1, 0.8), (3, 0.8), (32, 0.5), (64, 0.8)] {
        for (near, depth) in [(0.0, 0.0), (-100_000.0, 3.0)] {
            let (waves, probes) = (sea(count, steepness), probes(near, Vec2::splat(1e-3), depth));
            for (probe, felt) in probes.iter().zip(felt(&waves, &probes)) {
                let swell = swell_at(&waves, probe.place, TIME);
                let under = (f64::from(depth) + swell.height).max(0.0);
                let velocity = |time: f64| orbital_velocity(&waves, swell.rest, under, time);
                let within = 0.01 * waves.iter().map(|wave| wave.amplitude * wave.frequency).sum::<f64>();
                assert!((felt.height - swell.height).abs() < 1e-3, "{felt:?} against {swell:?}");
                assert!(felt.slope.distance(swell.slope) < 0.02, "{felt:?} against {swell:?}");
                assert!(felt.motion.velocity.distance(velocity(TIME)) < within);
                assert!(felt.motion.acceleration.distance((velocity(TIME + 1e-4) - velocity(TIME)) / 1e-4) < within);
            }
        }
    }
}

#[test]
fn a_footprint_feels_the_plane_that_fits_the_surface_best() {
    const SIDE: i32 = 40;
    let waves = sea(6, 0.05);
    for half in [Vec2::new(0.5, 0.5), Vec2::new(1.0, 6.0)] {
        let probes = probes(0.0, half, 0.0);
        for (probe, felt) in probes.iter().zip(felt(&waves, &probes)).take(6) {
            let (mut height, mut moment, half) = (0.0, DVec2::ZERO, half.as_dvec2());
            for index in 0..SIDE * SIDE {
                let cell = DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5;
                let offset = (cell * 2.0 / f64::from(SIDE) - 1.0) * half;
                let share = swell_at(&waves, probe.place + offset, TIME).height / f64::from(SIDE * SIDE);
                (height, moment) = (height + share, moment + offset * share);
            }
            assert!((felt.height - height).abs() < 2e-3, "{felt:?} against {height}");
            assert!(felt.slope.distance(3.0 * moment / (half * half)) < 1e-3, "{felt:?} against {moment}");
        }
    }
}

#[test]
fn a_sea_at_the_point_of_folding_stays_near_the_queried_surface() {
    for count in [1, 2, 5] {
        let (waves, probes) = (sea(count, 1.0), probes(0.0, Vec2::splat(1e-3), 0.0));
        for (probe, felt) in probes.iter().zip(felt(&waves, &probes)) {
            assert!((felt.height - swell_at(&waves, probe.place, TIME).height).abs() < 0.01);
        }
    }
}

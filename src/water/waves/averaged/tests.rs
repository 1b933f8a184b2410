//! Tests that compare the averaged SIMD waves with the plain scalar query.

use glam::{DVec2, Vec2};

use super::{FrozenWaves, LANES, MeanWave, MeanWaveLanes, Probe, ProbeLanes, average, average_portable};
use crate::kernel::waves::swell::swell_at;
use crate::kernel::waves::wave::orbital_velocity;
use crate::water::{Wave, WaveSettings};

const TIME: f64 = 1234.5;

fn sea(count: i32, total_steepness: f64) -> Vec<Wave> {
    let wave = |index: i32| {
        let wavelength = 60.0 * (2.0f64 / 60.0).powf(f64::from(index) / f64::from(count));
        let amplitude = total_steepness / f64::from(count) * wavelength / std::f64::consts::TAU;
        let direction = f64::from(index) * 74.0 % 120.0;
        let phase = f64::from(index) * 137.5;
        Wave::new(&WaveSettings { wavelength, amplitude, direction, phase, steepness: 1.0 }, 9.81)
    };
    (0..count).map(wave).collect()
}

/// What rectangles of this `half` size feel at a row of places, each starting from a first answer, as in a run.
fn mean(waves: &[Wave], near: f64, half: Vec2, depth: f32) -> Vec<(DVec2, MeanWave)> {
    let frozen = FrozenWaves::new(waves, TIME, true);
    let place = |lane: usize| DVec2::new(1.9, -1.3) * lane as f64 + near;
    let mut probes = ProbeLanes::default();
    let mut widest = MeanWaveLanes::default();
    let mut baseline = MeanWaveLanes::default();
    for _ in 0..2 {
        for lane in 0..LANES {
            let half_axes = [Vec2::X * half.x, Vec2::ZERO, Vec2::Y * half.y];
            let guess = widest.get(lane).guess;
            probes.set(
                lane,
                Probe { place: place(lane).into(), half_axes, depths: Vec2::splat(depth), scale: 1.0, guess },
            );
        }
        average(&frozen, &probes, LANES, &mut widest);
        average_portable(&frozen, &probes, LANES, &mut baseline);
        assert!((0..LANES).all(|lane| widest.get(lane) == baseline.get(lane)), "the instruction set changed the bits");
    }
    (0..LANES).map(|lane| (place(lane), widest.get(lane))).collect()
}

#[test]
fn a_point_feels_the_queried_surface_near_and_far() {
    for (count, steepness) in [(1, 0.8), (3, 0.8), (32, 0.5), (64, 0.8)] {
        let waves = sea(count, steepness);
        let within = 0.01 * waves.iter().map(|wave| wave.amplitude * wave.frequency).sum::<f64>();
        for (near, depth) in [(0.0, 0.0), (-100_000.0, 3.0)] {
            for (place, mean) in mean(&waves, near, Vec2::splat(1e-3), depth) {
                let swell = swell_at(&waves, place, TIME);
                let under = (f64::from(depth) + swell.height).max(0.0);
                let velocity = |time: f64| orbital_velocity(&waves, swell.rest, under, time);
                assert!((f64::from(mean.height) - swell.height).abs() < 1e-3, "{mean:?} against {swell:?}");
                assert!(mean.slope.as_dvec2().distance(swell.slope) < 0.02, "{mean:?} against {swell:?}");
                assert!(mean.velocity.as_dvec3().distance(velocity(TIME)) < within);
                let error = mean.acceleration.as_dvec3() - (velocity(TIME + 1e-4) - velocity(TIME)) / 1e-4;
                // Below the surface, the upward part leaves out a steady bias.
                assert!(if under > 0.0 { error.with_y(0.0) } else { error }.length() < within);
            }
        }
    }
}

#[test]
fn a_footprint_feels_the_plane_that_fits_the_surface_best() {
    const SIDE: i32 = 40;
    let waves = sea(6, 0.05);
    for half in [DVec2::new(0.5, 0.5), DVec2::new(1.0, 6.0)] {
        for (place, mean) in &mean(&waves, 0.0, half.as_vec2(), 0.0)[..6] {
            let mut height = 0.0;
            let mut moment = DVec2::ZERO;
            for index in 0..SIDE * SIDE {
                let cell = DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5;
                let offset = (cell * 2.0 / f64::from(SIDE) - 1.0) * half;
                let share = swell_at(&waves, place + offset, TIME).height / f64::from(SIDE * SIDE);
                (height, moment) = (height + share, moment + offset * share);
            }
            assert!((f64::from(mean.height) - height).abs() < 2e-3, "{mean:?} against {height}");
            assert!(mean.slope.as_dvec2().distance(3.0 * moment / (half * half)) < 1e-3, "{mean:?} against {moment}");
        }
    }
}

#[test]
fn a_sea_at_the_point_of_folding_stays_near_the_queried_surface() {
    for count in [1, 2, 5] {
        let waves = sea(count, 1.0);
        for (place, mean) in mean(&waves, 0.0, Vec2::splat(1e-3), 0.0) {
            assert!((f64::from(mean.height) - swell_at(&waves, place, TIME).height).abs() < 0.01);
        }
    }
}

//! Generates ocean waves from a wind speed, by the JONSWAP spectrum. The large waves (the swell) become Gerstner waves
//! for the simulation, and the finer detail is only drawn.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::Wave;
use super::limit_steepness;
use crate::geometry::heading_vector;
use crate::water::{SpectrumSettings, WaveSettings};

/// The share of the sea's variance that queries see. The rest is only drawn, and its root mean
/// square is then `sqrt(0.1) / 4`, or 7.9%, of the significant height.
const SWELL_SHARE: f64 = 0.9;
/// The spectrum is integrated over this range of frequency, as a multiple of the peak's.
const LOWEST: f64 = 0.5;
const HIGHEST: f64 = 8.0;
const STEPS: usize = 1500;
const STEP: f64 = (HIGHEST - LOWEST) / STEPS as f64;

#[derive(Clone, Debug)]
pub struct Spectrum {
    settings: SpectrumSettings,
    gravity: f64,
    pub significant_height: f64,
    peak_frequency: f64,
    /// The running integral of [`jonswap`], at the end of each step.
    cumulative: Vec<f64>,
}

/// The JONSWAP spectrum up to a constant factor. `x` is the frequency as a multiple of the peak's.
fn jonswap(x: f64) -> f64 {
    let width: f64 = if x <= 1.0 { 0.07 } else { 0.09 };
    let peak = libm::pow(3.3, libm::exp(-(x - 1.0).powi(2) / (2.0 * width * width)));
    x.powi(-5) * libm::exp(-1.25 * x.powi(-4)) * peak
}

impl Spectrum {
    /// Returns `None` if there is too little wind or gravity to raise a sea.
    pub fn new(settings: &SpectrumSettings, gravity: f64) -> Option<Self> {
        let wind = settings.wind_speed;
        let fetch = settings.fetch * 1000.0;
        if wind < 0.01 || gravity < 0.01 {
            return None;
        }
        let peak_period = (0.286 * libm::cbrt(gravity * fetch / (wind * wind))).min(8.13) * wind / gravity;
        let running_total = |total: &mut f64, step: usize| {
            *total += jonswap(LOWEST + (step as f64 + 0.5) * STEP) * STEP;
            Some(*total)
        };
        Some(Self {
            settings: settings.clone(),
            gravity,
            significant_height: (0.0016 * wind * (fetch / gravity).sqrt()).min(0.243 * wind * wind / gravity),
            peak_frequency: TAU / peak_period,
            cumulative: (0..STEPS).scan(0.0, running_total).collect(),
        })
    }

    fn variance(&self) -> f64 {
        (self.significant_height / 4.0).powi(2)
    }

    /// The wavenumber below which `share` of the variance lies.
    fn wavenumber_at(&self, share: f64) -> f64 {
        let wanted = share * self.cumulative[STEPS - 1];
        let step = self.cumulative.partition_point(|total| *total < wanted);
        (self.peak_frequency * (LOWEST + (step as f64 + 0.5) * STEP)).powi(2) / self.gravity
    }

    /// The scale, in radians, of the logistic (sech²) distribution of headings.
    fn heading_scale(&self) -> f64 {
        self.settings.spread.to_radians() * 3.0_f64.sqrt() / PI
    }

    /// Waves of equal energy, one from each band of frequency and each band of heading.
    pub fn swell(&self) -> Vec<Wave> {
        let count = self.settings.components as usize;
        let mut random = fastrand::Rng::with_seed(self.settings.seed as u64);
        let mut heading_bands: Vec<usize> = (0..count).collect();
        random.shuffle(&mut heading_bands);
        let amplitude = (2.0 * SWELL_SHARE * self.variance() / count as f64).sqrt();
        let wave = |(band, heading_band): (usize, usize)| {
            let share = SWELL_SHARE * (band as f64 + 0.2 + 0.6 * random.f64()) / count as f64;
            let quantile = (heading_band as f64 + 0.5) / count as f64;
            let off_wind = self.heading_scale() * libm::log(quantile / (1.0 - quantile));
            let settings = WaveSettings {
                wavelength: TAU / self.wavenumber_at(share),
                amplitude,
                direction: self.settings.direction + off_wind.to_degrees(),
                steepness: 1.0,
                phase: 360.0 * random.f64(),
            };
            Wave::new(&settings, self.gravity)
        };
        let mut waves: Vec<Wave> = heading_bands.into_iter().enumerate().map(wave).collect();
        limit_steepness(&mut waves, 0.8);
        waves
    }

    /// The wavenumber at which the swell ends and the detail begins.
    pub fn detail_wavenumber(&self) -> f64 {
        self.wavenumber_at(SWELL_SHARE)
    }

    /// The height variance that the swell leaves out, for a unit area of wave vector `(x, z)`.
    pub fn detail_density(&self, wave_vector: DVec2) -> f64 {
        let wavenumber = wave_vector.length();
        if wavenumber < self.detail_wavenumber() {
            return 0.0;
        }
        let x = (self.gravity * wavenumber).sqrt() / self.peak_frequency;
        let by_wavenumber = self.variance() * jonswap(x) / self.cumulative[STEPS - 1] * x / (2.0 * wavenumber);
        // Short waves spread wider than the swell, however narrow that is.
        let scale = self.heading_scale().max(0.35);
        let off_wind = heading_vector(self.settings.direction).angle_to(wave_vector);
        let by_heading = libm::cosh(off_wind / (2.0 * scale)).powi(-2) / (4.0 * scale * libm::tanh(PI / (2.0 * scale)));
        by_wavenumber * by_heading / wavenumber
    }
}

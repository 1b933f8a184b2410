//! `Sea`: the waves of one body over time. A live edit cross-fades from the waves that were there.

use std::borrow::Cow;
use std::sync::Arc;

use super::limit_steepness;
use super::{Spectrum, Wave};
use crate::geometry::smoothstep;
use crate::water::{BodySettings, FadingWaves};

const FADE_SECONDS: f64 = 0.9;
/// Edits start to fade in no closer together than this. That bounds the work at four sets of
/// waves however fast a slider is dragged.
const FADE_SPACING: f64 = 0.3;

#[derive(Clone, Debug)]
struct WaveSet {
    /// When the layer starts to fade in, in seconds since the run began.
    starts: f64,
    waves: Arc<[Wave]>,
}

impl WaveSet {
    fn new(starts: f64, mut waves: Vec<Wave>) -> Self {
        limit_steepness(&mut waves, 1.0);
        Self { starts, waves: waves.into() }
    }

    fn weight(&self, elapsed: f64) -> f64 {
        smoothstep((elapsed - self.starts) / FADE_SECONDS)
    }
}

fn own_waves(settings: &BodySettings, gravity: f64) -> Vec<Wave> {
    let spectrum = settings.wind_sea().and_then(|spectrum| Spectrum::new(spectrum, gravity));
    settings
        .waves
        .iter()
        .map(|wave| Wave::new(wave, gravity))
        .chain(spectrum.iter().flat_map(Spectrum::swell))
        .collect()
}

/// Edits fade amplitudes rather than slide wavelengths, which would make the surface race far from the origin.
#[derive(Clone, Debug)]
pub struct Sea {
    /// The sets of waves, oldest first. The first has fully faded in.
    layers: Vec<WaveSet>,
}

impl Sea {
    /// The sea of `settings` as it starts, `elapsed` seconds into the run.
    pub fn new(settings: &BodySettings, gravity: f64, elapsed: f64) -> Self {
        let earlier = |fading: &FadingWaves| fading.waves.iter().map(|wave| Wave::new(wave, gravity)).collect();
        let waves = settings.fading.iter().map(earlier).chain([own_waves(settings, gravity)]);
        let starts = [f64::NEG_INFINITY].into_iter().chain(settings.fading.iter().map(|old| elapsed + old.replaced_at));
        Self { layers: starts.zip(waves).map(|(starts, waves)| WaveSet::new(starts, waves)).collect() }
    }

    /// The sea of `settings`, fading in over this one from `elapsed` seconds into the run.
    pub fn changed_to(&self, settings: &BodySettings, gravity: f64, elapsed: f64) -> Self {
        let mut next = WaveSet::new(elapsed, own_waves(settings, gravity));
        if self.latest().waves == next.waves {
            return self.clone();
        }
        let mut layers: Vec<WaveSet> =
            self.visible(elapsed).iter().filter(|layer| layer.starts < elapsed).cloned().collect();
        next.starts = layers.last().map_or(elapsed, |layer| elapsed.max(layer.starts + FADE_SPACING));
        layers.push(next);
        Self { layers }
    }

    /// What is still fading out, for a run that is to start from `elapsed` seconds into this one.
    pub fn fading(&self, elapsed: f64) -> Vec<FadingWaves> {
        let fading = |pair: &[WaveSet]| FadingWaves {
            replaced_at: pair[1].starts - elapsed,
            waves: pair[0].waves.iter().map(Wave::settings).collect(),
        };
        self.visible(elapsed).windows(2).map(fading).collect()
    }

    /// The current waves, and then those from before each edit, which may still be fading out.
    pub fn newest_first(&self) -> impl Iterator<Item = &[Wave]> {
        self.layers.iter().rev().map(|layer| &*layer.waves)
    }

    fn latest(&self) -> &WaveSet {
        self.layers.last().expect("a sea has a layer")
    }

    /// The layers that a later one has not yet covered.
    fn visible(&self, elapsed: f64) -> &[WaveSet] {
        let base = self.layers.iter().rposition(|layer| layer.weight(elapsed) >= 1.0);
        &self.layers[base.unwrap_or(0)..]
    }

    pub fn waves(&self, elapsed: f64) -> Cow<'_, [Wave]> {
        let (base, fading) = self.visible(elapsed).split_first().expect("a sea has a layer");
        let mut blend = Cow::Borrowed(&*base.waves);
        for layer in fading.iter().filter(|layer| layer.starts < elapsed) {
            let weight = layer.weight(elapsed);
            let waves = blend.to_mut();
            for wave in waves.iter_mut() {
                *wave = wave.scaled(1.0 - weight);
            }
            for (index, new) in layer.waves.iter().map(|wave| wave.scaled(weight)).enumerate() {
                match waves.get_mut(index).filter(|old| old.scaled(0.0) == new.scaled(0.0)) {
                    Some(old) => {
                        old.amplitude += new.amplitude;
                        old.sideways += new.sideways;
                    }
                    None => waves.push(new),
                }
            }
        }
        blend
    }
}

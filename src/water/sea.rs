//! The waves of one body over time: a live edit fades in over what was there.

use std::borrow::Cow;
use std::sync::Arc;

use super::waves::limit_steepness;
use super::{BodySettings, Spectrum, Wave};
use crate::geometry::smoothstep;

const FADE_SECONDS: f64 = 0.9;
/// Edits start to fade in no closer together than this. That bounds the work at four sets of
/// waves however fast a slider is dragged.
const FADE_SPACING: f64 = 0.3;

#[derive(Clone, Debug)]
struct Layer {
    /// Seconds into the run.
    starts: f64,
    waves: Arc<[Wave]>,
}

impl Layer {
    fn weight(&self, elapsed: f64) -> f64 {
        smoothstep((elapsed - self.starts) / FADE_SECONDS)
    }
}

/// Fading amplitudes, rather than sliding wavelengths, is what keeps the surface from racing far
/// from the origin.
#[derive(Clone, Debug)]
pub struct Sea {
    /// Oldest first. The first has fully faded in.
    layers: Vec<Layer>,
}

impl Sea {
    /// The sea of `settings`, fading in over `previous` from `elapsed` seconds into the run.
    pub fn new(settings: &BodySettings, gravity: f64, previous: Option<&Self>, elapsed: f64) -> Self {
        let mut waves: Vec<Wave> = settings.waves.iter().map(|wave| Wave::new(wave, gravity)).collect();
        let spectrum = settings.wind_sea().and_then(|spectrum| Spectrum::new(spectrum, gravity));
        waves.extend(spectrum.iter().flat_map(Spectrum::swell));
        limit_steepness(&mut waves, 1.0);

        let Some(previous) = previous else {
            return Self { layers: vec![Layer { starts: f64::NEG_INFINITY, waves: waves.into() }] };
        };
        if *previous.latest().waves == *waves {
            return previous.clone();
        }
        let mut layers: Vec<Layer> =
            previous.visible(elapsed).iter().filter(|layer| layer.starts < elapsed).cloned().collect();
        let earliest = layers.last().map_or(elapsed, |layer| layer.starts + FADE_SPACING);
        layers.push(Layer { starts: earliest.max(elapsed), waves: waves.into() });
        Self { layers }
    }

    fn latest(&self) -> &Layer {
        self.layers.last().expect("a sea has a layer")
    }

    /// The layers that a later one has not yet covered.
    fn visible(&self, elapsed: f64) -> &[Layer] {
        let base = self.layers.iter().rposition(|layer| layer.weight(elapsed) >= 1.0);
        &self.layers[base.unwrap_or(0)..]
    }

    pub fn waves(&self, elapsed: f64) -> Cow<'_, [Wave]> {
        let (base, fading) = self.visible(elapsed).split_first().expect("a sea has a layer");
        let mut blend = Cow::Borrowed(&*base.waves);
        for layer in fading.iter().filter(|layer| layer.starts < elapsed) {
            let weight = layer.weight(elapsed);
            let waves = blend.to_mut();
            waves.iter_mut().for_each(|wave| *wave = wave.scaled(1.0 - weight));
            for (index, new) in layer.waves.iter().map(|wave| wave.scaled(weight)).enumerate() {
                match waves.get_mut(index).filter(|old| old.scaled(0.0) == new.scaled(0.0)) {
                    Some(old) => {
                        (old.amplitude, old.sideways) = (old.amplitude + new.amplitude, old.sideways + new.sideways)
                    }
                    None => waves.push(new),
                }
            }
        }
        blend
    }
}

//! `Sea`: the set of Gerstner waves on one body of water. When the waves are edited during a run, it cross-fades from
//! the old set to the new one.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Spectrum, Wave, WavePack, limit_steepness, pack};
use crate::geometry::smoothstep;
use crate::water::{BodySettings, FadingWaves};

const FADE_SECONDS: f64 = 0.9;
/// Edits start to fade in no closer together than this. That bounds the work at four sets of
/// waves however fast a slider is dragged.
const FADE_SPACING: f64 = 0.3;

#[derive(Clone, Debug)]
struct WaveSet {
    /// When the set starts to fade in, in seconds since the run began.
    fade_start: f64,
    waves: Arc<[Wave]>,
    packs: Arc<[WavePack]>,
}

impl WaveSet {
    fn new(fade_start: f64, mut waves: Vec<Wave>) -> Self {
        limit_steepness(&mut waves, 1.0);
        Self { fade_start, packs: pack(&waves).into(), waves: waves.into() }
    }

    fn weight(&self, elapsed: f64) -> f64 {
        smoothstep((elapsed - self.fade_start) / FADE_SECONDS)
    }
}

fn waves_from_settings(settings: &BodySettings, gravity: f64) -> Vec<Wave> {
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
    sets: Vec<WaveSet>,
}

impl Sea {
    /// The sea of `settings` as it starts, `elapsed` seconds into the run.
    pub fn new(settings: &BodySettings, gravity: f64, elapsed: f64) -> Self {
        let earlier = |fading: &FadingWaves| fading.waves.iter().map(|wave| Wave::new(wave, gravity)).collect();
        let waves = settings.fading.iter().map(earlier).chain([waves_from_settings(settings, gravity)]);
        let fade_starts =
            [f64::NEG_INFINITY].into_iter().chain(settings.fading.iter().map(|old| elapsed + old.replaced_at));
        Self { sets: fade_starts.zip(waves).map(|(fade_start, waves)| WaveSet::new(fade_start, waves)).collect() }
    }

    /// The sea of `settings`, fading in over this one from `elapsed` seconds into the run.
    pub fn changed_to(&self, settings: &BodySettings, gravity: f64, elapsed: f64) -> Self {
        let mut next = WaveSet::new(elapsed, waves_from_settings(settings, gravity));
        if self.latest().waves == next.waves {
            return self.clone();
        }
        let mut sets: Vec<WaveSet> =
            self.visible_sets(elapsed).iter().filter(|set| set.fade_start < elapsed).cloned().collect();
        next.fade_start = sets.last().map_or(elapsed, |set| elapsed.max(set.fade_start + FADE_SPACING));
        sets.push(next);
        Self { sets }
    }

    /// What is still fading out, for a run that is to start from `elapsed` seconds into this one.
    pub fn fading(&self, elapsed: f64) -> Vec<FadingWaves> {
        let fading = |pair: &[WaveSet]| FadingWaves {
            replaced_at: pair[1].fade_start - elapsed,
            waves: pair[0].waves.iter().map(Wave::settings).collect(),
        };
        self.visible_sets(elapsed).windows(2).map(fading).collect()
    }

    /// The current waves, and then those from before each edit, which may still be fading out.
    pub fn newest_first(&self) -> impl Iterator<Item = &[Wave]> {
        self.sets.iter().rev().map(|set| &*set.waves)
    }

    fn latest(&self) -> &WaveSet {
        self.sets.last().expect("a sea has a layer")
    }

    /// The sets that a later one has not yet fully replaced.
    fn visible_sets(&self, elapsed: f64) -> &[WaveSet] {
        let base = self.sets.iter().rposition(|set| set.weight(elapsed) >= 1.0);
        &self.sets[base.unwrap_or(0)..]
    }

    /// The same as [`Self::waves`], packed for point queries.
    pub fn packs(&self, elapsed: f64) -> Cow<'_, [WavePack]> {
        let latest = self.latest();
        if elapsed >= latest.fade_start + FADE_SECONDS {
            return Cow::Borrowed(&latest.packs);
        }
        Cow::Owned(pack(&self.waves(elapsed)))
    }

    /// The waves at `elapsed` seconds into the run, with every cross-fade applied.
    pub fn waves(&self, elapsed: f64) -> Cow<'_, [Wave]> {
        let (base, fading) = self.visible_sets(elapsed).split_first().expect("a sea has a layer");
        let mut blend = Cow::Borrowed(&*base.waves);
        for set in fading.iter().filter(|set| set.fade_start < elapsed) {
            let weight = set.weight(elapsed);
            let waves = blend.to_mut();
            for wave in waves.iter_mut() {
                *wave = wave.scaled(1.0 - weight);
            }
            for (index, new) in set.waves.iter().map(|wave| wave.scaled(weight)).enumerate() {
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

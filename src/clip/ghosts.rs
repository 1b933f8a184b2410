//! The ghosts in a recorded clip: translucent characters that replay the clip's input with the other swim settings
//! (pinned tunings) that the scene keeps.

use crate::lab::{Run, Track};
use crate::render::{Figure, Ghost, PIN_COLORS};
use crate::scene::Scene;

const OPACITY: f32 = 0.55;

#[derive(Default)]
pub struct ClipGhosts {
    tracks: Vec<Track>,
}

impl ClipGhosts {
    /// Makes a ghost of each tuning that `scene` has pinned.
    pub fn of(scene: &Scene) -> Self {
        let pinned = scene.tunings.iter().filter(|(_, tuning)| tuning.ghost);
        Self {
            tracks: pinned.map(|(_, tuning)| Track { settings: tuning.character.clone(), ticks: Vec::new() }).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.tracks.len()
    }

    /// The ghosts, `fraction` of the way through the run's last tick.
    pub fn posed(&mut self, run: &Run, fraction: f64) -> Vec<Ghost> {
        let mut ghosts = Vec::new();
        for (track, color) in self.tracks.iter_mut().zip(PIN_COLORS.into_iter().cycle()) {
            track.extend(run.latest_ticks(), 0.0);
            // A clip never goes back, so only the ticks that it draws between are kept.
            track.ticks.drain(..track.ticks.len().saturating_sub(2));
            if let Some(figure) = figure_at_end(track, fraction) {
                let [red, green, blue] = color.map(|channel| f32::from(channel) / 255.0);
                ghosts.push(Ghost { figure, color: [red, green, blue, OPACITY] });
            }
        }
        ghosts
    }
}

/// The track's character, `fraction` of the way through its last tick.
fn figure_at_end(track: &Track, fraction: f64) -> Option<Figure> {
    // A time past the track's end gives its last two ticks.
    let (before, last, _) = track.at(f64::INFINITY)?;
    Some(Figure::between(before, last, &track.settings, fraction))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Assets, SceneFile, Text};

    #[test]
    fn a_pinned_tuning_swims_the_same_input_at_its_own_speed() {
        let text = "format = 1\nwater.sea.kind = 'ocean'\ncharacter.position = [0, -20, 0]\n\
            tunings.slow.character.swim = { max_speed = 1, acceleration = 1000 }\ntunings.hidden.ghost = false\n\
            timeline = [{ at = 0, move = [0, 1] }]";
        let scene = SceneFile::parse(Text::new("test", text)).unwrap().scene;
        let mut ghosts = ClipGhosts::of(&scene);
        let mut run = Run::new(scene, Assets::default());
        while !run.sim().has_lasted(14.0) {
            run.step();
            ghosts.posed(&run, 1.0);
        }
        let posed = ghosts.posed(&run, 1.0);
        assert_eq!(posed.len(), 1);
        assert!((posed[0].figure.feet.z - 14.0).abs() < 0.05, "{}", posed[0].figure.feet);
    }
}

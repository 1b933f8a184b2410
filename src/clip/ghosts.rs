//! The ghosts in a clip. As in the window, each is the last seconds of play, simulated again with a pinned tuning.

use glam::DVec2;

use crate::character::CharacterSettings;
use crate::geometry::wrap_degrees;
use crate::lab::{MAX_TAKE_SECONDS, Run, Track};
use crate::render::{Figure, Ghost, PIN_COLORS};
use crate::scene::Scene;

const OPACITY: f32 = 0.55;

#[derive(Default)]
pub struct ClipGhosts {
    tunings: Vec<CharacterSettings>,
    /// One track for each of the tunings.
    tracks: Vec<Track>,
    /// The end of the take that the tracks were simulated from.
    take_end: Option<f64>,
}

impl ClipGhosts {
    /// Makes a ghost of each tuning that `scene` has pinned.
    pub fn of(scene: &Scene) -> Self {
        let pinned = scene.tunings.iter().filter(|(_, tuning)| tuning.ghost);
        Self { tunings: pinned.map(|(_, tuning)| tuning.character.clone()).collect(), ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.tunings.len()
    }

    /// The ghosts, `fraction` of the way through the run's last tick.
    pub fn posed(&mut self, run: &Run, fraction: f64) -> Vec<Ghost> {
        if self.tunings.is_empty() {
            return Vec::new();
        }
        let take = run.take(MAX_TAKE_SECONDS);
        if self.take_end != take.end() {
            self.take_end = take.end();
            self.tracks = self.tunings.iter().map(|tuning| Track::replayed(&take, tuning, 0.0)).collect();
        }
        // A take ends soon after the last input, and its ghosts then rest.
        let fraction = if self.take_end == Some(run.sim().time()) { fraction } else { 1.0 };
        let mut ghosts = Vec::new();
        for (track, color) in self.tracks.iter().zip(PIN_COLORS.into_iter().cycle()) {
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
    let (_, last) = track.ticks.last()?;
    let mut figure = Figure::of(last, &track.settings, DVec2::X * last.facing);
    if let [.., (_, before), _] = &track.ticks[..] {
        figure.feet = before.position.lerp(last.position, fraction);
        figure.facing = before.facing + wrap_degrees(last.facing - before.facing) * fraction;
    }
    Some(figure)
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
        while !run.sim().has_lasted(4.0) {
            run.step();
        }
        let posed = ghosts.posed(&run, 1.0);
        assert_eq!(posed.len(), 1);
        assert!((posed[0].figure.feet.z - 4.0).abs() < 0.05, "{}", posed[0].figure.feet);
    }
}

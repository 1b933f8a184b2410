//! Builds the maps in a playtest's report: the level from above and from the side, with the testers' paths and the
//! places where they had trouble.

mod above;
mod drawing;
mod profile;
mod trouble;

use glam::DVec3;

pub use drawing::Map;
use drawing::TuningPaths;
pub use trouble::Trouble;

use super::Report;
use crate::scene::Scene;
use crate::sim::Environment;

impl Map {
    /// The map from above and the depth profile, or neither if no result has a path.
    pub fn all(scene: &Scene, report: &Report, world: &Environment) -> Vec<Self> {
        let swims: Vec<_> = report.tunings.keys().map(|name| TuningPaths::of(scene, report, world, name)).collect();
        let Some(first_path) = swims.iter().flat_map(|swim| &swim.paths).next() else { return Vec::new() };
        vec![above::map(&swims, world), profile::map(&swims, first_path, world)]
    }
}

impl TuningPaths<DVec3> {
    /// The places are those of the character's middle, which is what a gate counts.
    fn of(scene: &Scene, report: &Report, world: &Environment, name: &str) -> Self {
        let lift = DVec3::Y * scene.tunings.find(name).map_or(0.0, |tuning| tuning.character.height / 2.0);
        let mut swim = Self { tuning: name.to_owned(), paths: Vec::new(), troubles: Vec::new() };
        for (_, round) in report.rounds(name) {
            for stretch in round.path.stretches() {
                swim.paths.push(stretch.iter().map(|point| point.position + lift).collect());
            }
            swim.troubles.extend(trouble::find(round, &world.gates, lift));
        }
        swim
    }
}

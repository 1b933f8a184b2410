//! Builds the scene for each round of a playtest, in which a tester plays one of the scene's stored tunings. It also
//! makes checksums of the course and the tunings, to detect results that came from other versions of them.

use super::playtest::{CourseProgress, Plan};
use crate::property::{Diagnostic, Edit, Field, unknown_key};
use crate::scene::migration::with_first_defaults_left_out;
use crate::scene::{Scene, Timeline, Tuning};

impl Scene {
    /// The plan, for a scene that can be playtested.
    pub fn plan(&self) -> Result<&Plan, Diagnostic> {
        if !self.character.as_ref().is_some_and(|character| character.enabled) {
            return Err(Diagnostic::at("character", "the scene has none for a tester to play"));
        }
        self.playtest
            .as_ref()
            .ok_or_else(|| Diagnostic::at("playtest", "the scene has no plan that names the tunings to test"))
    }

    /// The edits that put the stored tuning `name` in use.
    pub fn edits_to_use(&self, name: &str) -> Result<Vec<Edit>, Diagnostic> {
        let unknown = || unknown_key("tuning", name, self.tunings.ids().map(AsRef::as_ref));
        Ok(self.tunings.find(name).ok_or_else(unknown)?.edits_for(self))
    }

    /// The scene as a tester plays it with the stored tuning `name`.
    pub fn round_with(&self, name: &str) -> Result<Self, Diagnostic> {
        Ok(Self {
            timeline: Timeline::default(),
            course: CourseProgress::default(),
            ..self.edited(&self.edits_to_use(name)?)?
        })
    }

    /// A checksum that changes whenever a gate moves, turns, grows or takes another place in the course.
    pub fn fingerprint_of_course(&self) -> String {
        let mut gates: Vec<_> = self.gates.iter().map(|(_, gate)| gate).collect();
        gates.sort_by_cached_key(|gate| gate.order);
        let places: Vec<_> =
            gates.iter().map(|gate| [gate.position, gate.rotation, gate.size].map(|it| it + 0.0)).collect();
        format!("{:08x}", crc32fast::hash(&serde_json::to_vec(&places).expect("plain data serialises")))
    }

    /// A checksum that changes whenever a value of a tuning in the plan does.
    pub fn fingerprint_of_tunings(&self) -> String {
        let mut names: Vec<&String> = self.playtest.iter().flat_map(|plan| &plan.tunings).collect();
        names.sort();
        let values = |name: &String| {
            let tuning = Tuning { ghost: true, preset: String::new(), ..Tuning::clone(self.tunings.find(name)?) };
            Some(with_first_defaults_left_out(tuning.to_brief_value(), &tuning.to_value()))
        };
        let values: Vec<_> = names.into_iter().map(values).collect();
        // The keys are sorted, so that the checksum outlasts a change in the order of the declarations.
        let mut sorted = serde_json::to_value(values).expect("plain data serialises");
        sorted.sort_all_objects();
        format!("{:08x}", crc32fast::hash(sorted.to_string().as_bytes()))
    }
}

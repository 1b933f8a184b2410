//! Two tables of a scene: `Plan`, which says what playtesters play and are asked, and `CourseProgress`, which saves how
//! far a run has got through the course's checkpoints (gates).

use crate::property::{Diagnostic, Objects, tunables, unknown_key};
use crate::scene::Tuning;

tunables! {
    pub struct Plan {
        /// What testers are asked to do.
        task: String = String::new() => multiline();
        /// The names of 2 to 8 of the scene's `tunings`. Each tester plays a round with each.
        tunings: Vec<String> = Vec::new() => max_items(8).required();
        /// The questions that testers rate from 1 to 5 after every round.
        questions: Vec<String> = Vec::new() => max_items(8);
        /// The time limit for each round.
        time_limit: f64 = 120.0 => range(1.0, 3600.0).slider(15.0, 600.0).unit("s");
    }

    pub struct CourseProgress {
        /// For each gate that has been passed, the time since the first.
        splits: Vec<f64> = Vec::new() => range(0.0, 1e12).unit("s");
        /// The time since the first gate.
        clock: f64 = 0.0 => range(0.0, 1e12).unit("s");
        /// Where the character's centre entered the last gate. A respawn looks for open space on that side of any wall.
        passed_at: Option<glam::DVec3> = None => unit("m");
    }
}

impl Plan {
    pub(in crate::scene) fn check(&self, stored_tunings: &Objects<Tuning>) -> Result<(), Diagnostic> {
        if self.tunings.len() < 2 {
            return Err(Diagnostic::at(
                "tunings",
                format!("must name from 2 to 8 tunings, not {}", self.tunings.len()),
            ));
        }
        if let Some(name) = self.tunings.iter().find(|name| stored_tunings.find(name).is_none()) {
            return Err(unknown_key(&format!("tuning as \"{name}\""), name, stored_tunings.ids().map(AsRef::as_ref))
                .under(&"tunings".into()));
        }
        for (key, names) in [("tunings", &self.tunings), ("questions", &self.questions)] {
            if let Some((_, name)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
                return Err(Diagnostic::at(key, format!("has \"{name}\" twice")));
            }
        }
        Ok(())
    }
}

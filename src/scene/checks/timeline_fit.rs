//! Checks a scene's timeline, its list of timed commands, before a run: each command must refer to objects and
//! properties that exist at the time when it is played.

use crate::property::{Diagnostic, Path, unknown_key};
use crate::scene::{Command, Scene};

impl Scene {
    /// Plays the timeline's edits on a copy, to find a step that does not fit before the run starts.
    pub fn check_timeline(&self) -> Result<(), Diagnostic> {
        let mut played = self.clone();
        for entry in self.timeline.entries() {
            for command in &entry.commands {
                let (key, checked) = match command {
                    Command::Edit(edits) => ("set", played.apply_in_place(edits)),
                    Command::Rename { object, name } => (
                        "rename",
                        played.rename_object_edits(object, name).and_then(|edits| played.apply_in_place(&edits)),
                    ),
                    Command::Grab { prop, .. } => ("grab", played.prop_exists(prop)),
                    Command::Push { object, .. } if &**object != "character" => ("push", played.prop_exists(object)),
                    _ => continue,
                };
                checked.map_err(|diagnostic| {
                    Diagnostic::at(Path::new(["timeline", &entry.written_at.to_string(), key]), diagnostic.to_string())
                })?;
            }
        }
        Ok(())
    }

    pub fn prop_exists(&self, id: &str) -> Result<(), Diagnostic> {
        self.props.find(id).map(drop).ok_or_else(|| unknown_key("prop", id, self.props.ids().map(AsRef::as_ref)))
    }
}

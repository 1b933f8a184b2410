//! `swimlab check`: validates a scene, its files and its timeline, and prints warnings.

use std::io::{self, Write};

use anyhow::Result;

use super::load::SceneArguments;
use crate::geometry::Shape;
use crate::property::{Change, Diagnostic, Edit, Field, Path, Rule, Value};
use crate::scene::{Command, Scene};
use crate::sim::Sim;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.scene.load()?;
    let mut sim = Sim::new(loaded.scene.clone(), loaded.file.assets());
    loaded.fail_on_faults(sim.files.faults())?;
    loaded.print_warnings();
    loaded.print_file_warnings(&sim);
    // The timeline's edits must still fit after `--set`, and the files and scripts that they bring must load.
    loaded.scene.check_timeline().map_err(|diagnostic| loaded.file.text.error(diagnostic))?;
    // The cost of applying an edit grows with the scene, so the edits that load nothing are applied in one batch.
    let mut pending_edits = Vec::new();
    let entries = loaded.scene.timeline.entries();
    for (index, entry) in entries.iter().enumerate() {
        let mut apply_and_check = |command: &Command| {
            let diagnostic = sim.apply(command).err().or_else(|| sim.files.faults().next().cloned());
            let placed =
                diagnostic.map(|it| Diagnostic::new(it.to_string()).within(entry.written_at).within("timeline"));
            placed.map_or(Ok(()), |diagnostic| Err(loaded.file.text.error(diagnostic)))
        };
        let mut is_due = index + 1 == entries.len();
        for command in &entry.commands {
            if let Command::Edit(edits) = command {
                is_due |= edits.iter().any(may_load);
                pending_edits.extend_from_slice(edits);
            } else if let Command::Rename { .. } = command {
                apply_and_check(&Command::Edit(std::mem::take(&mut pending_edits)))
                    .and_then(|()| apply_and_check(command))?;
            }
        }
        if is_due {
            apply_and_check(&Command::Edit(std::mem::take(&mut pending_edits)))?;
        }
    }
    Ok(writeln!(io::stdout(), "{} is valid", loaded.file.text.name)?)
}

/// Whether the edit could make the simulation read a file or compile a script.
fn may_load(edit: &Edit) -> bool {
    fn sets_what_loads(path: &Path, value: &Value) -> bool {
        match value {
            Value::Table(table) => table.iter().any(|(key, value)| sets_what_loads(&path.join(key), value)),
            _ if path.name() == "shape" => Shape::from_value(value, &Rule::ANY).is_ok_and(|it| it == Shape::Mesh),
            _ => matches!(path.name(), "source" | "enabled") || Scene::KIND.names_file(path),
        }
    }
    matches!(&edit.change, Change::Set(value) | Change::Spawn(value) if sets_what_loads(&edit.path, value))
}

//! Compiles and starts a scene's Luau scripts, and saves their state back. An edit restarts a script, unless it only
//! changes a parameter.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use crate::scene::{Assets, Changes, Collection, ObjectId, Scene, ScriptSettings, Timeline};
use crate::script::{Output, Program, ScriptCommand, ScriptError};
use crate::sim::components::Script;
use crate::sim::{EventKind, World};

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    templates: &[Template::new(
        "Script",
        "{ source = \"-- Runs once a tick.\\nswimlab.plot('time', swimlab.time)\\n\" }",
    )],
    ..ObjectKind::inert(Collection::Scripts)
};

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    for (id, change) in changes.of(Collection::Scripts) {
        let is_running = context.world.scripts().error(&id.name).is_none();
        if change.is_only_look() || (change.sets_only("parameters") && is_running) {
            if let Some(mut script) = context.world.entities.get_mut::<Script>(id) {
                script.id = id.name.clone();
            }
            continue;
        }
        context.files.clear_fault(id);
        let settings = context.world.scene.scripts.find(&id.name).filter(|script| script.enabled).cloned();
        let script = settings.map(|settings| (start_script(context, id, &settings),));
        context.world.entities.put_or_remove(id, script);
    }
}

fn start_script(
    BuildContext { files, events, has_begun, .. }: &mut BuildContext<'_>,
    id: &ObjectId,
    settings: &ScriptSettings,
) -> Script {
    let has_file = !settings.file.is_empty();
    let file_text = if has_file { files.read(id, &settings.file, Assets::text).map(Some) } else { Ok(None) };
    let program = match &file_text {
        Ok(text) => Program::compile(text.as_deref().unwrap_or(&settings.source)).map(Arc::new),
        Err(message) => Err(ScriptError { line: None, message: message.clone() }),
    };
    // A scene that was saved during play holds the commands of the script's last tick, which count only as the run
    // starts.
    let pending = if *has_begun { &[] } else { settings.pending.entries() };
    let pending = pending.iter().flat_map(|entry| &entry.commands);
    let last = Output {
        memory: settings.memory.clone(),
        progress: settings.progress.clone(),
        orders: pending.map(|command| ScriptCommand { command: command.clone(), line: None }).collect(),
        ..Output::default()
    };
    let mut script = Script { id: id.name.clone(), file_text: file_text.ok().flatten(), program, last };
    if let Err(error) = script.program.clone() {
        let is_in_file = has_file && error.line.is_some();
        let message = if is_in_file { format!("{}, {error}", settings.file) } else { error.to_string() };
        files.set_fault(id, if has_file { "file" } else { "source" }, message);
        events.emit(EventKind::ScriptError { script: id.name.clone(), text: error.to_string() });
        script.stop(error);
    }
    script
}

fn save(world: &World, moment: &mut Scene) {
    for Script { id, last, .. } in &mut world.query::<&Script>() {
        let saved = ScriptSettings {
            memory: last.memory.clone(),
            progress: last.progress.clone(),
            pending: Timeline::of(last.orders.iter().map(|order| (0.0, order.command.clone()))),
            ..ScriptSettings::clone(world.scene.scripts.find(id).expect("a script that runs is in the scene"))
        };
        moment.scripts.insert(id, saved);
    }
}

//! Turns the steps of triggers, swimmers and the timeline into `SwimStep` nodes.

mod edits;

use anyhow::Result;
use heck::ToUpperCamelCase;
use indexmap::{IndexMap, IndexSet};

use super::format::{Node, Variant};
use super::nodes::ExportContext;
use super::paths::{PLAYER_NODE, node_path};
use crate::property::Edit;
use crate::scene::{Collection, Command, InputChange, ObjectId, Scene, TimelineEntry};
use crate::sim::PLAYER_NAME;

pub struct StepExporter<'a> {
    context: ExportContext<'a>,
    /// The scene as the steps so far have left it, since a value such as a mass follows from several others.
    scene: Scene,
    /// What steps do that no node can.
    pub left_out: IndexSet<String>,
}

impl<'a> StepExporter<'a> {
    pub fn new(context: ExportContext<'a>) -> Self {
        Self { context, scene: context.roster.scene.clone(), left_out: IndexSet::new() }
    }

    /// The steps that the object `id` runs, as children for its node.
    pub fn steps_of(&mut self, id: &ObjectId) -> Result<Vec<Node>> {
        let scene = &self.context.roster.scene;
        self.scene = scene.clone();
        let path = node_path(scene, id);
        let mut nodes = Vec::new();
        if let (Collection::Triggers, Some(trigger)) = (id.collection, scene.triggers.find(&id.name)) {
            nodes.extend(self.on_signal("Enter", trigger.enter.entries(), &path, "entered")?);
            nodes.extend(self.on_signal("Leave", trigger.leave.entries(), &path, "left")?);
        }
        if let (Collection::Swimmers, Some(swimmer)) = (id.collection, scene.swimmers.find(&id.name)) {
            nodes.extend(self.on_signal("Touch", swimmer.touch.entries(), &format!("{path}/Behavior"), "touched")?);
        }
        Ok(nodes)
    }

    /// The steps that count their delay from the start. The trace plays the timeline's input and respawns.
    pub fn timeline_steps(&mut self) -> Result<Vec<Node>> {
        let scene = &self.context.roster.scene;
        self.scene = scene.clone();
        let mut timeline = scene.timeline.entries().to_vec();
        for entry in &mut timeline {
            entry.commands.retain(|command| !matches!(command, Command::Input(_) | Command::Respawn));
        }
        Ok([self.nodes("Pending", scene.pending.entries())?, self.nodes("Step", &timeline)?].concat())
    }

    fn on_signal(&mut self, name: &str, entries: &[TimelineEntry], source: &str, signal: &str) -> Result<Vec<Node>> {
        let wired = |node: Node| {
            node.with("source", Variant::Link(source.to_owned())).with("source_signal", Variant::name(signal))
        };
        Ok(self.nodes(name, entries)?.into_iter().map(wired).collect())
    }

    fn nodes(&mut self, name: &str, entries: &[TimelineEntry]) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        let mut counts: IndexMap<String, usize> = IndexMap::new();
        for entry in entries {
            for command in &entry.commands {
                for node in self.carry_out(command)? {
                    // A name from what the step does, and not from its place, keeps edits in Godot on the same step.
                    let count = *counts.entry(node.name.clone()).and_modify(|count| *count += 1).or_insert(1);
                    let number = if count > 1 { format!("_{count}") } else { String::new() };
                    nodes.push(Node { name: format!("{name}{}{number}", node.name), ..node.with("delay", entry.at) });
                }
            }
        }
        Ok(nodes)
    }

    fn carry_out(&mut self, command: &Command) -> Result<Vec<Node>> {
        let scene = &self.context.roster.scene;
        let subject = command.subject().map_or(PLAYER_NODE.to_owned(), |id| node_path(scene, &id));
        let node = match command {
            Command::Edit(edits) => return self.edit(edits, 0.0),
            Command::Ease { edits, seconds } => return self.edit(edits, *seconds),
            Command::Input(input) | Command::Drive { input, .. } => {
                let values = input_values(input).into_iter().map(|(key, value)| (format!("input:{key}"), value));
                step(&subject, "input").with("values", Variant::Dictionary(values.collect()))
            }
            Command::Respawn => call(&subject, "respawn", Vec::new()),
            Command::Refill(meters) => {
                let meters = Variant::Array(meters.iter().map(|meter| meter.name().into()).collect());
                call(&subject, "refill", vec![meters])
            }
            Command::Push { object, impulse, .. } if &**object == PLAYER_NAME => {
                call(&subject, "push", vec![(*impulse).into()])
            }
            Command::Push { impulse, point, .. } => {
                let arguments = [*impulse].into_iter().chain(*point).map(Variant::from).collect();
                call(&format!("{subject}/Buoyancy"), "push", arguments)
            }
            Command::Rename { .. } | Command::Grab { .. } | Command::Release | Command::ScaleSpeed(_) => {
                self.left_out.insert("the steps that rename, grab or scale a speed".to_owned());
                return Ok(Vec::new());
            }
        };
        Ok(vec![node])
    }

    /// A step for each node that the `edits` change.
    fn edit(&mut self, edits: &[Edit], seconds: f64) -> Result<Vec<Node>> {
        let mut by_node: IndexMap<String, IndexMap<String, Variant>> = IndexMap::new();
        for change in edits::translate(self.context, &mut self.scene, edits, &mut self.left_out)? {
            by_node.entry(change.node).or_default().insert(change.property, change.value);
        }
        let mut nodes = Vec::new();
        for (target, values) in by_node {
            let property = values.keys().next().and_then(|key| key.rsplit([':', '/']).next()).unwrap_or_default();
            nodes.push(
                step(&target, property)
                    .with("values", Variant::Dictionary(values.into_iter().collect()))
                    .with("seconds", seconds),
            );
        }
        Ok(nodes)
    }
}

/// A step that is named after its `target`, less that one's group, and after `what` it sets or calls.
fn step(target: &str, what: &str) -> Node {
    let object = target.split_once('/').map_or(target, |(_, object)| object);
    Node::new(&format!("{object} {what}").to_upper_camel_case(), "Node")
        .script("level/swim_step")
        .with("target", Variant::Link(target.to_owned()))
}

fn call(target: &str, method: &str, arguments: Vec<Variant>) -> Node {
    step(target, method).with("method", Variant::name(method)).with("arguments", Variant::Array(arguments))
}

/// The properties of a `SwimInput` that `change` sets.
pub fn input_values(change: &InputChange) -> Vec<(&'static str, Variant)> {
    let mut values: Vec<_> =
        change.changed_buttons().map(|(button, is_down)| (button.name(), is_down.into())).collect();
    if let Some(look) = change.look {
        values.extend([("heading", look.x.into()), ("pitch", look.y.into())]);
    }
    values.extend(change.movement.map(|movement| ("move", movement.into())));
    values.extend(change.roll.map(|roll| ("roll", roll.into())));
    values
}

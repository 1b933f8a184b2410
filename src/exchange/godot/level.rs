//! Puts together the whole level as a Godot scene: a node for each object, in a group for its kind, with its steps.

use anyhow::{Result, ensure};

use super::baked::Baked;
use super::format::Node;
use super::models::Models;
use super::nodes::{self, Sources};
use super::paths::GROUPS;
use super::steps::{Stage, Translator};
use crate::scene::{Assets, Collection, ObjectId, Scene};

pub struct Level {
    pub root: Node,
    pub models: Models,
    /// The names of what has no place in the scene.
    pub left_out: Vec<String>,
}

impl Level {
    pub fn of(scene: &Scene, assets: &Assets, baked: &Baked) -> Result<Self> {
        ensure!(scene.character.is_some(), "the scene has no character to export");
        let stage = Stage::of(scene);
        let models = Models::of(scene);
        let sources = Sources { assets, baked, models: &models, stage: &stage };
        let mut translator = Translator::new(sources);
        let mut root =
            Node::new("Level", "Node3D").child(nodes::daylight::sky(scene)).child(nodes::daylight::sun(scene));
        for (name, collections) in GROUPS {
            let mut group = Node::new(name, "Node3D");
            if collections == [Collection::Gates] {
                group = group.script("level/swim_course");
            }
            for id in stage.scene.objects().filter(|id| collections.contains(&id.collection) && stage.is_used(id)) {
                if let Some(mut node) = nodes::of_object(sources, &stage.scene, &id)? {
                    node.children.extend(translator.steps_of(&id)?);
                    group.children.push(node);
                }
            }
            // The first two are always there, since users put their own solids and water in them.
            if !group.children.is_empty() || matches!(name, "Solids" | "Water") {
                root.children.push(group);
            }
        }
        root.children.extend(nodes::of_object(sources, &stage.scene, &ObjectId::only(Collection::Character))?);
        let timeline = Node { children: translator.timeline_steps()?, ..Node::new("Timeline", "Node") };
        if !timeline.children.is_empty() {
            root.children.push(timeline);
        }
        // The trace node comes after the character, so that its first input comes after the start.
        root.children.push(nodes::trace::node(scene));

        let mut left_out: Vec<String> = scene.scripts.ids().map(|id| format!("scripts.{id}")).collect();
        left_out.extend(translator.left_out);
        if scene.world.tick_rate.fract() != 0.0 {
            left_out.push("the fraction in world.tick_rate".to_owned());
        }
        Ok(Self { root, models, left_out })
    }
}

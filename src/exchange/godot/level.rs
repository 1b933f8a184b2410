//! Puts together the whole level as a Godot scene: a node for each object, in a group for its kind, with its steps.

use anyhow::{Result, ensure};

use super::baked::Baked;
use super::format::Node;
use super::models::Models;
use super::nodes::{self, ExportContext};
use super::paths::GROUPS;
use super::roster::Roster;
use super::steps::StepExporter;
use crate::scene::{Assets, Collection, ObjectId, Scene};
use crate::water::BodySettings;

pub struct Level {
    pub root: Node,
    pub models: Models,
    /// The names of what has no place in the scene.
    pub left_out: Vec<String>,
}

impl Level {
    pub fn of(scene: &Scene, assets: &Assets, baked: &Baked) -> Result<Self> {
        ensure!(scene.character.is_some(), "the scene has no character to export");
        let mut roster = Roster::of(scene);
        pin_water_bottoms(&mut roster.scene);
        let models = Models::of(scene);
        let context = ExportContext { assets, baked, models: &models, roster: &roster };
        let mut steps = StepExporter::new(context);
        let mut root =
            Node::new("Level", "Node3D").child(nodes::daylight::sky(scene)).child(nodes::daylight::sun(scene));
        for (name, collections) in GROUPS {
            let mut group = Node::new(name, "Node3D");
            if collections == [Collection::Gates] {
                group = group.script("level/swim_course");
            }
            for id in roster.scene.objects().filter(|id| collections.contains(&id.collection) && roster.is_used(id)) {
                if let Some(mut node) = nodes::of_object(context, &roster.scene, &id)? {
                    node.children.extend(steps.steps_of(&id)?);
                    group.children.push(node);
                }
            }
            // The first two are always there, since users put their own solids and water in them.
            if !group.children.is_empty() || matches!(name, "Solids" | "Water") {
                root.children.push(group);
            }
        }
        root.children.extend(nodes::of_object(context, &roster.scene, &ObjectId::only(Collection::Character))?);
        let timeline = Node { children: steps.timeline_steps()?, ..Node::new("Timeline", "Node") };
        if !timeline.children.is_empty() {
            root.children.push(timeline);
        }
        // The trace node comes after the character, so that its first input comes after the start.
        root.children.push(nodes::trace::node(scene));

        let mut left_out: Vec<String> = scene.scripts.ids().map(|id| format!("scripts.{id}")).collect();
        left_out.extend(steps.left_out);
        if scene.world.tick_rate.fract() != 0.0 {
            left_out.push("the fraction in world.tick_rate".to_owned());
        }
        Ok(Self { root, models, left_out })
    }
}

/// A tide leaves the water's bottom where it was.
fn pin_water_bottoms(scene: &mut Scene) {
    for (id, body) in scene.water.clone().iter() {
        scene.water.insert(id, BodySettings { carve_level: Some(body.carve_level()), ..BodySettings::clone(body) });
    }
}

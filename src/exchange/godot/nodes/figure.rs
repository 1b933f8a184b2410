//! What a character is drawn as: a `SwimFigure` with a model, and how that model holds itself in each of its clips.

use std::f64::consts::FRAC_PI_2;

use anyhow::Result;
use glam::DVec3;

use super::{ExportContext, shapes};
use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::exchange::godot::paths::ADDON_FOLDER;
use crate::geometry::Rig;
use crate::property::Color;
use crate::scene::{BuiltInModel, ClipRole, FigureSettings};

const CLIP: &str = "figure/swim_clip";
const ORANGE: Color = Color([0.975, 0.46, 0.17]);

/// `character` is the path of the character's node.
pub fn node(context: ExportContext<'_>, character: &str, figure: &FigureSettings, height: f64) -> Result<Node> {
    let (model, length, clips) = if figure.file.is_empty() {
        built_in(figure.model, height)
    } else {
        let rig = context.assets.rig(&figure.file)?;
        let length = f64::from(rig.posture(None).length);
        let model = shapes::model(context, &figure.file, figure.turn, figure.scale.unwrap_or(height / length))?;
        (model, if figure.scale.is_some() { 0.0 } else { length }, clips_of(&rig, figure))
    };
    Ok(Node::new("Figure", "Node3D")
        .script("demo/swim_figure")
        .with("character", Variant::Link(character.to_owned()))
        .with("model", Variant::Link(format!("{character}/Figure/Model")))
        .with("model_length", length)
        .with("clips", Variant::Resources(CLIP, clips))
        .with("blend_time", figure.blend_time)
        .with("offset", if figure.file.is_empty() { DVec3::ZERO } else { figure.offset })
        .with("suit_color", figure.color.unwrap_or(ORANGE))
        .child(model))
}

/// The add-on's own model, its length, and its clips. The figure knows the human's.
fn built_in(model: BuiltInModel, height: f64) -> (Node, f64, Vec<Resource>) {
    let (length, clips) = match model {
        BuiltInModel::Human => (1.8, Vec::new()),
        BuiltInModel::Fish => {
            let swim = Resource::scripted(CLIP)
                .with("role", "swim")
                .with("animation", "swim")
                .with("middle", DVec3::Y * 0.13)
                .with("lean", FRAC_PI_2)
                .with("to_head", 0.0);
            (1.0, vec![swim])
        }
    };
    let transform = Variant::Transform { position: DVec3::ZERO, rotation: DVec3::ZERO, scale: height / length };
    let node =
        Node::instance("Model", format!("{ADDON_FOLDER}/figure/{}.tscn", model.name())).with("transform", transform);
    (node, length, clips)
}

fn clips_of(rig: &Rig, figure: &FigureSettings) -> Vec<Resource> {
    let names: Vec<&str> = rig.clips.iter().map(|clip| clip.name.as_str()).collect();
    let (assigned, _) = figure.clips.assign_clips(&names);
    let rest = rig.posture(None);
    let mut clips = Vec::new();
    for (role, clip) in ClipRole::ALL.iter().zip(assigned) {
        let posture = rig.posture(clip);
        let to_head = posture.head.map_or(0.0, |head| head.distance(posture.middle));
        clips.push(
            Resource::scripted(CLIP)
                .with("role", role.name())
                .with("animation", clip.map_or("", |clip| names[clip]))
                .with("middle", posture.middle.as_dvec3())
                .with("travel", posture.travel.as_dvec3())
                .with("floor_height", f64::from(rest.floor.min(posture.floor)))
                .with("lean", f64::from(posture.lean))
                .with("to_head", f64::from(to_head)),
        );
    }
    clips
}

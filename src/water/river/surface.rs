//! Evaluates a river at one place, before waves are added: its level, its current, how much it blends into other water,
//! and how much its waves fade near its mouth and other rivers.

use glam::{DVec2, DVec3};

use super::band::River;
use super::joints::{Joints, Outlet};
use super::section::Section;
use crate::geometry::{horizontal, smoothstep};
use crate::water::BodySettings;
use crate::water::still_water::{Blend, StillWater};

/// Waves that differ across a joint fade to nothing over this distance from it, in metres, so that it has no step.
const JOINT_FADE_LENGTH: f64 = 8.0;
/// Waves fade likewise over this many metres from the opening in a bank where another river runs in.
const OPENING_FADE_LENGTH: f64 = 4.0;

/// The still water at `place`. `flow` gives the current there, from the river's section through it.
pub fn river_still_water(
    river: &River,
    joints: &Joints,
    settings: &BodySettings,
    place: DVec2,
    flow: impl FnOnce(&Section) -> DVec3,
) -> Option<StillWater> {
    let section = river.section_at(place)?;
    let to_mouth = river.mouth().distance - section.distance;
    let mut wave_scale = wave_scale_at_openings(joints, place, &section);
    if settings.mouth_fade_length > 0.0 {
        wave_scale *= smoothstep(to_mouth / settings.mouth_fade_length);
    }
    if joints.calm_source {
        wave_scale *= smoothstep(section.distance / JOINT_FADE_LENGTH);
    }
    if joints.calm_mouth {
        wave_scale *= smoothstep(to_mouth / JOINT_FADE_LENGTH);
    }
    let mut still = StillWater {
        level: section.center.y,
        bottom: section.center.y - section.depth,
        slope: section.tangent * section.grade,
        flow: flow(&section),
        blend: edge_blend(joints, place, &section, to_mouth, settings.blend_band),
        wave_scale,
        has_merged: false,
    };
    if let Some(confluence) = &joints.confluence {
        confluence.ease(&mut still, place, &section);
    }
    Some(still)
}

/// The factor on the waves near a neighbour that has different ones. The middle of a main river keeps its own.
fn wave_scale_at_openings(joints: &Joints, place: DVec2, section: &Section) -> f64 {
    let mut scale = 1.0;
    for neighbour in joints.neighbours.iter().filter(|neighbour| !neighbour.has_same_waves) {
        let Some(nearby) = neighbour.river.nearby(place, OPENING_FADE_LENGTH) else { continue };
        let mut calm = 1.0 - smoothstep(nearby.offset.length() / OPENING_FADE_LENGTH);
        if neighbour.is_inflow {
            let to_bank = section.half_width - section.aside(place).abs();
            calm *= 1.0 - smoothstep(to_bank / OPENING_FADE_LENGTH.min(section.half_width));
        }
        scale *= 1.0 - calm;
    }
    scale
}

/// A river blends into other bodies from its banks and its open ends. The blend fades out near a joined river, which
/// may not blend.
fn edge_blend(joints: &Joints, place: DVec2, section: &Section, to_mouth: f64, band: f64) -> Blend {
    if band == 0.0 {
        return Blend::WHOLE;
    }
    let outward = place - horizontal(section.center);
    let mut blend = Blend::from_edge(section.half_width - outward.length(), -outward.normalize_or_zero(), band);
    let source = Blend::from_edge(section.distance, section.tangent, band);
    let mouth = Blend::from_edge(to_mouth, -section.tangent, band);
    let ends = [(source, joints.has_upstream_segment), (mouth, matches!(joints.outlet, Outlet::Segment(_)))];
    for (end, is_joint) in ends {
        if !is_joint && end.weight < blend.weight {
            blend = end;
        }
    }
    for (end, is_joint) in ends {
        if is_joint {
            blend = blend.faded_by(end);
        }
    }
    for nearby in joints.neighbours.iter().filter_map(|neighbour| neighbour.river.nearby(place, band)) {
        blend = blend.faded_by(Blend::from_edge(nearby.offset.length(), nearby.offset.normalize_or_zero(), band));
    }
    blend
}

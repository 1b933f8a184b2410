//! Draws fluid volumes: free-standing boxes and spheres of water. Each is ray-traced over the part of the screen that
//! it covers.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3, Mat3, Mat4, UVec2};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use super::EyeImmersion;
use super::uniforms::{fluid_uniform, metal_flag, unit_from_world};
use crate::geometry::{Aabb, horizontal};
use crate::render::Frame;
use crate::render::effects::stream_velocity;
use crate::render::gl::Rectangle;
use crate::render::pass_context::PassContext;
use crate::render::shaders::{MAX_EXCLUSIONS, MAX_NEIGHBORS, flag};
use crate::render::targets::FrameTargets;
use crate::render::view::RenderView;
use crate::sorting::sort_by_number;
use crate::water::{Exclusion, Member, Mode, Source, StreamType, Volume, VolumeShape, Water};

/// Only the nearest this many of the volumes in sight are drawn.
const MAX_VOLUMES: usize = 64;

pub fn draw_volumes(
    pass: &PassContext<'_>,
    frame: &Frame,
    immersion: &EyeImmersion,
    targets: &FrameTargets,
) -> Result<()> {
    let view = pass.view;
    let water = &frame.water;
    let shows = |volume: &&Arc<Volume>| {
        volume.settings.holds_fluid() && view.sees(&volume.bounds()) && !is_submerged(volume, water)
    };
    let pocket = super::pocket::volume_under_eye(view.eye(), water);
    let mut volumes: Vec<&Arc<Volume>> = water.registry.volumes.iter().filter(shows).chain(&pocket).collect();
    let range = |volume: &Volume| {
        let own = volume.pose.inverse_transform_point(view.eye());
        (own.abs() - volume.half_extents).max(DVec3::ZERO).length()
    };
    sort_by_number(&mut volumes, |volume| range(volume));

    for volume in volumes.into_iter().take(MAX_VOLUMES).rev() {
        let settings = &volume.settings;
        let air = air_in(volume, frame, view);
        let flags = [
            flag("HULLS", !air.is_empty()),
            flag("SPHERE", settings.shape == VolumeShape::Sphere),
            flag("BOWL", volume.is_bowl()),
            metal_flag(settings.visibility),
        ];
        let program = pass.program("volume.glsl", &flags)?;
        let is_directional = settings.stream_type == StreamType::Directional;
        let direction = if is_directional { volume.stream_direction() } else { DVec3::ZERO };
        let speed = stream_velocity(DVec3::X * settings.stream_strength).x;
        let neighbours = neighbours(volume, water, view);
        immersion.apply(&program);
        program
            .set("center", view.local(volume.pose.translation))
            .set("axes", Mat3::from_quat(volume.pose.rotation.as_quat()))
            .set("half_size", volume.half_extents.as_vec3())
            .set("fluid", fluid_uniform(settings.color, settings.visibility))
            .set("stream", direction.extend(speed).as_vec4())
            .set("source", view.local(settings.position))
            .set("top", view.local(if volume.is_bowl() { volume.pose.translation } else { volume.bounds().maxs }).y)
            .set("exclusions", air.as_slice())
            .set("exclusion_count", air.len())
            .set("neighbours", neighbours.as_slice())
            .set("neighbour_count", neighbours.len());
        match settings.shape {
            VolumeShape::Box => {
                targets.draw_volume(&program, screen_bounds(&volume.bounds(), view, pass.size), &pass.resources.cube)
            }
            // A sphere is a lens, which can show any part of the screen.
            VolumeShape::Sphere => {
                targets.draw_volume(&program, Rectangle { corner: [0, 0], size: pass.size }, &pass.resources.ball)
            }
        }
    }
    Ok(())
}

/// The transforms of the nearest boxes of air in floating hulls. They are cut out of the top of the `volume`.
fn air_in(volume: &Volume, frame: &Frame, view: &RenderView) -> Vec<Mat4> {
    let bounds = volume.bounds();
    let is_afloat = |air: &Exclusion| {
        let own = air.bounds();
        let top = volume.crossing(horizontal(air.pose.translation)).map_or(f64::MIN, |crossing| crossing.span.top);
        own.intersects(&bounds) && own.maxs.y >= top && view.sees(&own)
    };
    let in_hulls = frame.props.iter().flat_map(|prop| prop.air.iter().map(|air| air.carried(&prop.pose)));
    let mut boxes: Vec<Exclusion> = in_hulls.filter(is_afloat).collect();
    let range = |air: &Exclusion| air.pose.translation.distance(view.eye()) - air.half_extents.length();
    sort_by_number(&mut boxes, range);
    boxes.iter().take(MAX_EXCLUSIONS).map(|air| unit_from_world(view, &air.pose, air.half_extents)).collect()
}

/// Whether a body covers every corner of the volume, as for a jet in a lake.
fn is_submerged(volume: &Volume, water: &Water) -> bool {
    volume.bounds().vertices().iter().all(|corner| {
        let sample = water.sample_without_depth(corner - DVec3::Y * 1e-3, Mode::StillWater);
        sample.inside && sample.source != Some(Source::Volume)
    })
}

/// The transforms of the volumes that touch this one, so that the faces between them can be hidden.
fn neighbours(volume: &Arc<Volume>, water: &Water, view: &RenderView) -> Vec<Mat4> {
    let bounds = volume.bounds();
    let members = water.registry.members_in(horizontal(bounds.mins) - 0.01, horizontal(bounds.maxs) + 0.01);
    let matrix = |member: Member| {
        let Member::Volume(index) = member else { return None };
        let other = &water.registry.volumes[index];
        let mut matrix = unit_from_world(view, &other.pose, other.half_extents);
        matrix.w_axis.w = f32::from(other.settings.shape == VolumeShape::Box);
        (!Arc::ptr_eq(other, volume) && other.settings.holds_fluid() && !other.is_bowl()).then_some(matrix)
    };
    members.into_iter().filter_map(matrix).take(MAX_NEIGHBORS).collect()
}

/// The pixels that `bounds` covers, with a margin for refraction.
fn screen_bounds(bounds: &Aabb, view: &RenderView, size: UVec2) -> Rectangle {
    const MARGIN: f64 = 0.03;
    let corners = bounds.vertices().map(|corner| view.clip_from_world * view.local(corner).extend(1.0));
    let (mut low, mut high) = (DVec2::ONE, DVec2::ZERO);
    for corner in corners.map(|corner| corner.as_dvec4()) {
        let at = 0.5 + 0.5 * corner.truncate().truncate() / corner.w;
        // A corner behind the eye could be anywhere on the screen.
        if corner.w > 0.0 {
            low = low.min(at);
            high = high.max(at);
        } else {
            low = DVec2::ZERO;
            high = DVec2::ONE;
        }
    }
    let [low, high] =
        [low - MARGIN, high + MARGIN].map(|at| (at.clamp(DVec2::ZERO, DVec2::ONE) * size.as_dvec2()).as_uvec2());
    Rectangle { corner: low.as_ivec2().into(), size: high.saturating_sub(low) }
}

//! Builds the water surface to draw at the bottom of a box of air (an `Exclusion`), such as an air pocket in a cave or
//! the inside of a boat that is filling.

use std::sync::Arc;

use glam::DVec3;

use super::mesh::{Patch, Vertex};
use crate::geometry::horizontal;
use crate::sorting::sort_by_number;
use crate::water::{Exclusion, Mode, Query, Volume, VolumeSettings, Water};

/// The size of the water under a pocket, which is as far as can be seen from under its walls.
const VOLUME_SIZE: f64 = 200.0;

/// The surface is drawn this far under its air, so that a solid floor in the same place hides it.
const DEPTH_OFFSET: f64 = 0.004;

/// The surface under `air`, seen from outside it, if there is water there.
pub fn surface_under(air: &Exclusion, eye: DVec3, water: &Water) -> Option<Patch> {
    let mut axes = DVec3::AXES.map(|axis| air.pose.rotation * (axis * air.half_extents));
    sort_by_number(&mut axes, |it| -it.normalize().y.abs());
    let [up, first, second] = axes.map(|axis| axis * axis.y.signum());
    let corner = air.pose.translation - up - DVec3::Y * DEPTH_OFFSET;
    let normal = up.normalize();
    let below = water.sample_without_depth(corner, Query { through_hulls: true, ..Mode::StillWater.into() });
    if !below.inside {
        return None;
    }
    let body = water.registry.body(&below.water?)?;
    let holds_eye = air.crossing(horizontal(eye)).is_some_and(|span| span.contains(eye.y));
    if holds_eye && volume_under_eye(eye, water).is_some() {
        return None;
    }
    let second = second * first.cross(second).y.signum();
    let vertex = |offset: DVec3| Vertex {
        position: offset.as_vec3(),
        own_share: 1.0,
        slope: (-horizontal(normal) / normal.y).as_vec2(),
        ..Vertex::default()
    };
    Some(Patch {
        bodies: [body.clone()].into_iter().collect(),
        corner,
        vertices: [-first - second, first - second, first + second, second - first].map(vertex).to_vec(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        ..Patch::default()
    })
}

/// If the `eye` is in a submerged box of air, the water under it, as a volume so large that no edge of it shows.
pub fn volume_under_eye(eye: DVec3, water: &Water) -> Option<Arc<Volume>> {
    let mut spans = water.registry.exclusions.iter().filter_map(|exclusion| exclusion.crossing(horizontal(eye)));
    let air = spans.find(|span| span.contains(eye.y))?;
    let below = water.sample_without_depth(eye.with_y(air.bottom - 1e-3), Mode::StillWater);
    let is_sunken = water.sample_without_depth(eye.with_y(air.top + 1e-3), Mode::StillWater).inside;
    if !below.inside || !is_sunken {
        return None;
    }
    let body = water.registry.body(&below.water?)?;
    let settings = VolumeSettings {
        // The position moves in whole steps, so that the ripples seldom move with the eye.
        position: ((eye / 40.0).round() * 40.0).with_y(air.bottom),
        width: VOLUME_SIZE,
        length: VOLUME_SIZE,
        depth: VOLUME_SIZE,
        color: body.settings.color,
        visibility: body.settings.visibility,
        ..VolumeSettings::default()
    };
    Some(Arc::new(Volume::new(body.id.clone(), Arc::new(settings))))
}

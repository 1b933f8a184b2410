//! Tessellates one convex piece of a floating prop into flat faces. Buoyancy uses them where only part of the prop is
//! over water, as at a pool's edge, to measure the submerged volume over given 2D polygons (patches).

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec2, DVec3};
use smallvec::SmallVec;

use super::cut::{ConvexShape, perpendicular_toward};
use super::precision::double::prism::{Cut, Plane, Waterplane};
use super::precision::double::symmetric::Symmetric;
use crate::geometry::{ConvexPolygon, at_height, horizontal};

/// With these counts, the faces of a cylinder are within 0.2% of its radius, and those of a ball within 1.2%.
const CYLINDER_SIDES: u32 = 48;
const BALL_SIDES: u32 = 24;
const DOME_BANDS: u32 = BALL_SIDES / 4;

/// A polygon whose corners are anticlockwise, seen from outside.
type Face = SmallVec<[DVec3; 6]>;

/// A closed surface with the same volume as its shape. Points are in the prop's axes, from its centre of mass.
pub struct Facets {
    /// Each face has the lowest and highest corners of its bounds, seen from above and measured from `origin`.
    faces: Vec<(Face, [DVec2; 2])>,
    origin: DVec3,
    hull_from_world: DMat3,
}

impl Facets {
    /// Tessellates the shape `form`, whose centre is at `center`. Patches will be measured from `origin`.
    pub fn new(form: &ConvexShape, center: DVec3, origin: DVec3, world_from_hull: &DMat3) -> Self {
        let hull_from_world = world_from_hull.transpose();
        let mut faces = Vec::new();
        for mut face in faces_of(form, &hull_from_world) {
            let mut bounds = [DVec2::INFINITY, DVec2::NEG_INFINITY];
            for corner in &mut face {
                *corner += center;
                let place = horizontal(*world_from_hull * (*corner - origin));
                bounds = [bounds[0].min(place), bounds[1].max(place)];
            }
            faces.push((face, bounds));
        }
        Self { faces, origin, hull_from_world }
    }

    /// The part of the shape that is under `plane` and, seen from above, inside the `patches`.
    ///
    /// It sums the upright columns from each face to the plane. Those of faces that look up count against the rest,
    /// and the patches' upright sides have no columns, so the holes that clipping leaves need no closing.
    pub fn cut_over(&self, patches: &[ConvexPolygon], plane: &Plane) -> Cut {
        let up = self.hull_from_world.y_axis;
        let mut cut = Cut::default();
        let mut patch_area = 0.0;
        for patch in patches {
            patch_area += patch.area_and_centroid().0;
            let walls: SmallVec<[Plane; 6]> = patch.sides().map(|side| self.wall_along(side)).collect();
            let low = patch.0.iter().copied().fold(DVec2::INFINITY, DVec2::min);
            let high = patch.0.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
            for (face, [face_low, face_high]) in &self.faces {
                if face_low.cmpge(high).any() || face_high.cmple(low).any() {
                    continue;
                }
                let mut face = Face::from_slice(face);
                clip(&mut face, plane);
                for wall in &walls {
                    clip(&mut face, wall);
                }
                for corner in 2..face.len() {
                    cut.add(&column_to_plane([face[0], face[corner - 1], face[corner]], up, plane), 1.0);
                }
            }
        }
        // Where all of it is under the plane, the faces cancel and leave only rounding.
        if cut.waterplane.area < 1e-12 * patch_area {
            cut.waterplane = Waterplane::default();
        }
        cut
    }

    /// The upright plane through a side of a patch, which has the patch under it. Its normal is not a unit vector.
    fn wall_along(&self, [from, to]: [DVec2; 2]) -> Plane {
        let outward = (from - to).perp();
        let normal = self.hull_from_world * at_height(outward, 0.0);
        Plane { normal, distance: normal.dot(self.origin) + outward.dot(from) }
    }
}

/// Keeps the part of `face` that is under `plane`.
fn clip(face: &mut Face, plane: &Plane) {
    if face.iter().all(|corner| plane.depth_of(*corner) >= 0.0) {
        return;
    }
    let mut kept = Face::new();
    let mut from = face[face.len() - 1];
    for &to in face.iter() {
        let from_depth = plane.depth_of(from);
        let to_depth = plane.depth_of(to);
        if (from_depth < 0.0) != (to_depth < 0.0) {
            kept.push(from.lerp(to, from_depth / (from_depth - to_depth)));
        }
        if to_depth >= 0.0 {
            kept.push(to);
        }
        from = to;
    }
    *face = kept;
}

/// The column from a triangle `up` to `plane`. It is negative for a triangle that looks up.
fn column_to_plane(corners: [DVec3; 3], up: DVec3, plane: &Plane) -> Cut {
    let secant = plane.normal.dot(up).recip();
    let area = (corners[2] - corners[0]).cross(corners[1] - corners[0]).dot(up) / 2.0;
    let mut heights = 0.0;
    let mut middles = DVec3::ZERO;
    let mut moment = DVec3::ZERO;
    let mut tops = DVec3::ZERO;
    let mut spread = Symmetric::default();
    for corner in corners {
        let height = plane.depth_of(corner) * secant;
        let middle = corner + up * (height / 2.0);
        let top = corner + up * height;
        heights += height;
        middles += middle;
        moment += middle * height;
        tops += top;
        spread = spread + Symmetric::outer(top, top);
    }
    let spread = (spread + Symmetric::outer(tops, tops)) * (1.0 / 12.0);
    Cut {
        volume: area * heights / 3.0,
        moment: (moment + middles * heights) * (area / 12.0),
        waterplane: Waterplane { area: 1.0, moment: tops / 3.0, spread }.scaled(area * secant),
    }
}

/// The faces of a shape. Those of a round one stay aligned with the world as it rolls, so that it favours no angle.
fn faces_of(form: &ConvexShape, hull_from_world: &DMat3) -> Vec<Face> {
    let up = hull_from_world.y_axis;
    match *form {
        ConvexShape::Box(axes) => {
            let mut faces = Vec::new();
            for axis in 0..3 {
                for side in [1.0, -1.0] {
                    let middle = axes[axis] * side;
                    let u = axes[(axis + 1) % 3] * side;
                    let v = axes[(axis + 2) % 3];
                    faces.push(Face::from_slice(&[middle - u - v, middle + u - v, middle + u + v, middle - u + v]));
                }
            }
            faces
        }
        ConvexShape::Sphere { radius } => {
            revolve(&capsule_profile(radius, 0.0), up, hull_from_world.x_axis, BALL_SIDES)
        }
        ConvexShape::Cylinder { radius, axis, half_length } => {
            let profile = [[0.0, -half_length], [radius, -half_length], [radius, half_length], [0.0, half_length]];
            revolve(&profile.map(DVec2::from), axis, perpendicular_toward(axis, up).0, CYLINDER_SIDES)
        }
        ConvexShape::Capsule { radius, axis, half_length } => {
            revolve(&capsule_profile(radius, half_length), axis, perpendicular_toward(axis, up).0, BALL_SIDES)
        }
        ConvexShape::Polyhedron(ref triangles) => triangles.iter().map(|triangle| Face::from_slice(triangle)).collect(),
    }
}

/// A capsule's outline as radii and heights, from the lower pole to the upper.
fn capsule_profile(radius: f64, half_length: f64) -> Vec<DVec2> {
    let step = PI / 2.0 / f64::from(DOME_BANDS);
    // The corners lie a little outside, so that each dome has its true volume.
    let corner_radius = radius * libm::pow(libm::cos(step / 2.0), -2.0 / 3.0);
    let mut upper = Vec::new();
    if half_length > 0.0 {
        upper.push(DVec2::new(radius, half_length));
    }
    for band in 0..=DOME_BANDS {
        upper.push(DVec2::from_angle(f64::from(band) * step) * corner_radius + DVec2::Y * half_length);
    }
    let mut profile: Vec<DVec2> = upper.iter().rev().map(|point| point.with_y(-point.y)).collect();
    profile.append(&mut upper);
    profile.dedup();
    profile
}

/// Sweeps a `profile` of radii and heights round `axis`, starting along `first`.
fn revolve(profile: &[DVec2], axis: DVec3, first: DVec3, sides: u32) -> Vec<Face> {
    let step = TAU / f64::from(sides);
    // The corners lie a little outside, so that each ring has its circle's area.
    let scale = (step / libm::sin(step)).sqrt();
    let mut spokes = Vec::new();
    for side in 0..=sides {
        let turn = DVec2::from_angle(f64::from(side) * step) * scale;
        spokes.push(first * turn.x + axis.cross(first) * turn.y);
    }
    let mut faces = Vec::with_capacity(profile.len() * spokes.len());
    for band in profile.windows(2) {
        for pair in spokes.windows(2) {
            let corner = |ring: usize, spoke: usize| pair[spoke] * band[ring].x + axis * band[ring].y;
            faces.push(Face::from_slice(&[corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)]));
        }
    }
    faces
}

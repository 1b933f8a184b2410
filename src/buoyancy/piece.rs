//! `Piece`: one convex piece of a floating prop's hull, placed relative to the centre of mass. Buoyancy cuts each piece
//! with the water's plane, and sums the results.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::cut::ConvexShape;
use super::facets::Facets;
use super::part::Part;
use super::precision::double::prism::{Cut, Plane};
use crate::geometry::horizontal;
use crate::water::Extent;

/// Vectors are in the prop's axes, and points are measured from the prop's centre of mass.
#[derive(Clone, Debug)]
pub struct Piece {
    pub form: ConvexShape,
    /// The centre of the shape `form`.
    center: DVec3,
    /// The factor on the piece's volume. A negative one cancels an overlap.
    pub weight: f64,
    pub centroid: DVec3,
    /// The half-axes of the box that has the same second moments as the piece.
    spread: DMat3,
    /// The half-axes of the piece's bounding box about its centroid.
    reach: DMat3,
}

impl Piece {
    pub fn new(part: Part, center_of_mass: DVec3) -> Self {
        let properties = part.shape.mass_properties(1.0);
        let inertia = properties.reconstruct_inertia_matrix();
        let gyration = DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z) / properties.mass();
        let bounds = part.shape.compute_local_aabb();
        let reach = (bounds.maxs - properties.local_com).max(properties.local_com - bounds.mins);
        let axes = DMat3::from_quat(part.pose.rotation);
        Self {
            center: part.pose.translation - center_of_mass,
            weight: part.weight,
            centroid: part.pose * properties.local_com - center_of_mass,
            spread: axes * DMat3::from_diagonal(spread_of(gyration, reach)),
            reach: axes * DMat3::from_diagonal(reach),
            form: part.form,
        }
    }

    /// The part of the piece under `plane`, before its weight is applied.
    pub fn cut(&self, plane: &Plane) -> Cut {
        self.form.cut(self.center, plane)
    }

    /// Moves a `plane` that may be infinitely far away to just outside the piece, where it cuts off the same volume.
    pub fn clamp_plane(&self, plane: &Plane) -> Plane {
        let reach = (self.reach.transpose() * plane.normal).abs().element_sum();
        let depth = plane.depth_of(self.centroid).clamp(-2.0 * reach, 2.0 * reach);
        Plane { normal: plane.normal, distance: plane.normal.dot(self.centroid) + depth }
    }

    /// How far the piece reaches from its centroid along the unit vector `direction`.
    pub fn support(&self, direction: DVec3) -> f64 {
        self.form.support(direction) + (self.center - self.centroid).dot(direction)
    }

    pub fn facets(&self, world_from_hull: &DMat3) -> Facets {
        Facets::new(&self.form, self.center, self.centroid, world_from_hull)
    }

    /// The piece's extent, in a hull whose extent is `whole` and whose centroid is `hull_centroid`.
    pub fn extent(&self, whole: &Extent, hull_centroid: DVec3, world_from_hull: &DMat3) -> Extent {
        let spread = *world_from_hull * self.spread;
        Extent {
            center: whole.center + *world_from_hull * (self.centroid - hull_centroid),
            half_axes: [0, 1, 2].map(|axis| horizontal(spread.col(axis)).as_vec2()),
            reach: (*world_from_hull * self.reach).abs() * DVec3::ONE,
            ..*whole
        }
    }
}

/// Half the extents of the box that has these squared radii of `gyration`. It is never quite flat.
pub fn spread_of(gyration: DVec3, reach: DVec3) -> DVec3 {
    (1.5 * (gyration.yzx() + gyration.zxy() - gyration)).max(1e-6 * reach * reach).map(f64::sqrt)
}

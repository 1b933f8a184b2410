//! Sliding along several planes at once.

use glam::DVec3;
use smallvec::SmallVec;

pub type Normals = SmallVec<[DVec3; 8]>;

/// The nearest vector to `wanted` that goes into none of the planes with these `normals`. It is never longer.
pub fn slide(wanted: DVec3, normals: &[DVec3]) -> DVec3 {
    let least = -1e-9 * wanted.length();
    let is_allowed = |vector: &DVec3| normals.iter().all(|normal| vector.dot(*normal) >= least);
    if is_allowed(&wanted) {
        return wanted;
    }
    let along_planes = normals.iter().map(|normal| wanted.reject_from_normalized(*normal));
    let along_creases = normals.iter().enumerate().flat_map(|(index, first)| {
        let crease = |second: &DVec3| first.cross(*second).try_normalize();
        normals[..index].iter().filter_map(crease).map(|crease| wanted.project_onto_normalized(crease))
    });
    let allowed = along_planes.chain(along_creases).filter(is_allowed);
    allowed.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(DVec3::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_slides_along_a_plane_then_a_crease_and_stops_in_a_corner() {
        let wanted = DVec3::new(-1.0, -2.0, -3.0);
        assert_eq!(slide(wanted, &[DVec3::NEG_X]), wanted);
        assert_eq!(slide(wanted, &[DVec3::X, DVec3::NEG_Y]), DVec3::new(0.0, -2.0, -3.0));
        assert_eq!(slide(wanted, &[DVec3::X, DVec3::Y]), DVec3::new(0.0, 0.0, -3.0));
        assert_eq!(slide(wanted, &DVec3::AXES), DVec3::ZERO);
    }
}

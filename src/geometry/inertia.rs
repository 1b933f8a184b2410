//! Builds Rapier's mass properties from a mass and an inertia tensor.

use glam::{DMat3, DQuat, DVec3};
use rapier3d_f64::na::Matrix3;
use rapier3d_f64::prelude::MassProperties;

/// This function replaces Rapier's `with_inertia_matrix`, which calls the system's `cos` and so rounds differently on
/// each system.
pub fn mass_properties(center: DVec3, mass: f64, inertia: DMat3) -> MassProperties {
    let eigen = Matrix3::from_column_slice(&inertia.to_cols_array()).symmetric_eigen();
    let axes = DMat3::from_cols_slice(eigen.eigenvectors.as_slice());
    let frame = DQuat::from_mat3(&(axes * axes.determinant().signum())).normalize();
    let moments = DVec3::from_slice(eigen.eigenvalues.as_slice()).max(DVec3::ZERO);
    MassProperties::with_principal_inertia_frame(center, mass, moments, frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_principal_axes_give_back_the_inertia() {
        for moments in [[1.0, 2.0, 3.0], [5.0, 5.0, 1.0], [2.0, 2.0, 2.0], [9.0, 0.001, 4.0]] {
            for angle in [0.0, 0.7, 2.0, 4.0] {
                let turn = DMat3::from_axis_angle(DVec3::new(0.6, 0.48, 0.64), angle);
                let inertia = turn * DMat3::from_diagonal(moments.into()) * turn.transpose();
                let found = mass_properties(DVec3::ZERO, 1.0, inertia).reconstruct_inertia_matrix();
                assert!(found.abs_diff_eq(inertia, 1e-9), "{found} for {inertia}");
            }
        }
    }
}

//! The sum of the waves for the water that rests at one place.

use glam::DVec2;

use super::wave::Wave;

/// How the waves move the water that rests at one place.
#[derive(Default)]
pub struct Displacement {
    pub sideways: DVec2,
    pub height: f64,
    pub height_gradient: DVec2,
    /// How the moved place changes as the rest place moves along X, and along Z.
    pub stretch_x: DVec2,
    pub stretch_z: DVec2,
}

impl Displacement {
    pub fn at(waves: &[Wave], rest: DVec2, time: f64) -> Self {
        let mut total = Self { stretch_x: DVec2::X, stretch_z: DVec2::Y, ..Self::default() };
        for wave in waves {
            let (sine, cosine) = libm::sincos(wave.angle(rest, time));
            let squeeze = wave.sideways * wave.wavenumber * cosine;
            total.sideways -= wave.direction * (wave.sideways * sine);
            total.height += wave.amplitude * cosine;
            total.height_gradient -= wave.direction * (wave.amplitude * wave.wavenumber * sine);
            total.stretch_x -= wave.direction * wave.direction.x * squeeze;
            total.stretch_z -= wave.direction * wave.direction.y * squeeze;
        }
        total
    }

    /// The move of the rest place that gives this `change` in the moved place.
    pub fn unstretch(&self, change: DVec2) -> DVec2 {
        // At a total steepness of 1 a crest is a cusp, where the stretch has no inverse.
        let along_x = self.stretch_x + DVec2::X * 1e-6;
        let along_z = self.stretch_z + DVec2::Y * 1e-6;
        let scale = 1.0 / (along_x.x * along_z.y - along_x.y * along_z.x);
        let for_x = DVec2::new(along_z.y * scale, along_x.y * -scale);
        let for_z = DVec2::new(along_z.x * -scale, along_x.x * scale);
        for_x * change.x + for_z * change.y
    }
}

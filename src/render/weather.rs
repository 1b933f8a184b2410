//! Darkens the sky and the sunlight as the wind on the sea rises.

use glam::{DVec3, Vec3};

use super::gl::Program;
use crate::geometry::horizontal;
use crate::water::{Mode, Water};

#[derive(Clone, Copy)]
pub struct Weather {
    gloom: f32,
}

impl Weather {
    pub const CLEAR: Self = Self { gloom: 0.0 };

    pub fn over(water: &Water, eye: DVec3) -> Self {
        let column = water.column(horizontal(eye), Mode::StillWater);
        let glooms = column.bodies().filter_map(|(body, _)| Some(body.settings.wind_sea()?.gloom()));
        Self { gloom: glooms.fold(0.0, f64::max) as f32 }
    }

    pub fn apply(self, program: &Program) {
        program
            .set("gloom", self.gloom)
            .set("sunlight", Vec3::new(1.08, 0.98, 0.8).lerp(Vec3::new(0.42, 0.39, 0.33), self.gloom))
            .set("horizon", Vec3::new(0.56, 0.72, 0.88).lerp(Vec3::new(0.36, 0.42, 0.48), self.gloom));
    }
}

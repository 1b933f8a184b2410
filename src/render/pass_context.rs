//! What every pass of a frame shares: the programs, the view, and the textures that light and water read.

use std::f64::consts::TAU;
use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, UVec2, Vec3, Vec4};

use super::gl::{DrawState, Format, Mesh, Program, Programs, Target, Texture};
use super::quality::Budget;
use super::shadows::Shadows;
use super::shapes::PrimitiveMesh;
use super::view::RenderView;
use super::weather::Weather;
use super::{Quality, shaders};
use crate::water::Wave;

/// The GPU resources that last from frame to frame.
pub struct RenderResources {
    pub budget: Budget,
    pub programs: Programs,
    pub square: Mesh,
    pub cube: Mesh,
    pub ball: Mesh,
    pub shadows: Shadows,
    pub wakes: Target,
    /// The corner of the map of wakes, relative to the render origin, and one over its side.
    pub wake_area: Vec3,
    pub weather: Weather,
    noise: Target,
    sky: Target,
    ripples: Target,
    /// The ripples and the noise again without mipmaps, which a software renderer reads twice as fast.
    plain_ripples: Target,
    plain_noise: Target,
}

impl RenderResources {
    pub fn new(quality: Quality) -> Result<Self> {
        let budget = quality.budget();
        let texture = |format, side| Texture::new(format, UVec2::splat(side));
        let smooth = quality != Quality::Low;
        let resources = Self {
            budget,
            programs: Programs::new(shaders::definitions(quality)),
            square: Mesh::square(),
            cube: PrimitiveMesh::Box.mesh(),
            ball: PrimitiveMesh::Capsule(20).mesh(),
            shadows: Shadows::new(budget.shadow_side)?,
            wakes: Target::new(texture(Format::Halves, budget.wake_side))?,
            wake_area: Vec3::ZERO,
            weather: Weather::CLEAR,
            noise: Target::new(texture(Format::Bytes, 512).tiling(smooth))?,
            sky: Target::new(texture(Format::Bytes, budget.sky_side))?,
            ripples: Target::new(texture(Format::Bytes, budget.ripple_side).tiling(smooth))?,
            plain_ripples: Target::new(texture(Format::Bytes, budget.ripple_side).repeating())?,
            plain_noise: Target::new(texture(Format::Bytes, 512).repeating())?,
        };
        for (file, target) in [("bake_noise.glsl", &resources.noise), ("bake_sky.glsl", &resources.sky)] {
            Weather::CLEAR.apply(&*resources.programs.bind(file, &[])?);
            resources.draw_fullscreen(target);
        }
        resources.noise.texture().update_mipmaps();
        resources.plain_noise.copy_from(&resources.noise);
        Ok(resources)
    }

    /// Runs the bound program over the whole of `target`.
    pub fn draw_fullscreen(&self, target: &Target) {
        target.bind();
        DrawState::FLAT.apply();
        self.square.draw();
    }

    /// Redraws the tiling texture of small ripples for this `time`.
    pub fn update_ripples(&self, time: f64) -> Result<()> {
        const COUNT: usize = 28;
        /// This is less than real gravity, whose wave speeds look frantic on a pattern that is also stretched to other
        /// sizes.
        const RIPPLE_GRAVITY: f64 = 3.0;
        const SIDE: f64 = 4.0;
        let mut random = fastrand::Rng::with_seed(5);
        let ripples: [Vec4; COUNT] = std::array::from_fn(|index| {
            let wanted = 2.2 * 7.5_f64.powf(index as f64 / COUNT as f64);
            // The golden angle spreads the headings evenly.
            let turns = (DVec2::from_angle(2.4 * index as f64 + random.f64()) * wanted).round();
            let frequency = Wave::frequency_of(TAU * turns.length() / SIDE, RIPPLE_GRAVITY);
            let phase = (random.f64() - frequency * time / TAU).fract();
            turns.extend(phase).extend(0.17 * wanted.powf(-0.3)).as_vec4()
        });
        self.programs
            .bind("ripples.glsl", &[])?
            .set("ripples", ripples.as_slice())
            .set("time", time)
            .texture("noise", self.noise.texture());
        self.draw_fullscreen(&self.ripples);
        self.ripples.texture().update_mipmaps();
        self.plain_ripples.copy_from(&self.ripples);
        Ok(())
    }
}

/// What one render pass draws with.
#[derive(Clone, Copy)]
pub struct PassContext<'a> {
    pub resources: &'a RenderResources,
    pub view: &'a RenderView,
    pub time: f64,
    /// The size of the target that is being drawn to.
    pub size: UVec2,
}

impl PassContext<'_> {
    /// Binds a program, with whichever of the shared uniforms it has.
    pub fn program(&self, file: &'static str, flags: &[&'static str]) -> Result<Rc<Program>> {
        let resources = self.resources;
        let program =
            resources.programs.bind(file, &[flags, &[shaders::flag("CUT", self.view.camera.is_cutaway())]].concat())?;
        self.view.apply(&program);
        resources.shadows.apply(&program);
        resources.weather.apply(&program);
        program
            .set("time", self.time)
            .set("pixel", self.size.as_vec2().recip())
            .set("wake_area", resources.wake_area)
            .texture("wakes", resources.wakes.texture())
            .texture("noise", resources.noise.texture())
            .texture("sky", resources.sky.texture())
            .texture("ripples", resources.ripples.texture())
            .texture("plain_ripples", resources.plain_ripples.texture())
            .texture("plain_noise", resources.plain_noise.texture());
        Ok(program)
    }
}

//! The render pipeline: the passes that draw a frame, in order. Shadows and the dry scene come first, then the water,
//! the particles, what is translucent, and anti-aliasing.

use anyhow::Result;
use glam::UVec2;

use super::effects::Effects;
use super::figure::{PosedFigure, Skins, add_figure, add_if_distant};
use super::gl::{Depth, DrawState, Faces, Rectangle};
use super::objects::{ObjectBatches, Shading};
use super::overlay::draw_overlay;
use super::targets::FrameTargets;
use super::terrain::TerrainMeshes;

use super::gates::add_gates;
use super::pass_context::{PassContext, RenderResources};
use super::ropes::add_ropes;
use super::triggers::add_triggers;
use super::view::RenderView;
use super::water::{EyeImmersion, SurfacePass, Surfaces, daylight, draw_volumes};
use super::weather::Weather;
use super::{Figure, Frame, Quality, Rgba, cutaway};
use crate::sim::CharacterModel;

pub struct Pipeline {
    pub quality: Quality,
    pub resources: RenderResources,

    targets: FrameTargets,
    objects: ObjectBatches,
    skins: Skins,
    terrain: TerrainMeshes,
    surfaces: Surfaces,
}

impl Pipeline {
    pub fn new(quality: Quality) -> Result<Self> {
        Ok(Self {
            quality,
            resources: RenderResources::new(quality)?,

            targets: FrameTargets::new(UVec2::ONE)?,
            objects: ObjectBatches::default(),
            skins: Skins::default(),
            terrain: TerrainMeshes::default(),
            surfaces: Surfaces::default(),
        })
    }

    /// Draws the frame off screen, ready for [`Self::present`].
    pub fn render(&mut self, frame: &Frame, view: &RenderView, effects: &Effects, max_pixels: f64) -> Result<()> {
        self.prepare(frame, view, effects, max_pixels)?;
        let Self { resources, targets, objects, skins, terrain, .. } = &*self;
        let pass = PassContext { resources, view, time: frame.water.time, size: targets.dry.size() };

        resources.shadows.render_cascades(view, |view| {
            let pass = PassContext { view, ..pass };
            objects.draw_shadows(&pass)?;
            skins.draw_shadows(&pass)?;
            if self.quality == Quality::Low { Ok(()) } else { terrain.draw_shadows(&pass) }
        })?;

        // The order is roughly front to back, so that little is shaded and then covered.
        targets.dry.clear(None);
        skins.draw(&pass, &[Shading::Uncut, Shading::Fading])?;
        objects.draw(
            &pass,
            &[Shading::Smooth, Shading::Uncut, Shading::Fading, Shading::Mottled, Shading::Trim, Shading::Grid],
        )?;
        objects.draw(&pass, &[Shading::Distant])?;
        terrain.draw(&pass)?;
        objects.draw(&pass, &[Shading::Floor])?;
        pass.program("sky.glsl", &[])?;
        DrawState { depth: Depth::Test, ..DrawState::FLAT }.apply();
        resources.square.draw();

        if view.camera.is_cutaway() {
            self.render_cutaway(&pass, frame)?;
        } else {
            self.render_water(&pass, frame)?;
        }
        effects.particles.draw(&pass, &frame.water, targets)?;
        targets.wet_over_dry.bind();
        objects.draw(&pass, &[Shading::Ghost])?;
        skins.draw(&pass, &[Shading::Ghost])?;

        pass.program("antialias.glsl", &[])?.texture("picture", targets.wet.texture());
        resources.draw_fullscreen(&targets.spare);
        Ok(())
    }

    fn prepare(&mut self, frame: &Frame, view: &RenderView, effects: &Effects, max_pixels: f64) -> Result<()> {
        let budget = self.resources.budget;
        let wanted = frame.camera.viewport.size();

        let scale = (budget.pixels.min(max_pixels) / wanted.element_product()).sqrt().min(budget.max_scale);
        let size = (wanted * scale).round().as_uvec2().max(UVec2::ONE);
        if size != self.targets.dry.size() {
            self.targets = FrameTargets::new(size)?;
        }
        self.skins.begin_frame();
        let ghosts = frame.ghosts.iter().map(|ghost| (&ghost.figure, Some(ghost.color)));
        let figures = frame.character.iter().map(|figure| (figure, None)).chain(ghosts);
        for ((figure, ghost), posed) in figures.zip(&effects.posed) {
            self.add_figure(view, &frame.character_model, figure, posed, ghost);
        }
        for (index, posed) in &effects.swimmers.posed {
            let swimmer = &frame.swimmers[*index];
            if let PosedFigure::Parts(parts) = posed
                && add_if_distant(&mut self.objects, view, self.targets.dry.size().y, &swimmer.figure, parts)
            {
                continue;
            }
            self.add_figure(view, &swimmer.model, &swimmer.figure, posed, None);
        }
        add_ropes(&mut self.objects, view, frame);
        add_triggers(&mut self.objects, view, frame);
        add_gates(&mut self.objects, view, frame);
        self.objects.gather(frame, view);
        self.terrain.update(frame, view, &budget);
        self.surfaces.update(frame, view, &self.resources)?;
        self.resources.shadows.fit_to_view(view);
        self.resources.weather = Weather::over(&frame.water, view.eye());
        self.resources.update_ripples(frame.water.time)?;
        effects.wakes.draw(&mut self.resources, view)
    }

    fn add_figure(
        &mut self,
        view: &RenderView,
        model: &CharacterModel,
        figure: &Figure,
        posed: &PosedFigure,
        ghost: Option<Rgba>,
    ) {
        match posed {
            PosedFigure::Bones(bones) => {
                self.skins.add(view, model.rig.as_ref().expect("only a rig has bones"), figure, bones, ghost);
            }
            PosedFigure::Parts(parts) => add_figure(&mut self.objects, view, figure, parts, ghost),
        }
    }

    fn render_water(&self, pass: &PassContext<'_>, frame: &Frame) -> Result<()> {
        let targets = &self.targets;
        let immersion = EyeImmersion::at(pass.view.eye(), &frame.water);
        let prepare = |program: &_| {
            targets.bind_dry_scene(program);
            immersion.apply(program);
        };
        if immersion.is_partly_under() {
            immersion.apply(pass.program("glow.glsl", &[])?.set("daylight", daylight(pass.view.eye(), &frame.ground)));
            self.resources.draw_fullscreen(&targets.glow);
            targets.wet.clear(None);
            prepare(&*pass.program("underwater.glsl", &[])?);
            DrawState::SOLID.apply();
            self.resources.square.draw();
            self.surfaces.draw(pass, frame, SurfacePass::Underside, prepare)?;
        } else {
            targets.wet.copy_from(&targets.dry);
        }
        if !immersion.is_partly_above() {
            return Ok(());
        }
        let faces = if immersion.is_partly_under() { Faces::Front } else { Faces::Both };
        self.surfaces.draw(pass, frame, SurfacePass::Top(faces), prepare)?;
        self.surfaces.draw(pass, frame, SurfacePass::Walls, prepare)?;
        draw_volumes(pass, frame, &immersion, targets)
    }

    /// Draws the water in section, its surface behind the cut, and then the faces that the cut opens in what is solid.
    fn render_cutaway(&self, pass: &PassContext<'_>, frame: &Frame) -> Result<()> {
        let targets = &self.targets;
        let prepare = |program: &_| targets.bind_dry_scene(program);
        targets.wet.copy_from(&targets.dry);
        cutaway::draw_water(pass, frame, prepare)?;
        for side in [SurfacePass::Underside, SurfacePass::Top(Faces::Front), SurfacePass::Walls] {
            self.surfaces.draw(pass, frame, side, prepare)?;
        }
        draw_volumes(pass, frame, &EyeImmersion::DRY, targets)?;
        targets.wet_over_dry.bind();
        self.objects.draw_caps(pass)?;
        cutaway::draw_earth(pass, frame)
    }

    /// The size that the last frame was drawn at.
    pub fn resolution(&self) -> UVec2 {
        self.targets.dry.size()
    }

    /// Scales the last frame to whatever target is bound.
    pub fn present(&self) -> Result<()> {
        self.resources.programs.bind("present.glsl", &[])?.texture("picture", self.targets.spare.texture());
        DrawState::FLAT.apply();
        self.resources.square.draw();
        Ok(())
    }

    pub fn overlay(&self, frame: &Frame, view: &RenderView, area: Rectangle) -> Result<()> {
        let pass = PassContext { resources: &self.resources, view, time: frame.water.time, size: area.size };
        draw_overlay(&pass, frame, area, self.targets.dry.depth())
    }
}

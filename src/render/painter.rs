//! The passes that make a picture, in order, at one quality.

use anyhow::Result;
use glam::UVec2;

use super::canvas::Canvas;
use super::effects::Effects;
use super::figure::{Skins, add_figure};
use super::gl::{Depth, Faces, Rectangle, State};
use super::land::Land;
use super::objects::{Finish, Objects};
use super::overlay::draw_overlay;

use super::rings::add_rings;
use super::stage::{RenderResources, Stage};
use super::view::View;
use super::water::{Immersion, Side, Surfaces, daylight, draw_volumes};
use super::weather::Weather;
use super::{Frame, Quality};

pub struct Painter {
    pub quality: Quality,
    pub resources: RenderResources,

    canvas: Canvas,
    objects: Objects,
    skins: Skins,
    land: Land,
    surfaces: Surfaces,
}

impl Painter {
    pub fn new(quality: Quality) -> Result<Self> {
        Ok(Self {
            quality,
            resources: RenderResources::new(quality)?,

            canvas: Canvas::new(UVec2::ONE)?,
            objects: Objects::default(),
            skins: Skins::default(),
            land: Land::default(),
            surfaces: Surfaces::default(),
        })
    }

    /// Leaves the picture for [`Self::present`].
    pub fn paint(&mut self, frame: &Frame, view: &View, effects: &Effects, most_pixels: f64) -> Result<()> {
        self.prepare(frame, view, effects, most_pixels)?;
        let Self { resources, canvas, objects, skins, land, .. } = &*self;
        let stage = Stage { resources, view, time: frame.water.time, size: canvas.dry.size() };

        resources.shadows.cast(view, |view| {
            let stage = Stage { view, ..stage };
            objects.draw_shadows(&stage)?;
            skins.draw_shadows(&stage)?;
            if self.quality == Quality::Low { Ok(()) } else { land.draw_shadows(&stage) }
        })?;

        // Roughly from front to back, so that little is shaded and then covered.
        canvas.dry.clear(None);
        skins.draw(&stage, &[Finish::Smooth, Finish::Fading])?;
        objects.draw(&stage, &[Finish::Smooth, Finish::Fading, Finish::Trim, Finish::Grid])?;
        land.draw(&stage)?;
        objects.draw(&stage, &[Finish::Floor])?;
        stage.program("sky.glsl", &[])?;
        State { depth: Depth::Test, ..State::FLAT }.apply();
        resources.square.draw();

        self.paint_water(&stage, frame)?;
        effects.particles.draw(&stage, &frame.water, canvas)?;
        canvas.wet_over_dry.bind();
        objects.draw(&stage, &[Finish::Ghost])?;
        skins.draw(&stage, &[Finish::Ghost])?;

        stage.program("antialias.glsl", &[])?.texture("picture", canvas.wet.texture());
        resources.cover(&canvas.spare);
        Ok(())
    }

    fn prepare(&mut self, frame: &Frame, view: &View, effects: &Effects, most_pixels: f64) -> Result<()> {
        let (budget, wanted) = (self.resources.budget, frame.camera.viewport.size());

        let scale = (budget.pixels.min(most_pixels) / wanted.element_product()).sqrt().min(budget.largest_scale);
        let size = (wanted * scale).round().as_uvec2().max(UVec2::ONE);
        if size != self.canvas.dry.size() {
            self.canvas = Canvas::new(size)?;
        }
        self.skins.follow(frame.character_model.rig.as_ref());
        let ghosts =
            frame.ghosts.iter().zip(&effects.ghosts).map(|(ghost, limbs)| (&ghost.figure, limbs, Some(ghost.color)));
        for (figure, limbs, ghost) in
            frame.character.iter().map(|figure| (figure, &effects.character, None)).chain(ghosts)
        {
            match frame.character_model.rig {
                Some(_) => self.skins.add(view, &frame.character_model, figure, limbs, ghost),
                None => add_figure(&mut self.objects, view, figure, limbs, ghost),
            }
        }
        add_rings(&mut self.objects, view, frame);
        self.objects.gather(frame, view);
        self.land.update(frame, view, &budget);
        self.surfaces.update(frame, view, &self.resources)?;
        self.resources.shadows.follow(view);
        self.resources.weather = Weather::over(&frame.water, view.eye());
        self.resources.stir_ripples(frame.water.time)?;
        effects.wakes.draw(&mut self.resources, view)
    }

    fn paint_water(&self, stage: &Stage<'_>, frame: &Frame) -> Result<()> {
        let canvas = &self.canvas;
        let immersion = Immersion::at(stage.view.eye(), &frame.water);
        let prepare = |program: &_| {
            canvas.show_dry_scene(program);
            immersion.apply(program);
        };
        if immersion.is_partly_under() {
            immersion
                .apply(stage.program("glow.glsl", &[])?.set("daylight", daylight(stage.view.eye(), &frame.ground)));
            self.resources.cover(&canvas.glow);
            canvas.wet.clear(None);
            prepare(&*stage.program("underwater.glsl", &[])?);
            State::SOLID.apply();
            self.resources.square.draw();
            self.surfaces.draw(stage, frame, Side::Underside, prepare)?;
        } else {
            canvas.wet.copy_from(&canvas.dry);
        }
        if !immersion.is_partly_above() {
            return Ok(());
        }
        let faces = if immersion.is_partly_under() { Faces::Front } else { Faces::Both };
        self.surfaces.draw(stage, frame, Side::Top(faces), prepare)?;
        self.surfaces.draw(stage, frame, Side::Walls, prepare)?;
        draw_volumes(stage, frame, &immersion, canvas)
    }

    /// The size that the last picture was drawn at.
    pub fn resolution(&self) -> UVec2 {
        self.canvas.dry.size()
    }

    /// Scales the last picture to whatever is bound.
    pub fn present(&self) -> Result<()> {
        self.resources.programs.bind("present.glsl", &[])?.texture("picture", self.canvas.spare.texture());
        State::FLAT.apply();
        self.resources.square.draw();
        Ok(())
    }

    pub fn overlay(&self, frame: &Frame, view: &View, area: Rectangle) -> Result<()> {
        let stage = Stage { resources: &self.resources, view, time: frame.water.time, size: area.size };
        draw_overlay(&stage, frame, area, self.canvas.dry.depth())
    }
}

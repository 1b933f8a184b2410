//! What moves in the picture and acts on nothing: splashes, bubbles, wakes, and the figures' limbs.

mod moves;
mod particles;
mod wakes;
mod white_water;

use glam::{DVec2, DVec3};
use moves::MoveEffects;
use particles::Particles;
use wakes::Wakes;

use super::figure::{Animation, History};
use super::{Figure, Frame, Prop, Splash};
use crate::character::State;
use crate::geometry::{at_height, heading_vector, horizontal};
use crate::water::{Mode, Query, Sample, Water};

/// Nothing further from the eye leaves a wake or shows its stream.
const RANGE: f64 = 30.0;
/// The nearest this many props leave wakes.
const MOST_WAKES: usize = 24;
/// A longer frame is a jump in time, which effects do not follow.
const LONGEST_STEP: f64 = 0.25;

/// The velocity at which a stream of this force is shown: about what it gives the default swimmer.
pub fn stream_velocity(force: DVec3) -> DVec3 {
    (force / 2000.0).clamp_length_max(6.0)
}

/// Something that cuts the surface.
struct Floater {
    /// On the surface.
    position: DVec3,
    radius: f64,
    /// From the middle to one end of a long thing, less its radius.
    reach: DVec2,
    /// Through the water.
    velocity: DVec3,
    current: DVec3,
}

impl Floater {
    /// `None` unless the surface lies within `half_height` of `center`.
    fn at(sample: &Sample, center: DVec3, half_height: f64, radius: f64, velocity: DVec3) -> Option<Self> {
        let is_cut = sample.water.is_some() && (sample.height - center.y).abs() < half_height;
        is_cut.then(|| Self {
            position: center.with_y(sample.height),
            radius,
            reach: DVec2::ZERO,
            velocity: velocity - sample.velocity,
            current: sample.flow,
        })
    }

    fn of_figure(figure: &Figure, water: &Water) -> Option<Self> {
        let half = figure.height / 2.0;
        let center = figure.feet + DVec3::Y * half;
        Self::at(&water.sample_without_depth(center, Mode::Default), center, half, 0.3 * half, figure.velocity)
    }

    fn of_prop(prop: &Prop, water: &Water) -> Option<Self> {
        let (own, upright) = (prop.bounds, prop.bounds.transform_by(&prop.pose));
        let mut axes = DVec3::AXES.map(|axis| horizontal(prop.pose.rotation * (axis * own.half_extents())));
        axes.sort_by(|a, b| b.length().total_cmp(&a.length()));
        let radius = axes[1].length();
        let query = Query { through_hulls: !prop.air.is_empty(), ..Query::default() };
        let floater = Self::at(
            &water.sample_without_depth(upright.center(), query),
            upright.center(),
            upright.half_extents().y,
            radius.min(3.0),
            prop.velocity,
        )?;
        Some(Self { reach: axes[0] - axes[0].clamp_length_max(radius), ..floater })
    }
}

#[derive(Default)]
pub struct Effects {
    pub particles: Particles,
    pub wakes: Wakes,
    pub character: Animation,
    pub ghosts: Vec<Animation>,
    history: History,
    moves: MoveEffects,
}

impl Effects {
    pub fn advance(&mut self, frame: &Frame, most_particles: usize) {
        let (water, eye, seconds) = (&frame.water, frame.camera.position, frame.seconds.clamp(0.0, LONGEST_STEP));
        self.ghosts.resize_with(frame.ghosts.len(), Animation::default);
        for (ghost, animation) in frame.ghosts.iter().zip(&mut self.ghosts) {
            animation.advance(&ghost.figure, frame, frame.real_seconds.min(LONGEST_STEP));
        }
        if let Some(figure) = &frame.character {
            self.history.advance(&mut self.character, figure, frame, seconds);
        }

        self.particles.advance(frame, seconds, most_particles);
        white_water::stir(&mut self.particles, water, eye, seconds);
        self.wakes.advance(seconds);
        let broken =
            frame.character.as_ref().and_then(|figure| self.moves.advance(figure, water, &mut self.particles, seconds));
        for splash in frame
            .events
            .iter()
            .filter_map(Splash::of)
            .chain(broken)
            .filter(|splash| splash.position.distance(eye) < 5.0 * RANGE)
        {
            if let Some(settings) = water.registry.splash_of(&splash.water) {
                self.particles.splash(water, &splash, settings);
                self.wakes.splash(&splash);
            }
        }
        let range = |prop: &Prop| prop.pose.translation.distance(eye);
        let mut near: Vec<&Prop> = frame.props.iter().filter(|prop| range(prop) < RANGE).collect();
        near.sort_by(|a, b| range(a).total_cmp(&range(b)));
        for floater in
            near.iter().take(4 * MOST_WAKES).filter_map(|prop| Floater::of_prop(prop, water)).take(MOST_WAKES)
        {
            self.wakes.trail(&floater, seconds, false);
        }
        let Some(figure) = &frame.character else { return };
        if let Some(floater) = Floater::of_figure(figure, water) {
            self.wakes.trail(&floater, seconds, true);
            let kicking = if figure.state == State::Swim { 0.6 * figure.height } else { 0.0 };
            self.particles.kick(&floater, at_height(heading_vector(figure.facing), 0.0) * -kicking, seconds);
        } else if figure.diving {
            self.particles.breathe(figure, water, seconds);
        }
    }
}

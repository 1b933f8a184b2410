//! Visual effects, which never affect the simulation: splashes, bubbles, wakes and the figures' animation.

mod air_bubbles;
mod moves;
mod particles;
mod surface_contact;
mod swimmers;
mod wakes;
mod whirlpools;
mod white_water;

pub use particles::stream_velocity;

use self::moves::MoveEffects;
use self::particles::Particles;
use self::particles::RANGE;
use self::surface_contact::SurfaceContact;
use self::swimmers::SwimmerFigures;
use self::wakes::Wakes;
use super::figure::{Animation, History, PosedFigure};
use super::{Frame, Prop, Splash};
use crate::character::State;
use crate::geometry::{at_height, heading_vector};
use crate::sorting::sort_by_number;

/// The nearest this many props leave wakes.
const MAX_WAKES: usize = 24;
/// A longer frame is a jump in time, which effects do not follow.
const MAX_STEP_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Effects {
    pub particles: Particles,
    pub wakes: Wakes,
    pub character: Animation,
    /// The posed body of the character, if there is one, and then of each ghost.
    pub posed: Vec<PosedFigure>,
    pub swimmers: SwimmerFigures,
    ghosts: Vec<Animation>,
    history: History,
    moves: MoveEffects,
}

impl Effects {
    pub fn advance(&mut self, frame: &Frame, max_particles: usize) {
        let water = &frame.water;
        let eye = frame.camera.position;
        let seconds = frame.seconds.clamp(0.0, MAX_STEP_SECONDS);
        self.posed.clear();
        if let Some(figure) = &frame.character {
            self.history.advance(&mut self.character, figure, frame, seconds);
            self.posed.push(PosedFigure::of(figure, frame, &mut self.character, seconds));
        }
        self.ghosts.resize_with(frame.ghosts.len(), Animation::default);
        for (ghost, animation) in frame.ghosts.iter().zip(&mut self.ghosts) {
            let seconds = frame.real_seconds.min(MAX_STEP_SECONDS);
            animation.advance(&ghost.figure, frame, seconds);
            self.posed.push(PosedFigure::of(&ghost.figure, frame, animation, seconds));
        }

        self.particles.advance(frame, seconds, max_particles);
        white_water::emit_white_water(&mut self.particles, water, eye, seconds);
        self.wakes.advance(seconds);
        self.swimmers.advance(frame, &mut self.wakes, seconds);
        whirlpools::show_whirlpools(frame, &mut self.particles, &mut self.wakes, seconds);
        air_bubbles::emit_air_bubbles(frame, &mut self.particles, seconds);
        let mut splashes: Vec<Splash> = frame.events.iter().filter_map(Splash::of).collect();
        if let Some(figure) = &frame.character {
            splashes.extend(self.moves.advance(figure, water, &mut self.particles, seconds));
        }
        for splash in splashes.into_iter().filter(|splash| splash.position.distance(eye) < 5.0 * RANGE) {
            if let Some(settings) = water.registry.splash_of(&splash.water) {
                self.particles.emit_splash(water, &splash, settings);
                self.wakes.add_splash(&splash);
            }
        }
        let range = |prop: &Prop| prop.pose.translation.distance(eye);
        let mut near: Vec<&Prop> = frame.props.iter().filter(|prop| range(prop) < RANGE).collect();
        sort_by_number(&mut near, |prop| range(prop));
        for contact in
            near.iter().take(4 * MAX_WAKES).filter_map(|prop| SurfaceContact::of_prop(prop, water)).take(MAX_WAKES)
        {
            self.wakes.add_trail(&contact, seconds, false);
        }
        let Some(figure) = &frame.character else { return };
        if let Some(contact) = SurfaceContact::of_figure(figure, water) {
            self.wakes.add_trail(&contact, seconds, true);
            let kicking = if figure.state == State::Swim { 0.6 * figure.height } else { 0.0 };
            self.particles.emit_kick_spray(&contact, at_height(heading_vector(figure.facing), 0.0) * -kicking, seconds);
        } else if figure.diving {
            self.particles.emit_diver_bubbles(figure, frame, seconds);
        }
    }
}

//! Choosing, blending and pacing the figure's stances.

use glam::{DQuat, DVec3, FloatExt};

use super::stance::{HEIGHT, Stance};
use crate::character::State;
use crate::geometry::{horizontal, smoothstep};
use crate::render::Figure;
use crate::water::{Mode, Water};

/// The seconds in which a change of stance gets about two thirds done.
const BLEND_SECONDS: f64 = 0.13;
const RUNNING_SPEED: f64 = 5.0;

#[derive(Clone, Copy)]
enum Gait {
    Walk,
    Fall,
    WaterJump,
    Mantle,
    Climb,
    Tread,
    Crawl,
    Stroke,
}

#[derive(Clone, Default)]
pub struct Animation {
    /// Of each [`Gait`]. All are 0 before the first frame.
    weights: [f64; 8],
    /// Smoothed, through the water when swimming, with Z along the facing.
    travel: DVec3,
    crouch: f64,
    step_phase: f64,
    stroke_phase: f64,
}

impl Animation {
    pub fn advance(&mut self, figure: &Figure, water: &Water, seconds: f64) {
        let is_first = self.weights == [0.0; 8];
        let ease = if is_first { 1.0 } else { 1.0 - (-seconds / BLEND_SECONDS).exp() };
        let mut velocity = figure.velocity;
        if figure.state == State::Swim {
            let middle = figure.feet + DVec3::Y * figure.height * figure.immersion / 2.0;
            velocity -= water.sample_without_depth(middle, Mode::Default).velocity;
        }
        self.travel = self.travel.lerp(DQuat::from_rotation_y(-figure.facing.to_radians()) * velocity, ease);
        self.crouch = self.crouch.lerp(f64::from(figure.crouching), ease);

        let (level_speed, speed) = (horizontal(self.travel).length(), self.travel.length());
        // It sinks and plunges feet first, unless it looks where it is going.
        let descent = (-self.travel.y - 0.6) * smoothstep((-figure.look.y - 30.0) / 20.0);
        let effort = if figure.diving { level_speed.max(self.travel.y).max(descent) } else { level_speed };
        let swimming = smoothstep((effort - 0.35) / 0.9);
        let mut wanted = [0.0; 8];
        let mut want = |gait: Gait, weight: f64| wanted[gait as usize] = weight;
        match figure.state {
            _ if figure.mantling => want(Gait::Mantle, 1.0),
            _ if figure.water_jumping => want(Gait::WaterJump, 1.0),
            State::Walk => want(Gait::Walk, 1.0),
            State::Fall | State::None => want(Gait::Fall, 1.0),
            State::Climb => want(Gait::Climb, 1.0),
            State::Swim => {
                want(Gait::Tread, 1.0 - swimming);
                want(if figure.diving { Gait::Stroke } else { Gait::Crawl }, swimming);
            }
        }
        self.weights = std::array::from_fn(|gait| self.weights[gait].lerp(wanted[gait], ease));

        let steps = if figure.state == State::Climb { 0.8 * self.travel.y } else { 0.75 * level_speed.sqrt() };
        self.step_phase = (self.step_phase + seconds * steps.clamp(-3.0, 3.0)).rem_euclid(1.0);
        let paced = self.stroke_phase + seconds * (0.5 + 0.13 * speed.min(8.0));
        self.stroke_phase = figure.stroke_phase.unwrap_or(paced).rem_euclid(1.0);
    }

    pub(super) fn stance(&self, figure: &Figure) -> Stance {
        let (step, stroke) = (self.step_phase as f32, self.stroke_phase as f32);
        let travel = (self.travel.with_y(0.0) / RUNNING_SPEED).clamp_length_max(1.0).as_vec3();
        let wading = smoothstep((figure.immersion - 0.25) / 0.3) as f32;
        let stances = [
            Stance::walk(step, travel, self.crouch as f32, wading),
            Stance::fall(),
            Stance::water_jump(),
            Stance::mantle(),
            Stance::climb(step),
            Stance::tread(stroke),
            Stance::crawl(stroke, figure.immersion as f32 * HEIGHT),
            Stance::stroke(stroke, self.travel.y.atan2(horizontal(self.travel).length()) as f32),
        ];
        let (mut blend, mut total) = (Stance::default(), 0.0);
        for (stance, weight) in stances.iter().zip(self.weights).filter(|(_, weight)| *weight > 1e-4) {
            total += weight;
            blend = blend.lerp(stance, (weight / total) as f32);
        }
        let upright = self.weights[Gait::Walk as usize] + self.weights[Gait::Tread as usize];
        blend.nod -= (0.4 * upright * figure.look.y.to_radians()) as f32;
        blend
    }
}

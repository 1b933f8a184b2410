//! The figure's animation state: chooses and blends its stances, and advances their phases.

use glam::{DQuat, DVec2, DVec3, FloatExt, Quat, Vec3};

use super::arch::Arch;
use super::clearance::Correction;
use super::fish::Fish;
use super::orientation::Orientation;
use super::spine::{Bend, Spine};
use super::stance::{HEIGHT, Stance};
use super::swim_stances::{self, Attitude};
use super::tuck::Tuck;
use crate::character::State;
use crate::geometry::{horizontal, look_vector, pitch_of, smoothstep};
use crate::render::{Figure, Frame, Mantling};
use crate::scene::ClipRole;
use crate::sim::CharacterModel;
use crate::water::Mode;

/// A change of stance gets about two thirds done in this share of its Blend Time.
const BLEND_SHARE: f64 = 0.65;
const RUNNING_SPEED: f64 = 5.0;
/// The pitch turns no faster than this many degrees a second, even where the path reverses.
const MAX_PITCH_RATE: f64 = 400.0;
/// From its head to its feet, a swimmer bends into a turn by at most this many radians.
const MAX_BEND: f32 = 0.9;

#[derive(Clone, Copy)]
enum Gait {
    Walk,
    Fall,
    WaterJump,
    Mantle,
    Climb,
    Creep,
    Tread,
    Crawl,
    Stroke,
    Dash,
    Breach,
    Duck,
    Paddle,
}

const GAITS: usize = Gait::Paddle as usize + 1;

#[derive(Clone, Default)]
pub struct Animation {
    /// The weight of each [`Gait`]. All are 0 before the first frame.
    weights: [f64; GAITS],
    /// The smoothed velocity, relative to the water when swimming, with Z along the facing.
    travel: DVec3,
    crouch: f64,
    choking: f64,
    /// The smoothed pitch and bank, in degrees.
    pub(super) pitch: f64,
    bank: f64,
    /// The height of the middle of a body that lies in the water, as a fraction of its standing height.
    pub(super) middle: f64,
    /// How much it swims at the surface, from 0 to 1.
    pub(super) afloat: f64,
    orientation: Orientation,
    spine: Spine,
    pub(super) fish: Fish,
    pub(super) arch: Arch,
    pub(super) tuck: Tuck,
    pub(super) correction: Correction,
    mantle: Mantling,
    /// The seconds that the animation has run, for looping clips.
    clock: f64,
    kick_phase: f64,
    /// The phases run from 0 to 1 through two steps, and through a stroke of both arms.
    pub step_phase: f64,
    pub stroke_phase: f64,
}

impl Animation {
    /// Moves on a figure that is drawn as the character is.
    pub fn advance(&mut self, figure: &Figure, frame: &Frame, seconds: f64) {
        self.advance_as(&frame.character_model, figure, frame, seconds);
    }

    pub fn advance_as(&mut self, model: &CharacterModel, figure: &Figure, frame: &Frame, seconds: f64) {
        let is_first = self.weights == [0.0; GAITS];
        let water = &frame.water;
        let blend = (BLEND_SHARE * model.settings.blend_time).max(1e-6);
        let ease = if is_first { 1.0 } else { 1.0 - (-seconds / blend).exp() };
        self.clock += seconds;
        if is_first {
            self.orientation = Orientation::settled(figure);
        }
        self.orientation.follow(figure, seconds);
        self.mantle = figure.mantle.unwrap_or(Mantling { progress: 1.0, edge: self.mantle.edge.with_y(0.0) });
        let mut velocity = figure.velocity;
        if figure.state == State::Swim {
            let middle = figure.feet + DVec3::Y * figure.height * figure.immersion / 2.0;
            velocity -= water.sample_without_depth(middle, Mode::Default).velocity;
        }
        self.travel = self.travel.lerp(DQuat::from_rotation_y(-figure.facing.to_radians()) * velocity, ease);
        self.crouch = self.crouch.lerp(f64::from(figure.crouching), ease);

        self.choking = self.choking.lerp(f64::from(figure.choking && figure.diving), ease);
        self.bank = self.bank.lerp(figure.bank, ease);
        // The body's own pitch needs only enough smoothing to hide the ticks.
        let quick = 1.0 - (1.0 - ease).powi(3);
        // A flyer's gets none, since it must be vertical just as its facing flips.
        let smoothed = |pitch: f64| if figure.flying { pitch } else { self.pitch.lerp(pitch, quick) };
        let pitch = figure.pitch.map_or_else(|| pitch_of(self.travel), smoothed);
        let max_change = if is_first { 180.0 } else { MAX_PITCH_RATE * seconds };
        self.pitch += (pitch - self.pitch).clamp(-max_change, max_change);
        let at_surface = figure.state == State::Swim && !figure.diving;
        self.afloat = self.afloat.lerp(f64::from(at_surface), ease);
        let stature = figure.capsule.height;
        let middle = if at_surface { figure.immersion - 0.05 } else { stature / figure.height / HEIGHT as f64 };
        self.middle = self.middle.lerp(middle, ease);

        let level_speed = horizontal(self.travel).length();
        let speed = self.travel.length();
        // The figure sinks and plunges feet first, unless it looks where it is going.
        let descent = (-self.travel.y - 0.6) * smoothstep((-figure.pitch.unwrap_or(figure.look.y) - 30.0) / 20.0);
        let effort = if figure.diving { level_speed.max(self.travel.y).max(descent) } else { level_speed };
        let flatness = smoothstep((figure.tilt().to_degrees() - 10.0) / 55.0);
        let swimming = if figure.follows_collider {
            // A collider that swims straight up stands as it does at rest.
            flatness.max(if figure.diving { smoothstep((self.travel.y - 0.35) / 0.9) } else { 0.0 })
        } else if stature < 0.8 * figure.height {
            // A lowered capsule has no room for an upright body.
            1.0
        } else {
            smoothstep((effort - 0.35) / 0.9)
        };
        let mut wanted = [0.0; GAITS];
        let mut want = |gait: Gait, weight: f64| wanted[gait as usize] = weight;
        match figure.state {
            _ if figure.mantle.is_some() => want(Gait::Mantle, 1.0),
            _ if figure.breaching => want(Gait::Breach, 1.0),
            _ if figure.water_jumping => want(Gait::WaterJump, 1.0),
            State::Walk | State::Fall | State::None => {
                want(if figure.state == State::Walk { Gait::Walk } else { Gait::Fall }, 1.0 - flatness);
                want(Gait::Creep, flatness);
            }
            State::Climb => want(Gait::Climb, 1.0),
            State::Swim if figure.duck_diving => want(Gait::Duck, 1.0),
            State::Swim if figure.dashing => want(Gait::Dash, 1.0),
            State::Swim if figure.tired && !figure.diving => want(Gait::Paddle, 1.0),
            State::Swim => {
                want(Gait::Tread, 1.0 - swimming);
                want(if figure.diving { Gait::Stroke } else { Gait::Crawl }, swimming);
            }
        }
        // A move's pose is reached sooner than another, but starts no faster, which would look like a snap.
        let is_move = figure.dashing || figure.duck_diving || figure.breaching || figure.mantle.is_some();
        let furthest = self.weights.iter().zip(wanted).map(|(now, wanted)| (wanted - now).abs()).fold(1e-9, f64::max);
        let ease = if is_move { quick.min(ease / furthest) } else { ease };
        self.weights = std::array::from_fn(|gait| self.weights[gait].lerp(wanted[gait], ease));
        self.kick_phase = (self.kick_phase + 3.5 * seconds).fract();

        let steps = if figure.state == State::Climb { 0.8 * self.travel.y } else { 0.75 * level_speed.sqrt() };
        self.step_phase = (self.step_phase + seconds * steps.clamp(-3.0, 3.0)).rem_euclid(1.0);
        let paced = self.stroke_phase + seconds * (0.5 + 0.13 * speed.min(8.0));
        self.stroke_phase = figure.stroke_phase.unwrap_or(paced).rem_euclid(1.0);

        let leaning = look_vector(DVec2::new(figure.facing, self.pitch));
        let direction = if figure.follows_collider { figure.capsule.axis } else { leaning };
        self.spine.follow(direction, speed / figure.height, seconds);
        if model.is_fish() {
            self.fish.advance(figure, speed, seconds);
        }
    }

    /// The bend into a turn of a body of this `length`, whose middle is at `middle`.
    pub(super) fn bend(&self, middle: Vec3, length: f32) -> Bend {
        let swimming = self.weight(&[Gait::Crawl, Gait::Stroke, Gait::Dash, Gait::Breach]);
        self.spine.bend(middle, length, MAX_BEND * swimming as f32)
    }

    /// How far a swimmer's stance is turned about its spine, in radians. A lying collider's axes have the roll already.
    pub(super) fn roll(&self, figure: &Figure) -> f32 {
        (self.bank + if figure.follows_collider { 0.0 } else { figure.roll }).to_radians() as f32
    }

    /// The smoothed speed, relative to the water when swimming.
    pub fn speed(&self) -> f64 {
        self.travel.length()
    }

    fn weight(&self, gaits: &[Gait]) -> f64 {
        gaits.iter().map(|gait| self.weights[*gait as usize]).sum()
    }

    /// How much the body is stretched out, with its legs trailing, from 0 to 1.
    pub(super) fn prone(&self) -> f32 {
        self.weight(&[Gait::Creep, Gait::Crawl, Gait::Stroke, Gait::Dash, Gait::Breach, Gait::Duck]) as f32
    }

    /// How much the figure stands on its feet, from 0 to 1.
    pub(super) fn on_foot(&self) -> f32 {
        self.weight(&[Gait::Walk]) as f32
    }

    /// The turn of the collider's axes, in which stances are given, and where their origin is from the feet.
    pub(super) fn collider_axes(&self, figure: &Figure) -> (Quat, Vec3) {
        let turn = self.orientation.world_from_collider;
        let foot = figure.capsule.center(DVec3::ZERO) - figure.capsule.axis * figure.capsule.height / 2.0;
        (turn.as_quat(), foot.as_vec3())
    }

    /// Each clip role with its weight and its phase, for a rigged model. `seconds_of` tells how long a role's clip is.
    pub(super) fn roles(&self, seconds_of: impl Fn(ClipRole) -> f64) -> [(ClipRole, f64, f64); 11] {
        let weight = |gaits: &[Gait]| self.weight(gaits);
        let looped = |role: ClipRole, weight: f64| (role, weight, (self.clock / seconds_of(role).max(1e-3)).fract());
        let on_foot = weight(&[Gait::Walk]);
        let speed = horizontal(self.travel).length();
        let moving = smoothstep(speed / 0.8);
        let running = smoothstep((speed - 2.0) / 1.5);
        [
            looped(ClipRole::Idle, on_foot * (1.0 - moving)),
            (ClipRole::Walk, on_foot * moving * (1.0 - running), self.step_phase),
            (ClipRole::Run, on_foot * moving * running, self.step_phase),
            looped(ClipRole::Fall, weight(&[Gait::Fall, Gait::WaterJump])),
            looped(ClipRole::Tread, weight(&[Gait::Tread, Gait::Paddle])),
            (ClipRole::Swim, weight(&[Gait::Crawl]), self.stroke_phase),
            (ClipRole::Swim, weight(&[Gait::Creep]), self.step_phase),
            (ClipRole::Dive, weight(&[Gait::Stroke, Gait::Duck]), self.stroke_phase),
            (ClipRole::Dash, weight(&[Gait::Dash, Gait::Breach]), (2.0 * self.stroke_phase).fract()),
            (ClipRole::Mantle, weight(&[Gait::Mantle]), self.mantle.progress),
            (ClipRole::Climb, weight(&[Gait::Climb]), self.step_phase),
        ]
    }

    pub(super) fn mantle_stance(&self, figure: &Figure) -> Stance {
        Stance::mantle(self.mantle.progress as f32, (self.mantle.edge / figure.height).as_vec2() * HEIGHT)
    }

    pub(super) fn stance(&self, figure: &Figure) -> Stance {
        let (step, stroke) = (self.step_phase as f32, self.stroke_phase as f32);
        let travel = (self.travel.with_y(0.0) / RUNNING_SPEED).clamp_length_max(1.0).as_vec3();
        let wading = smoothstep((figure.immersion - 0.25) / 0.3) as f32;
        let middle = (figure.capsule.height / figure.height) as f32 * HEIGHT / 2.0;
        let surface = figure.immersion as f32 * HEIGHT;
        let [attitude, afloat, sagging] = if figure.follows_collider {
            [Attitude::along_collider(middle); 3]
        } else {
            let pitched = Attitude::pitched(self.middle as f32 * HEIGHT, self.pitch.to_radians() as f32);
            [pitched, Attitude::afloat(surface), Attitude::sagging(surface)]
        };
        let banked = |stance: Stance| Stance { roll: self.roll(figure), ..stance };
        let stances: [Stance; GAITS] = [
            Stance::walk(step, travel, self.crouch as f32, wading),
            Stance::fall(),
            Stance::water_jump(),
            self.mantle_stance(figure),
            Stance::climb(step),
            Stance::creep(step, middle),
            swim_stances::tread(stroke),
            banked(swim_stances::crawl(stroke, afloat)),
            banked(swim_stances::stroke(stroke, attitude, self.arch.amount)),
            banked(swim_stances::streamline(self.kick_phase as f32, attitude, 1.0)),
            swim_stances::streamline(0.0, attitude, 0.0),
            swim_stances::pike(attitude),
            swim_stances::paddle(stroke, sagging),
        ];
        let mut blend = Stance::default();
        let mut total = 0.0;
        for (stance, weight) in stances.iter().zip(self.weights).filter(|(_, weight)| *weight > 1e-4) {
            total += weight;
            blend = blend.lerp(stance, (weight / total) as f32);
        }
        blend = blend.lerp(&swim_stances::choking(stroke, blend), self.choking as f32);
        let upright = self.weights[Gait::Walk as usize] + self.weights[Gait::Tread as usize];
        blend.nod -= (0.4 * upright * figure.look.y.to_radians()) as f32;
        let in_water =
            1.0 - self.weight(&[Gait::Walk, Gait::Fall, Gait::WaterJump, Gait::Mantle, Gait::Climb, Gait::Creep]);
        self.tuck.apply(&mut blend, in_water as f32, self.prone());
        blend
    }
}

//! A burst of speed in the water, with its cooldown and its timed chain.

use glam::{DVec2, DVec3};

use super::stamina::{Stamina, StaminaSettings};
use crate::kernel::body::{Body, BodyPose};
use crate::kernel::host::Host;
use crate::kernel::math::{EPSILON, heading_vector, horizontal, look_vector, rotate_toward};
use crate::kernel::plane;
use crate::kernel::swim::plan::{Steering, SwimPlan};
use crate::kernel::tick::Tick;
use crate::property::tunables;

/// The event of a dash's start. It has the dash's speed.
pub const DASHED: &str = "dash";
/// A dash bends toward the wish at this many degrees a second, so that it never reverses in one tick.
const BEND_RATE: f64 = 360.0;
/// A body that glides ahead at less than this many heights a second is at rest.
const RESTING_SPEED: f64 = 0.4;

tunables! {
    pub struct DashSettings {
        /// When on, pressing Dash while swimming gives a burst of speed.
        enabled: bool = false;
        /// The speed of a dash. It follows the input, or the glide or the view if there is none. A swimmer who is
        /// already faster keeps that speed.
        speed: f64 = 8.0 => range(0.0, 1000.0).slider(0.0, 20.0).unit("m/s").needs("enabled");
        /// How long the dash holds its speed before Friction slows it.
        duration: f64 = 0.3 => range(0.0, 60.0).slider(0.0, 1.5).unit("s").needs("enabled");
        /// The time from the start of one dash until the next can start.
        cooldown: f64 = 1.0 => positive(4.0).unit("s").needs("enabled");
        /// The fraction of full stamina that a dash needs and uses up.
        cost: f64 = 0.0 => range(0.0, 1.0).needs("enabled");
        /// A dash that starts within this time after the cooldown ends is faster than the last one, which rewards
        /// rhythm. 0 turns chaining off.
        chain_window: f64 = 0.0 => positive(1.0).unit("s").needs("enabled").switches_on_to(0.25);
        /// The extra speed from each chained dash, as a fraction of Speed.
        chain_bonus: f64 = 0.2 => positive(1.0).needs("chain_window");
        /// The number of chained dashes after which the bonus stops growing.
        chain_limit: i64 = 3 => positive(10.0).needs("chain_window");
    }

    /// A burst of speed in the water, with its cooldown and its timed chain.
    pub struct Dash {
        /// The last dash, for as long as it matters.
        last: Option<Burst> = None => key("dash");
    }

    /// One dash.
    pub struct Burst {
        /// The time since it started.
        age: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much longer it holds its speed.
        time_left: f64 = 0.0 => at_least(0.0).unit("s");
        /// How many links of a chain count toward it.
        links: i64 = 0 => at_least(0.0);
        /// The way that it is going, through the water.
        direction: DVec3 = DVec3::ZERO => range(-1.0, 1.0);
    }
}

impl Dash {
    pub fn is_under_way(&self) -> bool {
        let Some(burst) = &self.last else { return false };
        burst.time_left > EPSILON
    }

    /// How much of the cooldown has passed, from 0 to 1.
    pub fn charge(&self, settings: &DashSettings) -> f64 {
        let Some(burst) = &self.last else { return 1.0 };
        if burst.age < settings.cooldown - EPSILON { burst.age / settings.cooldown } else { 1.0 }
    }

    /// Whether a dash now would add to the chain.
    pub fn would_chain(&self, settings: &DashSettings) -> bool {
        let Some(burst) = &self.last else { return false };
        let is_in_window = burst.age <= settings.cooldown + settings.chain_window + EPSILON;
        settings.chain_window > 0.0 && is_in_window && self.charge(settings) >= 1.0
    }

    /// How many dashes in a row have been timed well.
    pub fn links(&self) -> i64 {
        let Some(burst) = &self.last else { return 0 };
        burst.links
    }

    /// Returns whether a dash starts. The caller then aims it.
    pub fn begin(
        &mut self,
        settings: &DashSettings,
        stamina: &mut Stamina,
        stamina_settings: &StaminaSettings,
        tick: &Tick,
        host: &mut impl Host,
    ) -> bool {
        if !tick.pressed.dash || !settings.enabled || self.charge(settings) < 1.0 {
            return false;
        }
        if !stamina.pay(stamina_settings, settings.cost, tick.dt) {
            return false;
        }
        let chained = if self.would_chain(settings) { (self.links() + 1).min(settings.chain_limit) } else { 0 };
        // Even the shortest dash gives its speed.
        let time_left = settings.duration.max(2.0 * EPSILON);
        self.last = Some(Burst { age: 0.0, time_left, links: chained, direction: DVec3::ZERO });
        host.tell_speed(DASHED, self.speed(settings));
        true
    }

    /// Points a new dash along the wish. With no input it follows a glide, and from rest it goes where the view steers.
    pub fn aim(&mut self, settings: &DashSettings, plan: &SwimPlan, body: &Body, pose: &BodyPose, tick: &Tick) {
        let is_faster = plan.velocity.length() > self.speed(settings);
        let Some(burst) = &mut self.last else { return };
        let ahead = pose.forward(body.facing);
        let follows_body = plan.handling.steering == Steering::Body || plan.handling.steering == Steering::Fly;
        if is_faster {
            // It adds no speed to such a swimmer, so it gives no free turn either.
            burst.direction = plan.velocity.normalize();
        } else if plan.effort() > 1e-6 {
            burst.direction = DVec3::ZERO;
        } else if follows_body || plan.velocity.dot(ahead) > RESTING_SPEED * body.height {
            burst.direction = ahead;
        } else if plan.handling.steering == Steering::Level {
            burst.direction = look_vector(tick.look.with_y(0.0));
        } else {
            burst.direction = look_vector(tick.look);
        }
    }

    /// With no input, the body follows the dash.
    pub fn steer(&self, plan: &mut SwimPlan) {
        let Some(burst) = &self.last else { return };
        if self.is_under_way() && !plan.has_input() {
            plan.wish = burst.direction;
            plan.horizontal_wish = horizontal(burst.direction);
        }
    }

    /// Bends the dash toward the wish, and keeps the swimmer at no less than the dash's speed.
    pub fn hold_speed(&mut self, settings: &DashSettings, plan: &mut SwimPlan, body: &Body, dt: f64) {
        if !self.is_under_way() {
            return;
        }
        let driven = if plan.stays_up { plan.gliding } else { plan.velocity };
        let dash_speed = self.speed(settings);
        let Some(burst) = &mut self.last else { return };
        // A file may hold any vector for the direction.
        burst.direction = burst.direction.normalize_or_zero();
        // Only speed along the dash is kept. A wall in a current would otherwise add to it in every tick.
        let held = dash_speed.max(driven.dot(burst.direction));
        let wished = if plan.has_input() { plan.wished_velocity.normalize_or_zero() } else { DVec3::ZERO };
        if burst.direction == DVec3::ZERO {
            burst.direction = if wished == DVec3::ZERO { look_vector(DVec2::new(body.facing, 0.0)) } else { wished };
        } else if wished != DVec3::ZERO && plan.wish != burst.direction {
            let toward = if plan.is_side_on { plane::waypoint(burst.direction, wished) } else { wished };
            burst.direction = rotate_toward(burst.direction, toward, BEND_RATE * dt);
        }
        if plan.stays_up {
            let level = horizontal(burst.direction).normalize_or(heading_vector(body.facing));
            burst.direction = plan.along_surface(level).normalize();
        }
        if plan.is_side_on {
            burst.direction = plane::fold(burst.direction);
        }
        plan.velocity = burst.direction * held;
        plan.gliding = plan.velocity;
    }

    /// Runs the cooldown. A dash that cannot go on is cut short.
    pub fn advance(&mut self, settings: &DashSettings, can_go_on: bool, dt: f64) {
        let Some(burst) = &mut self.last else { return };
        burst.age += dt;
        burst.time_left = if can_go_on { (burst.time_left - dt).max(0.0) } else { 0.0 };
        let is_over = burst.time_left == 0.0 && burst.age > settings.cooldown + settings.chain_window + EPSILON;
        if is_over || !settings.enabled {
            self.last = None;
        }
    }

    fn speed(&self, settings: &DashSettings) -> f64 {
        settings.speed * (1.0 + settings.chain_bonus * self.links() as f64)
    }
}

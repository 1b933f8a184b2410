//! The scripted trials that measure the character's feel, such as its stopping time or the highest ledge that it can
//! reach. Each steps the real character with fixed input in a `Tank`, a minimal world of still water.

use glam::{DVec2, DVec3};

use super::tank::{Measured, NoValue, Tank};
use crate::character::{Character, CharacterSettings, State, Steering};
use crate::geometry::{SolidSettings, bisect, heading_of, horizontal, wrap_degrees};
use crate::scene::WorldSettings;

/// The speed under which a swimmer counts as stopped.
const STOPPED_SPEED: f64 = 0.05;

/// From this many metres down, a rise reaches its steady speed before it reaches the surface.
pub const FAR_DOWN: f64 = 1e5;

pub struct Trial<'a> {
    pub tuning: &'a CharacterSettings,
    pub world: &'a WorldSettings,
}

pub fn horizontal_speed(character: &Character) -> f64 {
    horizontal(character.velocity).length()
}

fn is_swimming(character: &Character) -> bool {
    character.state == State::Swim
}

impl Trial<'_> {
    pub fn swimming_tank(&self, solid: Option<SolidSettings>, feet: DVec3) -> Result<Tank, NoValue> {
        let tank = Tank::new(self.tuning, self.world, solid, feet, State::Swim);
        if is_swimming(&tank.character) { Ok(tank) } else { Err(NoValue::CannotSwim) }
    }

    /// A tank whose character is deep under water, with `forward` held on the stick.
    pub fn submerged_tank(&self, forward: f64) -> Result<Tank, NoValue> {
        let mut tank = self.swimming_tank(None, DVec3::NEG_Y * (10.0 * self.tuning.height))?;
        tank.input.movement.y = forward;
        Ok(tank)
    }

    /// A tank whose character has reached its top speed under water, and that speed.
    pub fn at_top_speed(&self) -> Result<(Tank, f64), NoValue> {
        let mut tank = self.submerged_tank(1.0)?;
        let speed = tank.steady_value(horizontal_speed)?;
        Ok((tank, speed))
    }

    pub fn surface_speed(&self) -> Measured {
        let mut tank = self.floating_tank(None)?;
        tank.input.movement.y = 1.0;
        tank.steady_value(horizontal_speed)
    }

    fn floating_tank(&self, solid: Option<SolidSettings>) -> Result<Tank, NoValue> {
        self.swimming_tank(solid, DVec3::NEG_Y * (self.tuning.swim.float_line() * self.tuning.height))
    }

    pub fn time_to_90(&self) -> Measured {
        let (_, top_speed) = self.at_top_speed()?;
        if top_speed == 0.0 {
            return Err(NoValue::Never);
        }
        self.submerged_tank(1.0)?.time_until(|character| 0.9 * top_speed - horizontal_speed(character))
    }

    /// How much further along +Z the character goes once `change` is made to the input at top speed.
    pub fn distance_after(&self, change: impl Fn(&mut Tank)) -> Measured {
        let (mut tank, top_speed) = self.at_top_speed()?;
        let start = tank.character.position.z;
        change(&mut tank);
        Ok(tank.glide_to_rest(top_speed)? - start)
    }

    pub fn stop_time(&self) -> Measured {
        let (mut tank, _) = self.at_top_speed()?;
        tank.input.movement = DVec2::ZERO;
        tank.time_until(|character| horizontal_speed(character) - STOPPED_SPEED)
    }

    pub fn sink_speed(&self) -> Measured {
        let depth = if self.tuning.swim.rise_speed > 0.0 { FAR_DOWN } else { 10.0 * self.tuning.height };
        let mut tank = self.swimming_tank(None, DVec3::NEG_Y * depth)?;
        tank.character.memory.swim.idle_time = self.tuning.swim.idle_delay;
        tank.steady_value(|character| -character.velocity.y)
    }

    pub fn turn_time(&self) -> Measured {
        let mut tank = self.submerged_tank(1.0)?;
        tank.input.look.x = 180.0;
        tank.time_until(|character| wrap_degrees(180.0 - character.facing).abs() - 1e-6)
    }

    pub fn turning_circle(&self) -> Measured {
        const SECONDS: f64 = 12.0;
        let (mut tank, _) = self.at_top_speed()?;
        let turn = (self.tuning.swim.turn_rate * tank.dt()).min(90.0);
        let follows_body = matches!(self.tuning.swim.steering, Steering::Body | Steering::Fly);
        let ticks = (SECONDS / tank.dt()) as usize;
        let mut distance = 0.0;
        let mut degrees = 0.0;
        // The first half of the time lets the turn become steady.
        for tick in 0..2 * ticks {
            let before = heading_of(horizontal(tank.character.velocity));
            tank.input.look.x = if follows_body { tank.character.facing + 179.0 } else { tank.input.look.x + turn };
            let velocity = horizontal(tank.step().velocity);
            if tick >= ticks {
                distance += velocity.length() * tank.dt();
                degrees += wrap_degrees(heading_of(velocity) - before);
            }
        }
        if degrees > 1e-6 && distance > 0.0 { Ok(2.0 * distance / degrees.to_radians()) } else { Err(NoValue::Never) }
    }

    pub fn plunge_depth(&self) -> Measured {
        let sink_speed = self.sink_speed()?.max(0.0);
        let mut tank = Tank::new(self.tuning, self.world, None, DVec3::Y * 10.0, State::Fall);
        let deepest = 3.0 * self.tuning.height - self.tuning.sensor.activation_distance.min(0.0);
        let fall =
            tank.time_until(|character| if is_swimming(character) { 0.0 } else { character.position.y + deepest });
        if fall.is_err() || !is_swimming(&tank.character) {
            return Err(NoValue::Never);
        }
        tank.time_until(|character| -character.velocity.y - sink_speed - STOPPED_SPEED)?;
        Ok(-tank.character.position.y)
    }

    /// A tank whose character is one tick into a water jump from the float line.
    fn jumping_tank(&self, solid: Option<SolidSettings>, forward: f64) -> Result<Tank, NoValue> {
        let mut tank = self.floating_tank(solid)?;
        tank.input.jump = true;
        tank.input.movement.y = forward;
        tank.step();
        tank.input.jump = false;
        if tank.character.memory.moves.water_jump.is_rising { Ok(tank) } else { Err(NoValue::Never) }
    }

    pub fn water_jump_height(&self) -> Measured {
        self.jumping_tank(None, 0.0)?.top_of_arc()
    }

    fn can_jump_onto(&self, top: f64) -> bool {
        let size = DVec3::splat(20.0 * self.tuning.height + 2.0 * top.abs());
        let position = DVec3::new(0.0, top - size.y / 2.0, self.tuning.capsule_radius() + size.z / 2.0);
        let Ok(mut tank) = self.jumping_tank(Some(SolidSettings { position, size, ..SolidSettings::default() }), 1.0)
        else {
            return false;
        };
        let is_on_top = |character: &Character| character.state == State::Walk && character.position.y > top - 1e-3;
        let flight = (2.0 * self.tuning.swim.water_jump.speed / self.world.gravity).min(60.0) + 2.0;
        for _ in 0..(flight / tank.dt()) as usize {
            let character = tank.step();
            if is_on_top(character) {
                return true;
            }
            if is_swimming(character) {
                return false;
            }
        }
        false
    }

    pub fn ledge_reach(&self) -> Measured {
        let height = self.water_jump_height()?;
        let low = [0.01, 0.1, 0.5].into_iter().map(|margin| height - margin).find(|top| self.can_jump_onto(*top));
        let low = low.ok_or(NoValue::Never)?;
        let high = height + self.tuning.step_height + self.tuning.capsule_radius() + 0.1;
        Ok(bisect(low, high, 11, |top| self.can_jump_onto(top)).0)
    }

    /// Walks the character down a beach, and returns the tank at the tick when it starts to swim.
    pub fn down_the_beach(&self) -> Result<Tank, NoValue> {
        const SLOPE: f64 = 5.0;
        let (sin, cos) = libm::sincos(SLOPE.to_radians());
        let deepest = self.tuning.height * (2.0 + self.tuning.sensor.enter_fluid_height)
            + self.tuning.sensor.activation_distance.min(0.0).abs();
        let size = DVec3::new(10.0 * self.tuning.height, 2.0, 2.2 * deepest / sin);
        let beach = SolidSettings {
            position: -DVec3::new(0.0, cos, sin),
            rotation: DVec3::X * SLOPE,
            size,
            ..SolidSettings::default()
        };
        let mut tank = Tank::new(self.tuning, self.world, Some(beach), DVec3::Y * 0.01, State::Walk);
        tank.input.movement.y = self.gentle_input(self.tuning.walk.max_speed);
        let walk = tank.time_until(
            |character| if is_swimming(character) { 0.0 } else { deepest - character.reading.sample.depth },
        );
        if walk.is_ok() && is_swimming(&tank.character) { Ok(tank) } else { Err(NoValue::Never) }
    }

    pub fn swim_ends_at(&self) -> Measured {
        let mut tank = self.down_the_beach()?;
        tank.input.look.x = 180.0;
        tank.input.movement.y = self.gentle_input(self.tuning.swim.max_speed);
        tank.time_until(|character| if is_swimming(character) { character.reading.sample.depth } else { 0.0 })
            .or(Err(NoValue::Never))?;
        Ok(tank.character.reading.sample.depth)
    }

    /// The input that gives about a body length a second, so that a tick changes the depth little.
    fn gentle_input(&self, max_speed: f64) -> f64 {
        (self.tuning.height / (max_speed * self.tuning.speed_scale)).min(1.0)
    }
}

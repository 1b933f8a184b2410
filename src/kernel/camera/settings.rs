//! What a scene says about the camera.

use glam::{DVec2, FloatExt};

use super::memory::CameraMemory;
use crate::property::{choice, tunables};

const BEHIND: &[&str] = &["third_person"];
const OUTSIDE: &[&str] = &["third_person", "side"];
const TURNING: &[&str] = &["third_person", "first_person"];

/// The side view looks along -Z, so +X is to the right.
const SIDE_HEADING: f64 = 180.0;

choice! {
    pub enum View {
        ThirdPerson = "third_person",
        FirstPerson = "first_person",
        Side = "side",
    }

    pub enum WaterLine {
        Free = "free",
        Avoid = "avoid",
    }
}

tunables! {
    pub struct CameraSettings {
        /// Behind the character, at its eye, or beside it along Z with whatever is in between cut away.
        view: View = View::ThirdPerson => read_each_tick();
        /// The angle from the bottom of the view to its top.
        field_of_view: f64 = 60.0 => range(10.0, 140.0).unit("°");
        /// The distance from the character's head, unless a wall is nearer.
        distance: f64 = 4.5 => range(0.5, 100.0).slider(1.0, 20.0).unit("m").when("view", OUTSIDE);
        /// How long the camera takes to catch up with the character.
        lag: f64 = 0.08 => range(0.0, 5.0).slider(0.0, 0.6).unit("s").when("view", OUTSIDE);
        /// Right and up, from the point that it orbits.
        offset: DVec2 = DVec2::ZERO => range(-100.0, 100.0).slider(-2.0, 2.0).unit("m").when("view", OUTSIDE);
        /// The lowest and the highest that the view can point.
        pitch_limits: DVec2 = DVec2::new(-90.0, 90.0) => range(-90.0, 90.0).unit("°").when("view", TURNING).read_each_tick();
        /// How fast the view swings behind the character's heading. It turns the view itself, so it steers too. 0 is off.
        /// With `fly` steering, the view follows by itself instead.
        follow_rate: f64 = 0.0 => positive(360.0).unit("°/s").when("view", BEHIND).read_each_tick().switches_on_to(90.0);
        /// How long the player must leave the view alone before it swings.
        follow_delay: f64 = 0.5 => positive(3.0).unit("s").when("view", BEHIND).needs("follow_rate").read_each_tick();
        /// How much the view widens at twice the swim's Max Speed, from none at Max Speed.
        speed_field_of_view: f64 = 0.0 => range(0.0, 90.0).slider(0.0, 40.0).unit("°").switches_on_to(10.0);
        /// `avoid` keeps the camera off the surface, on the side where the character's eye is.
        water_line: WaterLine = WaterLine::Free => when("view", BEHIND);
        /// How far it keeps from the surface, waves included.
        water_line_gap: f64 = 0.25 => range(0.0, 100.0).slider(0.0, 1.5).unit("m").when("water_line", &["avoid"]);
        /// How long it takes to pass to or from its values under water, and to cross the surface.
        blend_time: f64 = 0.4 => positive(2.0).unit("s");
        /// What differs while diving. What it leaves out is as above water.
        under_water: UnderWaterSettings = UnderWaterSettings::default();
        /// What a saved moment needs to go on as it would have.
        memory: CameraMemory = CameraMemory::default() => memory().start();
    }

    pub struct UnderWaterSettings {
        /// The distance from the character's head, while diving.
        distance: Option<f64> = None => range(0.5, 100.0).slider(1.0, 12.0).unit("m");
        /// How long the camera takes to catch up, while diving.
        lag: Option<f64> = None => range(0.0, 5.0).slider(0.0, 0.6).unit("s");
        /// The angle from the bottom of the view to its top, while diving.
        field_of_view: Option<f64> = None => range(10.0, 140.0).unit("°");
        /// Right and up, while diving.
        offset: Option<DVec2> = None => range(-100.0, 100.0).slider(-2.0, 2.0).unit("m");
    }
}

/// The camera's values that can differ under water.
pub struct Profile {
    pub distance: f64,
    pub lag: f64,
    pub field_of_view: f64,
    pub offset: DVec2,
}

impl CameraSettings {
    pub fn allowed_pitch(&self, pitch: f64) -> f64 {
        pitch.clamp(self.pitch_limits.x, self.pitch_limits.y)
    }

    /// The nearest that the view can point to this `look`.
    pub fn allowed_look(&self, look: DVec2) -> DVec2 {
        if self.view == View::Side { DVec2::new(SIDE_HEADING, 0.0) } else { look.with_y(self.allowed_pitch(look.y)) }
    }

    /// The values `share` of the way to those under water.
    pub fn profile(&self, share: f64) -> Profile {
        let under = &self.under_water;
        let mut blended =
            Profile { distance: self.distance, lag: self.lag, field_of_view: self.field_of_view, offset: self.offset };
        if let Some(diving) = under.distance {
            blended.distance = self.distance.lerp(diving, share);
        }
        if let Some(diving) = under.lag {
            blended.lag = self.lag.lerp(diving, share);
        }
        if let Some(diving) = under.field_of_view {
            blended.field_of_view = self.field_of_view.lerp(diving, share);
        }
        blended.offset = self.offset.lerp(under.offset.unwrap_or(self.offset), share);
        blended
    }
}

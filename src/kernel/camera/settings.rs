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
        /// Where the camera is: behind the character, at its eye, or to its side. The side view looks along -Z and cuts
        /// away anything in front of the character.
        view: View = View::ThirdPerson => read_each_tick();
        /// The vertical field of view.
        field_of_view: f64 = 60.0 => range(10.0, 140.0).unit("°");
        /// The camera's distance from the character's head. It comes closer when a wall is in the way.
        distance: f64 = 4.5 => range(0.5, 100.0).slider(1.0, 20.0).unit("m").when("view", OUTSIDE);
        /// How long the camera takes to catch up with the character.
        lag: f64 = 0.08 => range(0.0, 5.0).slider(0.0, 0.6).unit("s").when("view", OUTSIDE);
        /// Moves the camera right and up from the point that it orbits, as for an over-the-shoulder view.
        offset: DVec2 = DVec2::ZERO => range(-100.0, 100.0).slider(-2.0, 2.0).unit("m").when("view", OUTSIDE);
        /// How far the player can look down and up.
        pitch_limits: DVec2 = DVec2::new(-90.0, 90.0) => range(-90.0, 90.0).unit("°").when("view", TURNING).read_each_tick();
        /// How fast the camera swings around behind the character by itself. This turns the view, so it also steers the
        /// character. 0 turns it off. With `fly` steering, the camera always follows and this is not used.
        follow_rate: f64 = 0.0 => positive(360.0).unit("°/s").when("view", BEHIND).read_each_tick().switches_on_to(90.0);
        /// How long after the player's last look input the camera starts to swing behind the character.
        follow_delay: f64 = 0.5 => positive(3.0).unit("s").when("view", BEHIND).needs("follow_rate").read_each_tick();
        /// The field of view is unchanged at the swim's Max Speed, and widens by this much at twice that speed.
        speed_field_of_view: f64 = 0.0 => range(0.0, 90.0).slider(0.0, 40.0).unit("°").switches_on_to(10.0);
        /// With `avoid`, the camera stays on the same side of the surface as the character's eye, so the water line
        /// never crosses the screen. With `free`, it can sit on the surface.
        water_line: WaterLine = WaterLine::Free => when("view", BEHIND);
        /// The distance that the camera keeps from the surface, including its waves.
        water_line_gap: f64 = 0.25 => range(0.0, 100.0).slider(0.0, 1.5).unit("m").when("water_line", &["avoid"]);
        /// How long the camera takes to blend to or from its Under Water values, and to cross the surface.
        blend_time: f64 = 0.4 => positive(2.0).unit("s");
        /// Camera values that apply while diving. Any that you leave out are the same as above water.
        under_water: UnderWaterSettings = UnderWaterSettings::default();
        /// Internal state that lets a saved moment continue exactly.
        memory: CameraMemory = CameraMemory::default() => memory().start();
    }

    pub struct UnderWaterSettings {
        /// The camera's distance from the character's head while diving.
        distance: Option<f64> = None => range(0.5, 100.0).slider(1.0, 12.0).unit("m");
        /// How long the camera takes to catch up, while diving.
        lag: Option<f64> = None => range(0.0, 5.0).slider(0.0, 0.6).unit("s");
        /// The vertical field of view while diving.
        field_of_view: Option<f64> = None => range(10.0, 140.0).unit("°");
        /// Moves the camera right and up while diving.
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

//! What the character carries from tick to tick, besides its place and velocity.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::property::tunables;

tunables! {
    pub struct Memory {
        /// Jump was held in the last tick, so holding it on is no fresh press.
        jump_held: bool = false;
        /// The same for Crouch.
        crouch_held: bool = false;
        /// The same for Dash.
        dash_held: bool = false;
        /// It is on the rise of a water jump or a breach.
        water_jumping: bool = false;
        /// It is in the air after a breach.
        breaching: bool = false;
        /// Its capsule is lowered to crouch.
        crouching: bool = false;
        /// Its capsule is lowered to Swim Height.
        lying: bool = false;
        /// It has reached the float line, and not left it.
        afloat: bool = false;
        /// A duck dive is under way.
        ducking: bool = false;
        /// How much of Idle Delay has passed.
        idle_time: f64 = 0.0 => at_least(0.0).unit("s");
        /// How far the body points up.
        pitch: f64 = 0.0 => range(-90.0, 90.0).unit("°");
        /// How far the body leans to its right.
        bank: f64 = 0.0 => range(-90.0, 90.0).unit("°");
        /// How fast its heading is rising, with Turn Acceleration.
        turn_speed: f64 = 0.0 => unit("°/s");
        /// The last dash, for as long as it matters.
        dash: Option<Dash> = None;
        /// The fraction of its stamina that is gone.
        stamina_used: f64 = 0.0 => range(0.0, 1.0);
        /// How much longer until stamina refills.
        stamina_wait: f64 = 0.0 => at_least(0.0).unit("s");
        /// Stamina ran out, and Sprint has been held since.
        winded: bool = false;
        /// The fraction of its breath that is gone.
        breath_used: f64 = 0.0 => range(0.0, 1.0);
        /// It is out of breath, and being taken up.
        gasping: bool = false;
        /// How far through its stroke it is.
        stroke_phase: f64 = 0.0 => range(0.0, 1.0);
        /// How much longer a Jump pressed too deep still counts.
        jump_buffer_left: f64 = 0.0 => at_least(0.0).unit("s");
        /// The heading from it to the ladder that it holds.
        ladder_heading: Option<f64> = None => unit("°");
        /// It has let go of the ladder that it still touches.
        left_ladder: bool = false;
        /// The climb out of the water that is under way.
        mantle: Option<Mantle> = None;
        /// The prop that it stands on, has jumped from, or is climbing onto.
        deck: Option<Deck> = None;
    }

    pub struct Dash {
        /// The time since it started.
        age: f64 = 0.0 => at_least(0.0).unit("s");
        /// How much longer it holds its speed.
        time_left: f64 = 0.0 => at_least(0.0).unit("s");
        /// How many links of a chain count toward it.
        links: i64 = 0 => at_least(0.0);
    }

    pub struct Deck {
        /// Its id.
        prop: Arc<str> = Arc::default();
        /// Its velocity under the character, along X and Z.
        velocity: DVec2 = DVec2::ZERO => unit("m/s");
    }

    pub struct Mantle {
        /// Where the feet left the water.
        from: DVec3 = DVec3::ZERO => unit("m");
        /// Where they will stand.
        to: DVec3 = DVec3::ZERO => unit("m");
        /// How much of the climb is done.
        progress: f64 = 0.0 => range(0.0, 1.0);
    }
}

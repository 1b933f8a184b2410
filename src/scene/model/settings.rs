//! The scene's `[world]` settings, such as gravity and the tick rate, and its `[controls]` settings for the mouse and
//! sticks.

use crate::property::{Stale, tunables};

tunables! {
    pub struct WorldSettings {
        /// The downward acceleration of everything that falls. It also sets how fast waves travel.
        gravity: f64 = 9.81 => range(0.0, 1000.0).slider(0.0, 30.0).unit("m/s²").invalidates(Stale::WAVES);
        /// The number of simulation steps each second. Match your game's fixed rate, because the swim differs slightly
        /// at other rates.
        tick_rate: f64 = 60.0 => range(30.0, 240.0).unit("Hz").read_each_tick();
        /// The starting time of the water clock, which drives the waves. Editing it during a run sets the clock.
        water_time: f64 = 0.0 => range(-1e12, 1e12).slider(0.0, 3600.0).unit("s").start();
        /// When on, the water clock stops, and so do the waves.
        water_pinned: bool = false => read_each_tick();
        /// The seed for the random numbers that scripts use.
        seed: i64 = 0 => range(0.0, 9e15).slider(0.0, 100.0).read_each_tick();
    }

    pub struct ControlSettings {
        /// How far the view turns for each pixel that the mouse moves.
        mouse_sensitivity: f64 = 0.12 => range(0.001, 5.0).slider(0.02, 0.5).unit("°/px");
        /// How fast the view turns with the right stick pushed all the way.
        stick_sensitivity: f64 = 200.0 => range(1.0, 2000.0).slider(30.0, 500.0).unit("°/s");
        /// When on, pushing the mouse or stick forward looks down.
        invert_look: bool = false;
        /// With `fly` steering, pushing forward normally pitches the head down. When this is on, it pitches the head
        /// up.
        invert_pitch: bool = false;
        /// The fraction of a stick's travel, from its centre, that is ignored.
        dead_zone: f64 = 0.15 => range(0.0, 0.9);
        /// The exponent of the stick's response curve. Values above 1 give finer control near the centre.
        response_curve: f64 = 1.0 => range(0.2, 5.0);
    }
}

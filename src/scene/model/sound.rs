//! The scene's `[sound]` table: the volume, and the files that replace the built-in sounds.

use crate::property::{choice, tunables};

const RECORDINGS: &[&str] = &["wav", "ogg"];

tunables! {
    pub struct SoundSettings {
        /// Multiplies every sound of this scene, in the window and in clips.
        volume: f64 = 1.0 => range(0.0, 2.0);
        /// WAV or Ogg files to play in the place of the built-in sounds.
        files: SoundFiles = SoundFiles::default();
    }

    pub struct SoundFiles {
        /// Something falls into the water.
        splash: String = String::new() => file(RECORDINGS);
        /// Each stroke of the swim.
        stroke: String = String::new() => file(RECORDINGS);
        /// A dash.
        dash: String = String::new() => file(RECORDINGS);
        /// The first breath after a long dive.
        gasp: String = String::new() => file(RECORDINGS);
        /// Each step through shallow water.
        wade: String = String::new() => file(RECORDINGS);
        /// Passing a gate.
        gate: String = String::new() => file(RECORDINGS);
        /// Waves nearby. It loops.
        surf: String = String::new() => file(RECORDINGS);
        /// A river nearby. It loops.
        river: String = String::new() => file(RECORDINGS);
    }
}

choice! {
    pub enum SoundName {
        Splash = "splash",
        Stroke = "stroke",
        Dash = "dash",
        Gasp = "gasp",
        Wade = "wade",
        Gate = "gate",
        Surf = "surf",
        River = "river",
    }
}

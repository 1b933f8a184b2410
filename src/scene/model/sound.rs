//! The scene's `[sound]` table: the volume, and the files that replace the built-in sounds.

use crate::property::{choice, tunables};

const SOUND_EXTENSIONS: &[&str] = &["wav", "ogg"];

tunables! {
    pub struct SoundSettings {
        /// Multiplies the loudness of every sound in this scene, in the window and in clips.
        volume: f64 = 1.0 => range(0.0, 2.0);
        /// WAV or Ogg files to play instead of the built-in sounds.
        files: SoundFiles = SoundFiles::default();
    }

    pub struct SoundFiles {
        /// The sound of something falling into the water.
        splash: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of each swimming stroke.
        stroke: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of a dash.
        dash: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of the first breath after a long dive.
        gasp: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of each step through shallow water.
        wade: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of passing a gate.
        gate: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of nearby waves. It loops.
        surf: String = String::new() => file(SOUND_EXTENSIONS);
        /// The sound of a nearby river. It loops.
        river: String = String::new() => file(SOUND_EXTENSIONS);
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

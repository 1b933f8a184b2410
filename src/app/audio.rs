//! The window's sound: listens to each frame, and feeds the mixer that the sound device plays.

use std::sync::{Arc, Mutex};

use crate::platform::Speaker;
use crate::render::{Animation, Frame};
use crate::sound::{AudioListener, Mixer};
use crate::workspace::Preferences;

pub struct Audio {
    listener: AudioListener,
    mixer: Arc<Mutex<Mixer>>,
    speaker: Speaker,
    is_silent: bool,
}

impl Audio {
    pub fn open() -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let playing = mixer.clone();
        let speaker =
            Speaker::open(move |frames, rate| playing.lock().expect("mixing does not panic").fill(frames, rate));
        Self { listener: AudioListener::default(), mixer, speaker, is_silent: false }
    }

    /// Plays the sounds of one frame. If there is no sound device, it returns a notice that says so, once.
    pub fn play(&mut self, frame: &Frame, animation: &Animation, preferences: &Preferences) -> Option<String> {
        if !self.is_silent {
            let mut update = self.listener.listen(frame, animation);
            update.volume *= if preferences.muted { 0.0 } else { preferences.volume.clamp(0.0, 1.0) };
            self.mixer.lock().expect("mixing does not panic").apply_update(update);
        }
        let failure = self.speaker.take_failure()?;
        self.is_silent = true;
        Some(format!("There is no sound device, so swimlab is silent ({failure:#})"))
    }
}

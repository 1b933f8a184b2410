//! Opens the audio output device, feeds it samples, and opens it again if it stops. On Linux it uses PulseAudio's
//! protocol, which PipeWire speaks too, since that needs no development package.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;

/// A stream that has asked for nothing in this long is opened again.
const STALL_TIMEOUT: Duration = Duration::from_secs(1);

/// What a stream's callbacks tell the thread that keeps it open.
#[derive(Default)]
struct StreamHealth {
    /// Whether the device has asked for samples since the last check. A stream dies without an error when its device
    /// goes, or the program is suspended.
    was_asked: AtomicBool,
    /// When the default device changes, Windows says so and plays on through the old one.
    is_invalid: AtomicBool,
}

impl StreamHealth {
    fn needs_reopening(&self) -> bool {
        !self.was_asked.swap(false, Ordering::Relaxed) || self.is_invalid.load(Ordering::Relaxed)
    }
}

/// An output stream that plays until it is dropped.
pub struct Speaker {
    failure: Receiver<anyhow::Error>,
    /// Dropping this ends the stream's thread.
    _open: Sender<()>,
}

impl Speaker {
    /// `fill` is asked for stereo frames, and told how many there are in a second. The device is opened on another
    /// thread, so a slow one does not hold up the window.
    pub fn open(fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static) -> Self {
        let (fail, failure) = mpsc::channel();
        let (open, closed) = mpsc::channel::<()>();
        thread::spawn(move || {
            let fill = Arc::new(Mutex::new(fill));
            let open = || {
                let health = Arc::new(StreamHealth::default());
                let fill = fill.clone();
                let watched = health.clone();
                let source = move |frames: &mut [[f32; 2]], rate| {
                    watched.was_asked.store(true, Ordering::Relaxed);
                    fill.lock().expect("filling does not panic")(frames, rate);
                };
                start(source, health.clone()).map(|stream| (stream, health))
            };
            let mut stream = match open() {
                Ok(stream) => Some(stream),
                Err(error) => {
                    let _ = fail.send(error);
                    return;
                }
            };
            while closed.recv_timeout(STALL_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                if stream.as_ref().is_none_or(|(_, health)| health.needs_reopening()) {
                    stream = open().ok();
                }
            }
        });
        Self { failure, _open: open }
    }

    /// Returns, once, why the device could not be opened.
    pub fn take_failure(&self) -> Option<anyhow::Error> {
        self.failure.try_recv().ok()
    }
}

#[cfg(target_os = "linux")]
fn start(mut fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static, _: Arc<StreamHealth>) -> Result<impl Sized> {
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource, Client};

    use crate::sound::RATE;

    const FRAME_BYTES: usize = size_of::<[f32; 2]>();
    const LATENCY_MILLISECONDS: u32 = 40;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES as u32,
            ..BufferAttr::default()
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut frames = Vec::new();
    let source = move |bytes: &mut [u8]| {
        frames.resize(bytes.len() / FRAME_BYTES, [0.0; 2]);
        fill(&mut frames, RATE);
        bytes[..frames.len() * FRAME_BYTES].copy_from_slice(bytemuck::cast_slice(&frames));
        frames.len() * FRAME_BYTES
    };
    let client = Client::from_env(c"swimlab")?;
    let stream = pollster::block_on(client.create_playback_stream(parameters, source.as_playback_source()))?;
    Ok((client, stream))
}

#[cfg(not(target_os = "linux"))]
fn start(mut fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static, health: Arc<StreamHealth>) -> Result<impl Sized> {
    use anyhow::Context;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device().context("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels);
    let rate = config.sample_rate;
    let mut frames = Vec::new();
    let source = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        fill(&mut frames, rate);
        for (slots, frame) in samples.chunks_exact_mut(channels).zip(&frames) {
            for (channel, slot) in slots.iter_mut().enumerate() {
                *slot = frame.get(channel).copied().unwrap_or(0.0);
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), cpal::ErrorKind::StreamInvalidated | cpal::ErrorKind::DeviceNotAvailable) {
            health.is_invalid.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, source, on_error, None)?;
    stream.play()?;
    Ok(stream)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_reopened_once_it_is_silent_or_invalid() {
        let health = StreamHealth::default();
        health.was_asked.store(true, Ordering::Relaxed);
        assert_eq!([health.needs_reopening(), health.needs_reopening()], [false, true]);
        health.was_asked.store(true, Ordering::Relaxed);
        health.is_invalid.store(true, Ordering::Relaxed);
        assert!(health.needs_reopening());
    }
}

//! Decodes WAV and Ogg Vorbis files to one channel of samples.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

const MAX_SECONDS: usize = 60;
const RATES: std::ops::RangeInclusive<u32> = 4000..=192_000;

/// One channel of sound, with samples from -1 to 1.
#[derive(Debug)]
pub struct Waveform {
    pub samples: Vec<f32>,
    /// The number of samples in a second.
    pub rate: u32,
}

impl Waveform {
    pub fn from_wav(bytes: &[u8]) -> Result<Self> {
        let mut reader =
            WavReader::new(bytes).context("it is not a WAV file that swimlab reads; save it with 16, 24 or 32 bits")?;
        let spec = reader.spec();
        let full = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
        let samples: hound::Result<Vec<f32>> = match spec.sample_format {
            SampleFormat::Float => reader.samples().collect(),
            SampleFormat::Int => reader.samples::<i32>().map(|sample| Ok(sample? as f32 / full)).collect(),
        };
        Self::mix_to_mono(
            &samples.context("it is cut short, or has 64 bits; save it with 16, 24 or 32")?,
            spec.channels.into(),
            spec.sample_rate,
        )
    }

    pub fn from_ogg(bytes: &[u8]) -> Result<Self> {
        let mut reader = OggStreamReader::new(Cursor::new(bytes))
            .context("it is not Ogg Vorbis; save it as that, not as Opus, or as a WAV file")?;
        let channels = usize::from(reader.ident_hdr.audio_channels);
        let rate = reader.ident_hdr.audio_sample_rate;
        let max_samples = MAX_SECONDS * rate.min(*RATES.end()) as usize * channels.min(8);
        let mut samples = Vec::new();
        while samples.len() <= max_samples
            && let Some(packet) = reader.read_dec_packet_itl().context("it is broken")?
        {
            samples.extend(packet.into_iter().map(|sample| f32::from(sample) / 32768.0));
        }
        Self::mix_to_mono(&samples, channels, rate)
    }

    /// Checks the limits, and mixes the channels down to one.
    fn mix_to_mono(interleaved: &[f32], channels: usize, rate: u32) -> Result<Self> {
        ensure!(RATES.contains(&rate) && (1..=8).contains(&channels), "it must have 1 to 8 channels, at 4 to 192 kHz");
        ensure!(
            interleaved.len() <= MAX_SECONDS * rate as usize * channels,
            "it is longer than the limit of {MAX_SECONDS} s"
        );
        ensure!(interleaved.len() >= 2 * channels && interleaved.iter().all(|it| it.is_finite()), "it holds no sound");
        let mean = |frame: &[f32]| (frame.iter().sum::<f32>() / channels as f32).clamp(-1.0, 1.0);
        Ok(Self { samples: interleaved.chunks_exact(channels).map(mean).collect(), rate })
    }
}

//! Writing a clip's sound to a WAV file.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;

use crate::scene::write_atomically;
use crate::sound::RATE;

/// Writes stereo samples as a 16-bit WAV file.
pub fn write_sound(sound: &[[f32; 2]], path: &Path) -> Result<()> {
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for (remaining, sample) in sound.as_flattened().iter().rev().enumerate().rev() {
        // The last 5 ms fade, or the end would click.
        let fade = (remaining as f32 / (0.01 * RATE as f32)).min(1.0);
        writer.write_sample((sample * fade * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()?;
    write_atomically(path, bytes.get_ref())
}

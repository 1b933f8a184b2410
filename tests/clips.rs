//! Sound, and clips.

use std::process::Command;

use crate::fixture::*;
use crate::scene;

const RATE: f64 = 48_000.0;

fn sound(scene: &Scene, seconds: f64, flags: &[&str]) -> Vec<f64> {
    let done = scene.call("record", &[&["--seconds", &seconds.to_string(), "--out", "sound.wav"], flags].concat());
    assert_eq!((done.status, &*done.err), (0, ""));
    let reader = hound::WavReader::open(scene.folder.path().join("sound.wav")).unwrap();
    assert_eq!(f64::from(reader.duration()), seconds * RATE);
    reader.into_samples::<i16>().step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The times at which sound starts after silence.
fn onsets(samples: &[f64]) -> Vec<f64> {
    let starts = (2400..samples.len())
        .filter(|at| samples[*at] != 0.0 && samples[at - 2400..*at].iter().rev().all(|it| *it == 0.0));
    starts.map(|at| at as f64 / RATE).collect()
}

fn beep() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..1000).for_each(|index| writer.write_sample((4e6 * (f64::from(index) / 10.0).sin()) as i32).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn a_splash_is_heard_when_it_happens_and_by_its_speed() {
    let [high, low] = [3.0, 0.3].map(|height: f64| {
        let samples = sound(&scene!(POOL, character(height)), 2.0, &["--camera", "0,2,-5,0,0"]);
        let start = onsets(&samples)[0];
        near(start, (2.0 * height / G).sqrt() + DT / 2.0, DT);
        loudness(&samples[(start * RATE) as usize..][..9600])
    });
    between(high / low, 2.0, 3.2);
}

#[test]
fn each_stroke_plays_the_users_file_at_the_scenes_volume() {
    let scene = scene!(POOL, character(-20.0), "swim.stroke_rate = 2\n[sound.files]\nstroke = 'beep.wav'", forward());
    scene.beside("beep.wav", beep());
    let full = sound(&scene, 2.25, &[]);
    assert_eq!(onsets(&full).len(), 4);
    onsets(&full).iter().zip(1..).for_each(|(time, stroke)| near(*time, 0.5 * f64::from(stroke), 1.5 * DT));
    near(loudness(&sound(&scene, 2.25, &["--set", "sound.volume=0.5"])) / loudness(&full), 0.5, 0.01);

    assert_eq!(scene.call("pack", &["--out", "sent.swimlab"]).status, 0);
    scene.beside("beep.wav", "no sound");
    scene.assert_refused(&["sound.files.stroke", "beep.wav", "not a WAV file"]);
    assert_eq!(scene.call_with_input(&["check", "sent.swimlab"], "").status, 0);
}

#[test]
fn a_thousand_props_that_land_at_once_do_not_clip() {
    let prop =
        |index: i32| format!("[props.p{index}]\nposition = [{}, 6, {}]\n", index % 32 * 2 - 32, index / 32 * 2 - 32);
    let samples = sound(&scene!(POOL, (0..1000).map(prop).collect::<String>()), 2.0, &["--camera", "0,1,0,0,0"]);
    between(most(samples.iter().map(|sample| sample.abs())), 0.3, 0.9);
}

#[test]
fn a_name_that_cannot_be_written_is_refused_before_any_work() {
    let scene = scene!(POOL, character(0.0));
    scene.call("shot", &["--out", "x.mp4"]).assert_failed(&["x.mp4", ".png", "swimlab record"]);
    scene.call("record", &["--seconds", "1", "--out", "x.avi"]).assert_failed(&["x.avi", ".gif"]);
    scene.call("record", &["--seconds", "601", "--out", "x.wav"]).assert_failed(&["at most 600"]);
    scene.call("record", &["--seconds", "1", "--out", "none/x.gif"]).assert_failed(&["no folder"]);
}

#[test]
#[ignore = "needs a display and ffmpeg"]
fn a_clip_has_its_frames_its_length_and_its_sound() {
    let scene = scene!(POOL, character(0.5), "[tunings.slow]\ncharacter.swim.max_speed = 1", forward());
    let record = |out: &str| {
        ["record", "scene.toml", "--seconds", "0.5", "--size", "65x36", "--fps", "30", "--ghosts", "--out", out]
            .map(str::to_owned)
    };
    for out in ["a clip.gif", "clip.mp4", "clip.webm"] {
        assert!(scene.program().args(record(out)).status().unwrap().success());
    }
    let gif = gif::DecodeOptions::new().read_info(std::fs::File::open(scene.folder.path().join("a clip.gif")).unwrap());
    let delays: Vec<u16> = gif.unwrap().into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum()), (15, 50_u16));
    for out in ["clip.mp4", "clip.webm"] {
        let mut probe = Command::new("ffprobe");
        probe.args("-v error -count_frames -show_entries stream=codec_type,nb_read_frames -of csv=p=0".split(' '));
        let streams = String::from_utf8(probe.arg(scene.folder.path().join(out)).output().unwrap().stdout).unwrap();
        assert!(streams.starts_with("video,15\naudio,"), "{streams}");
    }
    let without = scene.program().env("PATH", "").args(record("other.mp4")).output().unwrap();
    let said = String::from_utf8(without.stderr).unwrap();
    assert!(without.status.code() == Some(1) && said.contains("needs ffmpeg") && said.contains(".gif"), "{said}");
}

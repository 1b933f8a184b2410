//! Damaged files, from a seed. Each is read or refused, within a cap on memory and time, and none panics.
//! `SWIMLAB_MUTATIONS` sets how many of each kind are tried.

use std::io::{Cursor, Write};
use std::process::Command;

use fastrand::Rng;
use image::{ImageBuffer, ImageFormat, Luma};
use serde_json::{Value, json};

use crate::fixture::*;
use crate::rig_fixture::rig;
use crate::scene;

/// 4 GB of addresses and a minute of the processor.
const CAPPED: &str = "ulimit -v 4000000 && ulimit -t 60 && exec \"$@\"";
const NUMBERS: [&str; 9] = ["0", "1", "-1", "7", "5126", "4294967295", "1e308", "-1e308", "1e-308"];

fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), random.usize(..bytes.len()));
    let span = at..bytes.len().min(at + random.usize(1..40));
    match random.u8(..6) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(span)),
        2 => drop(bytes.splice(at..at, bytes[span].repeat(random.usize(1..50)))),
        3 => bytes[span].iter_mut().take(4).for_each(|byte| *byte = 0xff),
        _ => bytes[at] = random.u8(..),
    }
    bytes
}

/// Half of the time the text stays well formed, with a few of its numbers changed, so that it gets past the parser.
fn damage_text(text: &str, random: &mut Rng) -> Vec<u8> {
    if random.bool() { damage(text.as_bytes(), random) } else { with_other_numbers(text, random).into() }
}

fn with_other_numbers(text: &str, random: &mut Rng) -> String {
    let ends_word = |character: char| ",:[]{} \n".contains(character);
    let mut pieces: Vec<String> = text.split_inclusive(ends_word).map(str::to_owned).collect();
    let number_of = |piece: &str| piece.trim_end_matches(ends_word).to_owned();
    let numbers: Vec<usize> = (0..pieces.len()).filter(|at| number_of(&pieces[*at]).parse::<f64>().is_ok()).collect();
    for _ in 0..random.usize(1..3) {
        let piece = &mut pieces[random.choice(&numbers).copied().unwrap()];
        *piece = piece.replacen(&number_of(piece), random.choice(NUMBERS).unwrap(), 1);
    }
    pieces.concat()
}

fn assert_survives(scene: &Scene, arguments: &str, name: &str, whole: &[u8], damaged: impl Fn(&mut Rng) -> Vec<u8>) {
    assert!(refusals(scene, arguments, name, whole, damaged) > 0, "no damage was noticed");
}

/// Runs `arguments` on a `whole` file, and then on damaged ones. Returns how many were refused.
fn refusals(scene: &Scene, arguments: &str, name: &str, whole: &[u8], damaged: impl Fn(&mut Rng) -> Vec<u8>) -> usize {
    let status_with = |bytes: &[u8], seed: u64| {
        scene.beside(name, bytes);
        let mut command = Command::new("sh");
        command.args(["-c", CAPPED, "sh", env!("CARGO_BIN_EXE_swimlab")]).args(arguments.split(' '));
        command.current_dir(scene.folder.path()).env("SWIMLAB_HOME", scene.folder.path()).env("RAYON_NUM_THREADS", "2");
        let done = command.output().unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(
            matches!(done.status.code(), Some(0 | 1)) && !said.contains("panicked"),
            "seed {seed}: {}: {said}",
            done.status
        );
        (done.status.success(), said.into_owned())
    };
    let (is_read, said) = status_with(whole, 0);
    assert!(is_read, "{said}");
    let count = std::env::var("SWIMLAB_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    (1..=count).filter(|seed| !status_with(&damaged(&mut Rng::with_seed(*seed)), *seed).0).count()
}

#[test]
fn rigs() {
    let scene = scene!(POOL, character(-4.0), "[figure]\nfile = 'a.glb'\n[props.p]\nshape = 'mesh'\nfile = 'a.glb'");
    let whole = rig(|_| ());
    assert_survives(&scene, "run scene.toml --seconds 0.1", "a.glb", &whole, |random| {
        if random.u8(..3) == 0 {
            return damage(&whole, random);
        }
        rig(|document| *document = serde_json::from_str(&with_other_numbers(&document.to_string(), random)).unwrap())
    });
}

#[test]
fn height_maps() {
    let heights = ImageBuffer::from_fn(9, 9, |x, z| Luma([(x * z * 700) as u16]));
    let saved = |format| {
        let mut bytes = Cursor::new(Vec::new());
        heights.write_to(&mut bytes, format).map(|()| bytes.into_inner()).unwrap()
    };
    let raw = heights.iter().flat_map(|height| height.to_le_bytes()).collect();
    for (name, whole) in [("a.png", saved(ImageFormat::Png)), ("a.tif", saved(ImageFormat::Tiff)), ("a.r16", raw)] {
        let scene = scene!(format!("terrain.file = '{name}'"));
        assert_survives(&scene, "check scene.toml", name, &whole, |random| damage(&whole, random));
    }
}

#[test]
fn packs() {
    let text = format!("format = 1\n{POOL}{}[scripts.s]\nfile = 'a.lua'\n[gates.a]\norder = 1\n", character(-4.0));
    let pack = |text: &[u8]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [("scene.toml", text), ("a.lua", b"print(1)")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let whole = pack(text.as_bytes());
    assert_survives(&scene!(), "run a.swimlab --seconds 0.1", "a.swimlab", &whole, |random| {
        if random.bool() { damage(&whole, random) } else { pack(&damage_text(&text, random)) }
    });
}

#[test]
fn results() {
    let plan = "[tunings]\na = {}\nb = {}\n[playtest]\ntunings = ['a', 'b']\nquestions = ['fun']\n[gates.a]\norder = 1";
    let round = |tuning: &str| -> Value {
        let station =
            |time: u8| json!({ "time": time, "position": [0, -4, time], "facing": 0, "immersion": 1, "state": "swim" });
        json!({
            "tuning": tuning, "time": 3.5, "started": 1, "splits": [0, 3.5], "ratings": { "fun": 4 }, "comment": "Fine.",
            "drowned": [[0, -4, 2]], "path": (0..8).map(station).collect::<Vec<_>>(),
        })
    };
    let whole = json!({ "format": 1, "tester": "T", "ranking": ["b", "a"], "rounds": [round("a"), round("b")] });
    let (scene, whole) = (scene!(POOL, character(-4.0), plan), whole.to_string());
    let report = "report scene.toml a.json --out page.html";
    assert_survives(&scene, report, "a.json", whole.as_bytes(), |random| damage_text(&whole, random));
}

#[test]
fn recordings() {
    let row = |tick: u8| format!("{0},0,-4,{0},1,0,0\n", f64::from(tick) / 20.0);
    let whole = "time,x,y,z,move_forward,heading,pitch\n".to_owned() + &(0..30).map(row).collect::<String>();
    let fit = "fit scene.toml --trace a.csv --vary character.swim.max_speed";
    assert_survives(&scene!("[character]"), fit, "a.csv", whole.as_bytes(), |random| damage_text(&whole, random));
}

/// Each is saved as a moment first, which adds the tables that only a moment has.
#[test]
fn scenes_with_mechanics_and_other_genres() {
    for whole in [
        include_str!("../assets/scenes/temple.toml"),
        include_str!("../assets/scenes/harbour.toml"),
        include_str!("../assets/scenes/platformer.toml"),
        include_str!("../assets/scenes/canyon.toml"),
    ] {
        let scene = Scene::from_text(whole);
        assert_eq!(scene.call("run", &["--seconds", "0.2", "--save", "moment.toml"]).status, 0);
        let whole = scene.read("moment.toml");
        assert_survives(&scene, "run a.toml --seconds 0.1", "a.toml", whole.as_bytes(), |random| {
            damage_text(&whole, random)
        });
    }
}

#[test]
fn presets_and_exported_tunings() {
    let scene = scene!(POOL, character(-4.0));
    for (name, whole) in [
        ("a.toml", include_str!("../assets/presets/reef_flyer.toml")),
        ("a.json", include_str!("format_1/tuning.json")),
    ] {
        let run = format!("run scene.toml --seconds 0.1 --preset {name}");
        assert_survives(&scene, &run, name, whole.as_bytes(), |random| damage_text(whole, random));
    }
}

#[test]
fn sounds() {
    let scene = scene!(POOL, character(-4.0));
    assert_eq!(scene.call("record", &["--seconds", "0.002", "--out", "whole.wav"]).status, 0);
    let wav = std::fs::read(scene.folder.path().join("whole.wav")).unwrap();
    for (name, whole) in [("a.wav", &wav[..]), ("a.ogg", include_bytes!("beep.ogg"))] {
        let check = format!("check scene.toml --set sound.files.stroke={name}");
        assert_survives(&scene, &check, name, whole, |random| damage(whole, random));
    }
}

/// An export is never refused for what the project holds: it merges the scene, or keeps a copy of it.
#[test]
fn godot_scenes_that_are_exported_over() {
    let scene = scene!(POOL, character(-4.0), "[solids.s]\n[props.p]\n[gates.a]\norder = 1");
    assert_eq!(scene.call("export", &["--format", "godot", "--out", "game"]).status, 0);
    let name = "game/swimlab/main.tscn";
    let whole = scene.read(name);
    let export = "export scene.toml --format godot --out game --set solids.s.size=[2,2,2]";
    let refused = refusals(&scene, export, name, whole.as_bytes(), |random| {
        scene.beside("game/swimlab/.last_export/main.tscn.txt", &whole);
        damage_text(&whole, random)
    });
    assert_eq!(refused, 0);
}

//! Fitting a tuning to a swim that a game has recorded.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const TUNED: [(&str, f64); 3] =
    [("character.swim.max_speed", 2.6), ("character.swim.acceleration", 7.0), ("character.swim.friction", 0.9)];
const HEADINGS: &str = "time,x,y,z,move_forward,heading,pitch\n";

/// Each tick's time, position, and forward input, heading and pitch.
fn recording(y: f64) -> Vec<(f64, DVec3, [f64; 3])> {
    let play = [(0.0, [1.0, 30.0, 0.0]), (2.0, [1.0, -80.0, -25.0]), (4.0, [0.0, -80.0, 0.0]), (6.0, [0.5, 0.0, 0.0])];
    let entry = |(time, [forward, heading, pitch]): (f64, [f64; 3])| {
        at(time, &format!("move = [0, {forward}]; look = [{heading}, {pitch}]"))
    };
    let keys = TUNED.map(|(path, value)| format!("{} = {value}\n", &path["character.".len()..])).concat();
    let trace = scene!(POOL, character(y), keys, play.map(entry).concat()).run(8.0);
    let row = |line: &Value| {
        let time = line.number("time");
        (time, line["character"].position(), play.iter().rfind(|(from, _)| *from <= time + 1e-9).unwrap().1)
    };
    trace.0.iter().map(row).collect()
}

fn plain(y: f64) -> String {
    let row = |(time, at, [forward, heading, pitch]): (f64, DVec3, [f64; 3])| {
        format!("{time},{},{},{},{forward},{heading},{pitch}\n", at.x, at.y, at.z)
    };
    HEADINGS.to_owned() + &recording(y).into_iter().map(row).collect::<String>()
}

fn fit(csv: impl AsRef<[u8]>, flags: &[&str]) -> Done {
    let scene = scene!("[character]");
    scene.beside("swim.csv", csv);
    scene.call("fit", &[&["--json", "--trace", "swim.csv", "--vary"], &TUNED.map(|(path, _)| path)[..], flags].concat())
}

#[track_caller]
fn assert_found(done: Done) {
    let fit = done.json_lines().remove(0);
    TUNED.iter().for_each(|(path, value)| near(fit["solved"].number(path), *value, 0.005 * value));
    between(fit.number("error"), 0.0, 2e-3);
}

#[test]
fn it_finds_the_tuning_under_water_and_from_the_surface() {
    assert_found(fit(plain(-30.0), &[]));
    assert_found(fit(plain(FLOAT_LINE), &[]));
}

#[test]
fn it_reads_each_engines_axes_and_uneven_steps() {
    let rows = || recording(-30.0).into_iter().enumerate().filter(|(tick, _)| tick % 2 == 0 || tick % 7 == 0);
    let (mut unreal, mut unity) = (HEADINGS.to_owned(), HEADINGS.to_owned());
    for (_, (time, at, [forward, heading, pitch])) in rows() {
        let far = at * 100.0 + 5000.0;
        unreal += &format!(
            "{},{},{},{},{forward},{},{}\n",
            time + 81.0,
            far.x,
            far.z,
            far.y,
            90.0 - heading,
            pitch.rem_euclid(360.0)
        );
        unity += &format!("{time},{},{},{},{forward},{},{pitch}\n", -at.x, at.y, at.z, -heading);
    }
    assert_found(fit(unreal, &["--axes", "unreal", "--units", "centimetres"]));
    assert_found(fit(unity, &["--axes", "unity"]));
}

#[test]
fn a_file_from_a_spreadsheet_gives_the_same_fit() {
    let clean = plain(-30.0);
    let each_line = |change: fn(&str) -> String| clean.lines().map(|line| change(line) + "\r\n").collect::<String>();
    let wide: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        format!("\u{feff}{}\r\n,,,\r\n", clean.to_uppercase()).into_bytes(),
        each_line(|line| line.replace(',', ";").replace('.', ",")).into_bytes(),
        each_line(|line| format!("note, \"{}\"", line.split(',').rev().collect::<Vec<_>>().join("\",\""))).into_bytes(),
        wide,
        clean.replace("time", "Time (s)").replace("move_forward", "MoveForward").replace('\n', "\r").into_bytes(),
    ];
    let expected = fit(&clean, &[]).json_lines();
    files.iter().for_each(|file| assert_eq!(fit(file, &[]).json_lines(), expected));
}

#[test]
fn a_mistake_is_named_by_row_and_column() {
    for (rows, words) in [
        ("0,0,0,0,1,0,0\n\n0.1,0,oops,0,1,0,0", "row 4, column y: `oops` is not a number"),
        ("0,0,0,0,1,0,0\n0.1,0,0,nan,1,0,0", "row 3, column z"),
        ("1,0,0,0,1,0,0\n0.5,0,0,0,1,0,0", "row 3, column time"),
        ("0,0,0,0,100,0,0", "row 2, column move_forward"),
        ("0,0,0,0,1,0,0\n1e9,0,0,0,1,0,0", "at most 600 s"),
        ("0,0,0,0,1,0,0", "two rows or more"),
    ] {
        fit(HEADINGS.to_owned() + rows, &[]).assert_failed(&["swim.csv", words]);
    }
    fit("time,x,y\n0,0,0", &[]).assert_failed(&["no column named `z`"]);
}

#[test]
fn what_the_recording_cannot_tell_is_named_and_left() {
    let done = fit(plain(-30.0), &["character.swim.water_jump_speed"]);
    assert!(done.err.contains("cannot tell character.swim.water_jump_speed"), "{}", done.err);
    assert_eq!(done.json_lines()[0]["solved"]["character.swim.water_jump_speed"], 6.0);
    assert_found(done);
}

#[test]
fn noise_is_seen_through_and_a_poor_fit_is_warned_of() {
    let changed = |change: &dyn Fn(usize, f64) -> f64| {
        let row = |(tick, (time, at, [forward, heading, pitch])): (usize, (f64, DVec3, [f64; 3]))| {
            format!("{time},{},{},{},{forward},{heading},{pitch}\n", at.x, at.y + change(tick, time), at.z)
        };
        fit(HEADINGS.to_owned() + &recording(-30.0).into_iter().enumerate().map(row).collect::<String>(), &[])
    };
    let noisy = changed(&|tick, _| 0.01 * ((tick * tick) as f64).sin());
    TUNED.iter().for_each(|(path, value)| near(noisy.json_lines()[0]["solved"].number(path), *value, 0.02 * value));
    assert_eq!(noisy.err, "");
    assert!(changed(&|_, time| 0.15 * (3.0 * time).sin()).err.contains("the fit is poor"));
}

#[test]
fn the_fit_is_saved_as_a_preset() {
    let scene = scene!("[character]");
    let preset = scene.folder.path().join("game.toml").display().to_string();
    assert_found(fit(plain(-30.0), &["--out", &preset]));
    near(scene.call("feel", &["--json", "--preset", &preset]).json_lines()[0].number("top_speed"), 2.6, 0.01);
}

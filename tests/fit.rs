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
    let files = [
        format!("\u{feff}{}\r\n,,,\r\n", clean.to_uppercase()).into_bytes(),
        each_line(|line| line.replace(',', ";").replace('.', ",")).into_bytes(),
        each_line(|line| format!("note, \"{}\"", line.split(',').rev().collect::<Vec<_>>().join("\",\""))).into_bytes(),
        clean.replace(',', "\t").into_bytes(),
        clean.replace("time", "Time (s)").replace("move_forward", "MoveForward").replace('\n', "\r").into_bytes(),
    ];
    let expected = fit(&clean, &[]).json_lines();
    for file in files {
        assert_eq!(fit(file, &[]).json_lines(), expected);
    }
}

#[test]
fn a_recording_that_is_not_utf_8_is_refused() {
    let utf_16: Vec<u8> = format!("\u{feff}{}", plain(-30.0)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fit(utf_16, &[]).assert_failed(&["UTF-16", "save it as UTF-8"]);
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

fn scaled(headings: &str, [time_scale, length_scale, angle_scale]: [f64; 3]) -> String {
    let row = |(time, at, [forward, heading, pitch]): (f64, DVec3, [f64; 3])| {
        let at = at * length_scale;
        let [heading, pitch] = [heading, pitch].map(|angle| angle * angle_scale);
        format!("{},{},{},{},{forward},{heading},{pitch}\n", time * time_scale, at.x, at.y, at.z)
    };
    format!("{headings}\n") + &recording(-30.0).into_iter().map(row).collect::<String>()
}

#[test]
fn a_recording_in_the_wrong_units_is_refused() {
    fit(plain(-30.0), &["--units", "centimetres"])
        .assert_failed(&["units", "metres may have been read as centimetres"]);
    let scaled = |scales| scaled(HEADINGS.trim(), scales);
    fit(scaled([1.0, 100.0, 1.0]), &[]).assert_failed(&["units", "centimetres may have been read as metres"]);
    fit(scaled([60.0, 1.0, 1.0]), &[]).assert_failed(&["units", "seconds"]);
    fit(scaled([1000.0, 1.0, 1.0]), &[]).assert_failed(&["units", "time (ms)"]);
    // A start that is far from the answer is no mistake.
    assert_found(fit(plain(-30.0), &["--set", "character.swim.max_speed=0.1"]));
}

#[test]
fn units_in_headings_and_a_yaw_column_are_used() {
    let radian = 1_f64.to_radians();
    for (headings, scales) in [
        ("time_ms,x (cm),y (cm),z (cm),move_forward,yaw,pitch", [1000.0, 100.0, 1.0]),
        ("Time [s],X_mm,Y_mm,Z_mm,move_forward,Yaw (rad),pitch_rad", [1.0, 1000.0, radian]),
        ("time,x (ft),y,z,move_forward,heading (°),pitch (deg)", [1.0, 1.0 / 0.3048, 1.0]),
    ] {
        let done = fit(scaled(headings, scales), &[]);
        assert_eq!(done.err, "");
        assert_found(done);
    }
    let done = fit(plain(-30.0).replacen(",x,", ",x (m),", 1), &["--units", "centimetres"]);
    assert!(done.err.contains("not read as centimetres"), "{}", done.err);
    assert_found(done);
}

#[test]
fn an_ignored_column_and_an_unknown_unit_are_named() {
    let headings = "time,x (studs),y,z,move_forward,heading,pitch,yaw,sprnt";
    let done = fit(scaled(headings, [1.0; 3]), &[]);
    assert!(done.err.contains("ignores `yaw`, `sprnt`") && done.err.contains("`x (studs)`"), "{}", done.err);
    assert_found(done);
}

#[test]
fn ten_minutes_are_fitted_to_the_end_with_what_only_their_last_part_can_tell() {
    let tuned = [("max_speed", 2.612_345_6), ("friction", 0.912_345_6), ("sprint_scale", 1.9), ("sink_speed", 0.3)];
    let keys = tuned.map(|(name, value)| format!("swim.{name} = {value}\n")).concat();
    let input = |leg: u32| (u32::from(leg % 3 < 2), leg * 37 % 50, leg > 130);
    let entry = |leg: u32| {
        let (forward, heading, sprint) = input(leg);
        at(3.0 * f64::from(leg), &format!("move = [0, {forward}]; look = [{heading}, 0]; sprint = {sprint}"))
    };
    let timeline: String = (0..=200).map(entry).collect();
    let trace = scene!(sea(""), "depth = 1000", character(-30.0), keys, timeline).run_with(600.0, &["--every", "6"]);
    let mut csv = "time,x,y,z,move_forward,heading,sprint\n".to_owned();
    for line in &trace.0 {
        let at = line["character"].position();
        let (forward, heading, sprint) = input(line.number("tick") as u32 / 180);
        csv += &format!("{},{},{},{},{forward},{heading},{sprint}\n", line.number("time"), at.x, at.y, at.z);
    }
    let scene = scene!("[character]");
    scene.beside("swim.csv", csv);
    let paths = tuned.map(|(name, _)| format!("character.swim.{name}"));
    let flags = [&["--json", "--trace", "swim.csv", "--vary"], &paths.each_ref().map(String::as_str)[..]].concat();
    let done = scene.call("fit", &flags);
    assert_eq!(done.err, "");
    let fit = done.json_lines().remove(0);
    between(fit.number("error"), 0.0, 1e-3);
    for (path, (_, value)) in paths.iter().zip(tuned) {
        near(fit["solved"].number(path), value, 1e-4);
    }
}

//! The exported project. The tests that run it take Godot from `GODOT`.

mod again;
mod level;
mod swim;

use std::process::Command;

use serde_json::Value;

use super::succeed;
use crate::export::{exported, exported_json};
use crate::fixture::*;
use crate::scene;

const EXPORT: [&str; 4] = ["--format", "godot", "--out", "game"];

fn godot(scene: &Scene, flags: &[&str]) -> Command {
    exported(scene, &[flags, &EXPORT].concat());
    let rate = exported_json(scene, flags)["world"].number("tick_rate");
    let mut command = Command::new("timeout");
    command.arg("120").arg(std::env::var("GODOT").expect("GODOT names Godot 4's program"));
    command.args(["--headless", "--path", "game", "--fixed-fps", &rate.to_string()]);
    command.current_dir(scene.folder.path()).env("HOME", scene.folder.path());
    command
}

fn ticks(command: &mut Command, seconds: f64, more: &[&str]) -> Vec<Value> {
    let output = command.args(["--", "--trace", &seconds.to_string()]).args(more).output().unwrap();
    let complaints = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !complaints.contains("ERROR"), "{complaints:.2000}");
    String::from_utf8(output.stdout).unwrap().lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// Runs a `script` in place of the main scene, and returns the lines of JSON that it prints.
fn printed(command: &mut Command, scene: &Scene, script: &str) -> Vec<Value> {
    ticks(command.arg("--script").arg(scene.beside("test.gd", script)), 1e6, &[])
}

/// Ten seconds in Godot and in swimlab, in which the character has the same states and keeps within `metres`.
fn assert_alike(scene: &Scene, metres: f64) -> (Trace, Trace) {
    let (our_trace, their_trace) = (scene.run(10.0), Trace(ticks(&mut godot(scene, &[]), 10.0, &[])));
    let (ours, theirs) = (&our_trace.character()[1..], &their_trace.0.iter().collect::<Vec<_>>());
    let states = |bodies: &[&Value]| {
        let mut states: Vec<Value> = bodies.iter().map(|body| body["state"].clone()).collect();
        states.dedup();
        states
    };
    assert_eq!((ours.len(), states(ours)), (theirs.len(), states(theirs)));
    between(most(ours.iter().zip(theirs).map(|(a, b)| a.position().distance(b.position()))), 0.0, metres);
    (their_trace, our_trace)
}

//! The exported C++ and C#, each in the least engine that can run it.

use std::fs::File;
use std::process::Command;

use serde_json::Value;

use super::succeed;
use super::vectors::{self, Vector};
use crate::export::exported;
use crate::fixture::*;

/// The start and the water, and then the input of each tick.
fn input(vector: &Vector, trace: &Trace) -> String {
    let [flow, density, friction] = vector.fluid;
    let mut input = format!("{} {flow} {density} {friction} {}\n", vector.start, vector.ledge.unwrap_or(0.0));
    for line in &trace.0[..trace.0.len() - 1] {
        let (_, axes, buttons) = vector.play.iter().rfind(|(time, ..)| *time <= line.number("time") + 1e-9).unwrap();
        let buttons = ['J', 'C', 'S', 'D'].map(|button| f64::from(buttons.contains(button)));
        input += &([*axes, buttons].concat().iter().map(f64::to_string).collect::<Vec<_>>().join(" ") + "\n");
    }
    input
}

fn assert_followed_in(format: &str, file: &str, engine: (&str, &str), compile: &str, run: &str) {
    for mut vector in vectors::all() {
        // The camera is the engine's, so it must not steer.
        vector.flags.extend(["--set", "camera = { follow_rate = 0, pitch_limits = [-90, 90] }"].map(String::from));
        let scene = vector.scene();
        let shell = |line: &str| {
            let mut command = Command::new("sh");
            command.args(["-c", line]).current_dir(scene.folder.path());
            command
        };
        let trace = vector.trace(&scene);
        let input = scene.beside("input.txt", input(&vector, &trace));
        scene.beside(engine.0, engine.1);
        exported(
            &scene,
            &[&vector.flags()[..], &["--format", format, "--units", vector.units, "--out", file]].concat(),
        );
        succeed(&mut shell(compile));
        let printed = succeed(shell(run).stdin(File::open(input).unwrap()));
        let lines: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        vector.assert_followed(&trace, format, &lines, 1e-3);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_follows_every_vector() {
    let compile = "g++ -std=c++11 -Wall -Wextra -Wshadow -Werror engine.cpp -o engine";
    assert_followed_in("cpp", "swim.h", ("engine.cpp", include_str!("engine.cpp")), compile, "./engine");
}

#[test]
#[ignore = "needs Mono"]
fn the_csharp_follows_every_vector() {
    let engine = ("Engine.cs", include_str!("Engine.cs"));
    assert_followed_in("csharp", "Swim.cs", engine, "mcs -warnaserror Engine.cs Swim.cs", "mono Engine.exe");
}

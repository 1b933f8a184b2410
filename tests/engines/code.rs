//! The exported C++ and C#, each in the least engine that can run it.

use std::fs::File;
use std::process::Command;

use serde_json::Value;

use super::succeed;
use super::vectors::{self, Vector};
use crate::export::exported;

/// A line for the place, one for the waves, and one for each change of the input.
fn input(vector: &Vector) -> String {
    let [ledge, roof, fall] = [vector.ledge, vector.roof, vector.fall].map(Option::unwrap_or_default);
    let mut lines = vec![
        [&[vector.start][..], &vector.fluid, &[vector.depth, ledge, roof, fall]].concat(),
        [vec![vector.waves.len() as f64], vector.waves.concat()].concat(),
    ];
    for (time, axes, buttons) in vector.play {
        lines.push(
            [&[*time][..], axes, &['J', 'C', 'S', 'D', 'F', 'R'].map(|button| f64::from(buttons.contains(button)))]
                .concat(),
        );
    }
    lines.iter().map(|numbers| numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn assert_followed_in(format: &str, file: &str, engine: (&str, &str), compile: &str, run: &str) {
    for vector in vectors::all() {
        let scene = vector.scene();
        let shell = |line: &str| {
            let mut command = Command::new("sh");
            command.args(["-c", line]).current_dir(scene.folder.path());
            command
        };
        let trace = vector.trace(&scene);
        let input = scene.beside("input.txt", input(&vector));
        scene.beside(engine.0, engine.1);
        exported(
            &scene,
            &[&vector.flags()[..], &["--format", format, "--units", vector.units, "--out", file]].concat(),
        );
        succeed(&mut shell(compile));
        let printed = succeed(shell(run).stdin(File::open(input).unwrap()));
        let lines: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        // The engine works out `surface_rise` before the step, from the last tick's velocity.
        vector.assert_followed(&trace, format, &lines, if vector.waves.is_empty() { 1e-3 } else { 0.02 });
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

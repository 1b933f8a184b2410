//! Writes scenes, runs the program on them and reads what it prints.

use std::fmt::Debug;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use glam::DQuat;
use serde_json::Value;
use swimlab::DVec3;
use tempfile::TempDir;

pub const G: f64 = 9.81;
pub const DT: f64 = 1.0 / 60.0;
pub const HEIGHT: f64 = 1.8;
pub const FLOAT_LINE: f64 = -0.75 * HEIGHT;

/// Still, deep water named `w`. More of its keys may follow.
pub const POOL: &str = "[water.w]\nkind = 'custom'\noutline = [[-200, -200], [200, -200], [200, 200], [-200, 200]]\ndepth = 60\nshore_fade = 0\n";

/// An ocean named `w` with these waves, written as inline tables.
pub fn sea(waves: &str) -> String {
    format!("[water.w]\nkind = 'ocean'\nshore_fade = 0\nwaves = [{waves}]\n")
}

pub fn floor(top: f64) -> String {
    format!("[solids.floor]\nposition = [0, {}, 0]\nsize = [400, 1, 400]\n", top - 0.5)
}

/// A block whose face is 2 m along +Z.
pub fn deck(top: f64) -> String {
    format!("[solids.deck]\nposition = [0, {}, 22]\nsize = [40, 10, 40]\n", top - 5.0)
}

/// A slope whose top passes through the origin and falls toward +Z.
pub fn beach(degrees: f64) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    format!(
        "[solids.beach]\nposition = [0, {}, {}]\nsize = [20, 1, 120]\nrotation = [{degrees}, 0, 0]\n",
        -0.5 * cos,
        -0.5 * sin
    )
}

/// A V-shaped gully whose crease passes through the origin and rises by `degrees` toward +Z. Its sides are at right
/// angles to each other.
pub fn gully(degrees: f64) -> String {
    let along = DQuat::from_rotation_x(-degrees.to_radians());
    let side = |id: &str, sign: f64| {
        let center = along * DQuat::from_rotation_z(sign * 45_f64.to_radians()) * DVec3::new(0.0, -0.5, 0.0);
        let rotation = [-degrees, 0.0, sign * 45.0];
        format!("[solids.{id}]\nposition = {:?}\nsize = [20, 1, 120]\nrotation = {rotation:?}\n", center.to_array())
    };
    side("left", 1.0) + &side("right", -1.0)
}

/// The character with its feet at height `y`. More of its keys may follow.
pub fn character(y: f64) -> String {
    format!("[character]\nposition = [0, {y}, 0]\n")
}

/// A box between two corners.
pub fn block(id: &str, low: [f64; 3], high: [f64; 3]) -> String {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    format!("[solids.{id}]\nposition = {}\nsize = {}\n", (low + high) / 2.0, high - low)
}

/// The character with its feet at `position`. More of its keys may follow.
pub fn starting(position: [f64; 3]) -> String {
    format!("[character]\nposition = {position:?}")
}

/// A timeline entry, with its keys separated by semicolons.
pub fn at(time: f64, keys: &str) -> String {
    format!("[[timeline]]\nat = {time}\n{}\n", keys.replace("; ", "\n"))
}

pub fn forward() -> String {
    at(0.0, "move = [0, 1]")
}

/// A scene of these pieces of TOML, in a folder of its own.
#[macro_export]
macro_rules! scene {
    ($($piece:expr),* $(,)?) => {
        $crate::fixture::Scene::from_text(["format = 1".to_owned(), $(ToString::to_string(&$piece)),*].join("\n") + "\n")
    };
}

pub struct Scene {
    pub folder: TempDir,
    pub path: PathBuf,
}

pub struct Done {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scene {
    pub fn from_text(text: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("scene.toml");
        std::fs::write(&path, text).unwrap();
        Self { folder, path }
    }

    /// Writes another file in the scene's folder.
    pub fn beside(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// The program, to be run in the scene's folder, which is also its home for saves.
    pub fn program(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_swimlab"));
        command.current_dir(self.folder.path()).env("SWIMLAB_HOME", self.folder.path());
        command
    }

    pub fn call_with_input(&self, arguments: &[&str], input: &str) -> Done {
        let mut child = self
            .program()
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Done {
            status: output.status.code().expect("the program was killed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs `swimlab COMMAND scene.toml FLAGS`.
    pub fn call(&self, command: &str, flags: &[&str]) -> Done {
        self.call_with_input(&[&[command, "scene.toml"], flags].concat(), "")
    }

    pub fn run(&self, seconds: f64) -> Trace {
        self.run_with(seconds, &[])
    }

    pub fn run_with(&self, seconds: f64, flags: &[&str]) -> Trace {
        Trace(self.call("run", &[&["--seconds", &seconds.to_string()], flags].concat()).json_lines())
    }

    /// The last line of a run of `then` seconds from the moment that is saved after the `first`.
    pub fn resumed(&self, first: f64, then: f64) -> Value {
        self.run_with(first, &["--save", "moment.toml"]);
        Scene::from_text(self.read("moment.toml")).run(then).last().clone()
    }

    pub fn probe(&self, points: impl IntoIterator<Item = [f64; 3]>, flags: &[&str]) -> Vec<Value> {
        let input: String = points.into_iter().map(|[x, y, z]| format!("{x} {y} {z}\n")).collect();
        self.call_with_input(&[&["probe", "scene.toml"], flags].concat(), &input).json_lines()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        self.call("check", &[]).assert_failed(words);
    }

    #[track_caller]
    pub fn assert_warned(&self, word: &str) {
        let done = self.call("check", &[]);
        assert_eq!(done.status, 0, "{}", done.err);
        assert!(done.err.lines().any(|line| line.starts_with("warning:") && line.contains(word)), "{}", done.err);
    }
}

impl Done {
    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_failed(&self, words: &[&str]) {
        assert_eq!(self.status, 1, "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "the message lacks {word:?}: {}", self.err);
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Trace(pub Vec<Value>);

impl Trace {
    pub fn character(&self) -> Vec<&Value> {
        self.0.iter().map(|line| &line["character"]).collect()
    }

    pub fn prop(&self, id: &str) -> Vec<&Value> {
        self.0.iter().map(|line| &line["props"][id]).collect()
    }

    pub fn solid(&self, id: &str) -> Vec<&Value> {
        self.0.iter().map(|line| &line["solids"][id]).collect()
    }

    pub fn swimmer(&self, id: &str) -> Vec<&Value> {
        self.0.iter().map(|line| &line["swimmers"][id]).collect()
    }

    /// The ticks of the events of one kind.
    pub fn ticks_of(&self, kind: &str) -> Vec<f64> {
        self.events(kind).iter().map(|event| event.number("tick")).collect()
    }

    pub fn last(&self) -> &Value {
        self.0.last().unwrap()
    }

    /// The character at the end.
    pub fn end(&self) -> &Value {
        &self.last()["character"]
    }

    pub fn events(&self, kind: &str) -> Vec<&Value> {
        self.0
            .iter()
            .flat_map(|line| line["events"].as_array().unwrap())
            .filter(|event| event["kind"] == kind)
            .collect()
    }

    /// The ticks at which swimming started or stopped.
    pub fn swim_changes(&self) -> Vec<usize> {
        let swimming: Vec<bool> = self.character().iter().map(|state| state["state"] == "swim").collect();
        (1..swimming.len()).filter(|&tick| swimming[tick] != swimming[tick - 1]).collect()
    }
}

pub trait Fields {
    fn number(&self, key: &str) -> f64;
    fn vector(&self, key: &str) -> DVec3;

    fn position(&self) -> DVec3 {
        self.vector("position")
    }

    fn velocity(&self) -> DVec3 {
        self.vector("velocity")
    }

    fn speed(&self) -> f64 {
        self.velocity().length()
    }
}

impl Fields for Value {
    fn number(&self, key: &str) -> f64 {
        self[key].as_f64().unwrap_or_else(|| panic!("no number {key} in {self}"))
    }

    fn vector(&self, key: &str) -> DVec3 {
        serde_json::from_value(self[key].clone()).unwrap_or_else(|_| panic!("no vector {key} in {self}"))
    }
}

pub fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).unwrap()
}

/// The greatest value minus the least.
pub fn spread(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    most(values.iter().copied()) + most(values.iter().map(|value| -value))
}

pub fn heights(bodies: &[&Value]) -> Vec<f64> {
    bodies.iter().map(|body| body.position().y).collect()
}

pub trait Gap: Copy + Debug {
    fn gap(self, other: Self) -> f64;
}

impl Gap for f64 {
    fn gap(self, other: Self) -> f64 {
        (self - other).abs()
    }
}

impl Gap for DVec3 {
    fn gap(self, other: Self) -> f64 {
        self.distance(other)
    }
}

#[track_caller]
pub fn near<T: Gap>(got: T, predicted: impl Into<T>, within: f64) {
    let predicted = predicted.into();
    assert!(got.gap(predicted) <= within, "{got:?}, expected {predicted:?} within {within}");
}

#[track_caller]
pub fn between(got: f64, low: f64, high: f64) {
    assert!((low..=high).contains(&got), "{got}, expected {low} to {high}");
}

/// The lowest, the usual and the highest tick rate, each with its table for a scene.
pub fn tick_rates() -> [(f64, String); 3] {
    [30.0, 60.0, 240.0].map(|rate| (rate, format!("[world]\ntick_rate = {rate}")))
}

/// The longest distance from one point to the next.
pub fn longest_step(points: impl IntoIterator<Item = DVec3>) -> f64 {
    let points: Vec<DVec3> = points.into_iter().collect();
    most(points.windows(2).map(|pair| pair[0].distance(pair[1])))
}

//! The benchmark suite's rows for the editor's window: how soon input shows, and the longest that a frame is held up.
//! It runs the window's own frames, with the whole interface but without drawing.

use std::collections::BTreeSet;
use std::path::Path as FilePath;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::bench::{PrintRow, median};
use crate::app::designer_frame;
use crate::exchange::ExportFormat;
use crate::platform::Devices;
use crate::property::{Field, Kind, Path, Role, Value};
use crate::scene::{Scene, Units, example, example_names};
use crate::ui::{FrameOutput, Interface};
use crate::workspace::{
    EditRequest, EngineRequest, FileRequest, GhostKind, PlayRequest, PlayerInput, PlaytestRequest, Request, Workspace,
    blank,
};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// Between them, these have a slider of every kind, and the most that depends on each.
const TUNED_EXAMPLES: [&str; 6] = ["lagoon", "surf", "whitewater", "temple", "harbour", "flotsam"];

struct Editor {
    context: egui::Context,
    interface: Interface,
    workspace: Workspace,
    devices: Devices,
    /// The longest frame since it was last reported, in seconds, and what was being done in it.
    longest: (f64, String),
    activity: String,
}

pub fn run(report: PrintRow<'_>, folder: &FilePath) -> Result<()> {
    let mut editor = Editor::new(folder);
    latencies(report, &mut editor)?;

    editor.longest = Default::default();
    for name in example_names() {
        editor.open(name);
    }
    editor.report_longest(report, "opening an example")?;

    for name in TUNED_EXAMPLES {
        drag_sliders(&mut editor, name)?;
    }
    tune_while_baking(&mut editor);
    editor.report_longest(report, "dragging a slider")?;

    for name in TUNED_EXAMPLES {
        rewind(&mut editor, name);
    }
    editor.report_longest(report, "rewinding")?;

    for name in TUNED_EXAMPLES {
        let file = |extension: &str| folder.join(format!("{name}.{extension}"));
        let saves = [
            FileRequest::SaveAs(file("toml")),
            FileRequest::SaveMoment(file("now.toml")),
            FileRequest::SaveRecording(file("run.toml")),
        ];
        editor.write(name, saves.map(Request::from))?;
    }
    editor.report_longest(report, "saving")?;

    for name in TUNED_EXAMPLES {
        let file = |extension: &str| folder.join(format!("{name}.{extension}"));
        let exports = [
            FileRequest::ExportTuning(ExportFormat::Cpp, Units::default(), file("h")).into(),
            FileRequest::ExportTrace(file("csv")).into(),
            EngineRequest::ExportGodot(file("godot")).into(),
        ];
        editor.write(name, exports)?;
    }
    let pack = PlaytestRequest::Pack { path: folder.join("slalom.swimlab"), with_program: false };
    editor.write("slalom", [pack.into()])?;
    editor.report_longest(report, "exporting")
}

fn latencies(report: PrintRow<'_>, editor: &mut Editor) -> Result<()> {
    editor.open("lagoon");
    let feet =
        |output: FrameOutput| output.frame.character.map(|figure| figure.feet.with_y(0.0)).context("no character");
    // A frame shows the world between two ticks. On average it is half way, and here it would be at the very start.
    editor.workspace.advance(FRAME_SECONDS / 2.0, PlayerInput::default());
    let at_rest = feet(editor.play(120))?;
    editor.devices.held.insert("W".into());
    let mut frames = 1;
    while feet(editor.frame())?.distance(at_rest) < 1e-6 {
        frames += 1;
    }
    report("From a key press to the frame that shows it", f64::from(frames), "frames")?;

    editor.play(240);
    editor.devices.held.clear();
    editor.play(120);
    let mut waits = Vec::new();
    for step in 1..=21 {
        let friction = 0.09 * f64::from(step);
        let start = Instant::now();
        editor.workspace.send(EditRequest::Set("character.swim.friction".into(), friction.into()));
        let has_ghost = |workspace: &Workspace| {
            let mut tracks = workspace.lab().ghosts.tracks.iter();
            tracks.any(|(kind, track)| *kind == GhostKind::Retuned && track.settings.swim.friction == friction)
        };
        while !has_ghost(&editor.workspace) {
            editor.frame();
        }
        waits.push(start.elapsed().as_secs_f64());
    }
    Ok(report("From a slider's change to its ghost", 1e3 * median(waits), "ms")?)
}

/// Moves each slider of the first object of each kind by two small steps, and undoes that.
fn drag_sliders(editor: &mut Editor, name: &str) -> Result<()> {
    editor.open(name);
    let scene = editor.workspace.scene().clone();
    let mut kinds = BTreeSet::new();
    for id in scene.objects().filter(|id| kinds.insert(id.collection)) {
        editor.workspace.send(Request::select(id.clone()));
        let mut sliders = Vec::new();
        find_sliders(&id.path(), &scene.value(&id.path())?, &mut sliders);
        for (path, value, step) in sliders {
            editor.activity = format!("{path} in {name}");
            for steps in [1.0, 2.0] {
                editor.workspace.send(EditRequest::Set(path.clone(), (value + steps * step).into()));
                editor.frame();
            }
            editor.workspace.send(EditRequest::Set(path, value.into()));
            editor.wait();
        }
    }
    Ok(())
}

/// Changes the waves, and then the character before their surf is baked.
fn tune_while_baking(editor: &mut Editor) {
    editor.open("surf");
    editor.activity = "the character while the surf is baked".to_owned();
    for (path, value) in [("world.gravity", 9.0), ("character.swim.max_speed", 4.0)] {
        editor.workspace.send(EditRequest::Set(path.into(), value.into()));
        editor.frame();
    }
    editor.wait();
}

/// Adds each slider in the `table` at `path`, with its value and a step toward the middle of its range.
fn find_sliders(path: &Path, table: &Value, sliders: &mut Vec<(Path, f64, f64)>) {
    let Some((kind, _)) = Scene::KIND.descend(path) else { return };
    for property in kind.properties().iter().filter(|it| it.rule.role != Role::Memory && it.applies_in(table)) {
        let path = path.join(property.name);
        match (table.entry(property.name), property.rule.slider) {
            (Some(&Value::Number(value)), Some((low, high))) => {
                let step = ((high - low) / 50.0).copysign(low.midpoint(high) - value);
                sliders.push((path, value, if matches!(property.kind, Kind::Integer) { step.round() } else { step }));
            }
            (Some(inner @ Value::Table(_)), _) => find_sliders(&path, inner, sliders),
            _ => {}
        }
    }
}

/// Plays for twenty seconds, drags back through them, and retries.
fn rewind(editor: &mut Editor, name: &str) {
    editor.open(name);
    editor.devices.held.insert("W".into());
    editor.play(1200);
    editor.devices.held.clear();
    for step in 1..=20 {
        editor.workspace.send(PlayRequest::Seek(20.0 - 0.51 * f64::from(step)));
        editor.wait();
    }
    editor.workspace.send(PlayRequest::Retry);
    editor.wait();
}

impl Editor {
    fn new(folder: &FilePath) -> Self {
        let context = egui::Context::default();
        Interface::prepare(&context);
        Self {
            context,
            interface: Interface::default(),
            workspace: Workspace::new(blank(), folder.join("home")),
            devices: Devices { pixel_density: 1.0, ..Devices::default() },
            longest: Default::default(),
            activity: String::new(),
        }
    }

    fn frame(&mut self) -> FrameOutput {
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let start = Instant::now();
        self.context.begin_pass(egui::RawInput { screen_rect: Some(screen), ..egui::RawInput::default() });
        let output =
            designer_frame(&self.context, &mut self.interface, &mut self.workspace, &self.devices, FRAME_SECONDS);
        drop(self.context.end_pass());
        let seconds = start.elapsed().as_secs_f64();
        if seconds > self.longest.0 {
            self.longest = (seconds, self.activity.clone());
        }
        output
    }

    /// Runs this many frames, and returns the last.
    fn play(&mut self, frames: usize) -> FrameOutput {
        for _ in 1..frames {
            self.frame();
        }
        self.frame()
    }

    /// Runs frames until what has been asked for is done.
    fn wait(&mut self) {
        loop {
            self.frame();
            let workspace = &self.workspace;
            let is_busy = workspace.is_loading() || workspace.is_exporting() || workspace.playback().is_seeking();
            if !is_busy && workspace.sim().water().is_baked() {
                return;
            }
            // A real frame leaves time for the jobs while it waits for the display.
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn open(&mut self, name: &str) {
        let file = example(name).expect("it is built in");
        self.activity = name.to_owned();
        self.workspace.send(FileRequest::OpenAs(Box::new((file.clone(), file.scene))));
        self.wait();
        self.play(10);
    }

    /// Plays an example for five seconds, and then carries out each of the `requests`.
    fn write<const N: usize>(&mut self, name: &str, requests: [Request; N]) -> Result<()> {
        self.open(name);
        self.play(300);
        for request in requests {
            let receipt = self.workspace.ask(request);
            self.wait();
            ensure!(receipt.has_worked() == Some(true), "a file of {name} was not written");
        }
        Ok(())
    }

    fn report_longest(&mut self, report: PrintRow<'_>, doing: &str) -> Result<()> {
        let (seconds, activity) = std::mem::take(&mut self.longest);
        Ok(report(&format!("The longest frame while {doing}"), 1e3 * seconds, &format!("ms ({activity})"))?)
    }
}

//! The arguments that every command with a scene shares, and loading that scene with its presets and `--set`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};

use crate::property::{Diagnostic, Edit};
use crate::scene::{Preset, Scene, SceneFile, example, parse_assignment};
use crate::sim::Sim;

#[derive(Args)]
pub struct SceneArguments {
    /// A scene file, a pack, or the name of a built-in example
    #[arg(value_hint = ValueHint::FilePath)]
    pub scene: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
pub struct Changes {
    /// Change a property, as in character.swim.max_speed=5 (repeatable)
    #[arg(long, value_name = "PATH=VALUE", value_parser = parse_assignment)]
    set: Vec<Edit>,
    /// Apply a preset before any --set: a name or a file (repeatable)
    #[arg(long, value_name = "NAME")]
    preset: Vec<String>,
    /// Threads for the water pass. Results are the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub struct Loaded {
    pub file: SceneFile,
    /// The file's scene with the presets and `--set` applied.
    pub scene: Scene,
    preset_files: Vec<PathBuf>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.preset.is_empty()
    }

    pub fn start_threads(&self) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        Ok(())
    }

    pub fn load(&self, path: &Path, open: fn(&Path) -> Result<SceneFile>) -> Result<Loaded> {
        let built_in = if path.is_file() { None } else { path.to_str().and_then(example) };
        let file = built_in.map_or_else(|| open(path), Ok)?;
        let mut scene = file.scene.clone();
        let mut preset_files = Vec::new();
        for name in &self.preset {
            let preset = Preset::find(name)?;
            preset_files.extend(preset.file.clone());
            if let Some(warning) = preset.warning_for(&scene) {
                eprintln!("warning: --preset {name}: {warning}");
            }
            scene.apply(&preset.edits_to_start_from(&scene)).with_context(|| format!("--preset {name}"))?;
        }
        scene.apply(&self.set).context("--set")?;
        Ok(Loaded { file, scene, preset_files })
    }
}

impl SceneArguments {
    pub fn load(&self) -> Result<Loaded> {
        self.changes.start_threads()?;
        self.changes.load(&self.scene, SceneFile::open)
    }
}

impl Loaded {
    /// Builds the simulation at tick 0. Prints the scene's warnings, and refuses one that lacks a file that the run
    /// needs.
    pub fn start(&self) -> Result<Sim> {
        let sim = Sim::new(self.scene.clone(), self.file.assets());
        self.fail_on_faults(sim.files.faults_of_the_run())?;
        self.print_warnings();
        self.print_file_warnings(&sim);
        Ok(sim)
    }

    /// The files that the scene was read from, and those that it refers to.
    pub fn inputs(&self) -> Vec<PathBuf> {
        [self.file.inputs(&self.scene), self.preset_files.clone()].concat()
    }

    /// Fails if there are any `faults`, and names the line of each.
    pub fn fail_on_faults<'a>(&self, faults: impl Iterator<Item = &'a Diagnostic>) -> Result<()> {
        let faults: Vec<Diagnostic> = faults.cloned().collect();
        ensure!(faults.is_empty(), self.file.text.locate(&faults).join("\nerror: "));
        Ok(())
    }

    pub fn print_warnings(&self) {
        self.warn(&self.scene.warnings());
    }

    pub fn print_file_warnings(&self, sim: &Sim) {
        self.warn(&sim.files.faults().chain(sim.files.warnings()).cloned().collect::<Vec<_>>());
    }

    fn warn(&self, warnings: &[Diagnostic]) {
        for warning in self.file.text.locate(warnings) {
            eprintln!("warning: {warning}");
        }
    }
}

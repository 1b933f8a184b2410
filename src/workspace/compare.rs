//! Comparing tunings: pins, presets, A and B, blind trials, and nudging a value during play.
//!
//! The tunings that are not in use live in the scene, so they are saved and undone like any edit.

use anyhow::Result;

use super::Workspace;
use crate::property::{Edit, Field, Mistake, Path, Value, rounded};
use crate::scene::{CameraSettings, Preset, Scene, Tuning, View, make_folder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A trial in which the tester knows the two sides only as X and Y.
pub struct Blind {
    /// The side that is X in this round.
    x: Side,
    /// The rounds in which A and B were preferred.
    pub votes: [u32; 2],
    /// Both sides are seen through this, or their own cameras would give them away.
    camera: CameraSettings,
    random: fastrand::Rng,
}

fn tuning_path(name: &str) -> Path {
    Path::new(["tunings", name])
}

fn keep(name: &str, tuning: &Tuning) -> Edit {
    Edit::spawn(tuning_path(name), tuning.to_brief_value())
}

impl Workspace {
    /// Keeps `tuning` in the scene, to race as a ghost.
    pub fn pin(&mut self, name: &str, tuning: &Tuning) {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        let name = names.find(|name| self.scene.tunings.find(name).is_none()).expect("numbers never run out");
        self.act(&format!("pinning {name}"), vec![keep(&name, tuning)]);
    }

    /// The tuning that the scene would have with `preset`.
    pub fn tuning_with(&self, preset: &Preset) -> Option<Tuning> {
        Tuning::of(&self.scene.edited(&preset.edits).ok()?)
    }

    /// Each property that `edits` would change, with its value now and after.
    pub fn preview(&self, edits: &[Edit]) -> Result<Vec<(Path, Value, Value)>, Mistake> {
        let after = self.scene.edited(edits)?;
        let change = |edit: Edit| Ok((edit.path.clone(), self.scene.value(&edit.path)?, after.value(&edit.path)?));
        self.scene.edits_to(&after).into_iter().map(change).collect()
    }

    pub fn save_preset(&self, name: &str, notes: &str) -> Result<()> {
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
        anyhow::ensure!(is_plain, "a preset's name is letters, digits, spaces, - and _, not \"{name}\"");
        let folder = Preset::folder(&self.home);
        make_folder(&folder)?;
        let path = folder.join(format!("{name}.toml"));
        anyhow::ensure!(!path.exists(), "there is already a preset named \"{name}\"; choose another name");
        Preset::save(&self.scene, notes, &path)
    }

    /// The side in use. The other is the tuning that is kept under its name.
    pub fn side(&self) -> Side {
        if self.scene.tunings.find("A").is_some() { Side::B } else { Side::A }
    }

    pub fn has_other_side(&self) -> bool {
        self.scene.tunings.find(self.side().other().name()).is_some()
    }

    pub fn set_other_side(&mut self, tuning: Tuning) {
        let side = self.side().other().name();
        self.act(&format!("setting {side}"), vec![keep(side, &Tuning { ghost: false, ..tuning })]);
    }

    /// The first swap makes B a copy of A.
    pub fn swap_sides(&mut self) {
        let Some(now) = Tuning::of(&self.scene) else { return };
        let (leaving, entering) = (self.side().name(), self.side().other().name());
        let kept = self.scene.tunings.find(entering);
        let mut edits = vec![keep(leaving, &Tuning { ghost: kept.is_some_and(|kept| kept.ghost), ..now })];
        edits.extend(
            kept.into_iter().flat_map(|kept| kept.edits().into_iter().chain([Edit::delete(tuning_path(entering))])),
        );
        let is_copy = kept.is_none();
        self.act("swapping A and B", edits);
        self.lab.forget_run();
        let copied = if is_copy { ", a copy of A: change it, then swap back" } else { "" };
        self.notices.say(format!("Tuning {}{copied}", self.side_name()));
    }

    /// A or B, but X or Y in a blind trial.
    pub fn side_name(&self) -> &'static str {
        match &self.blind {
            Some(blind) if blind.x == self.side() => "X",
            Some(_) => "Y",
            None => self.side().name(),
        }
    }

    pub fn start_blind(&mut self, seed: u64) {
        self.blind = Some(Blind {
            x: Side::A,
            votes: [0; 2],
            camera: self.scene.camera.clone(),
            random: fastrand::Rng::with_seed(seed),
        });
        self.deal();
    }

    pub fn end_blind(&mut self) {
        if let Some(Blind { votes, .. }) = self.blind.take() {
            let [a, b] =
                [Side::A, Side::B].map(|side| format!("{} won {}", self.side_title(side), votes[side as usize]));
            let result = self.lab.last_trial.insert(format!("{a}, and {b}")).clone();
            self.notices.say(format!("Of the rounds, {result}. {} is in use.", self.side_name()));
        }
    }

    /// With the name of the built-in preset that it is, if any.
    fn side_title(&self, side: Side) -> String {
        let kept = self.scene.tunings.find(side.name()).map(|kept| kept.edits()).unwrap_or_default();
        let Ok(scene) = self.scene.edited(&kept) else { return side.name().to_owned() };
        let holds = |preset: &Preset| scene.edited(&preset.edits).is_ok_and(|applied| applied == scene);
        let preset = Preset::built_in().into_iter().filter(holds).max_by_key(|preset| preset.edits.len());
        side.name().to_owned() + &preset.map_or(String::new(), |preset| format!(" ({})", preset.name))
    }

    /// What the character is seen through.
    pub fn camera(&self) -> &CameraSettings {
        self.blind.as_ref().map_or(&self.sim().scene().camera, |blind| &blind.camera)
    }

    /// Between first and third person.
    pub fn switch_view(&mut self) {
        let next = if self.camera().view == View::FirstPerson { View::ThirdPerson } else { View::FirstPerson };
        match &mut self.blind {
            Some(blind) => blind.camera.view = next,
            None => drop(self.act("camera.view", vec![Edit::set("camera.view", next.to_value())])),
        }
    }

    /// Counts a preference for the side in use, and starts another round.
    pub fn vote(&mut self) {
        let side = self.side();
        if let Some(blind) = &mut self.blind {
            blind.votes[side as usize] += 1;
            self.deal();
        }
    }

    /// Draws which side is X, and puts it in use.
    fn deal(&mut self) {
        let Some(blind) = &mut self.blind else { return };
        blind.x = if blind.random.bool() { Side::A } else { Side::B };
        let (x, round) = (blind.x, blind.votes.iter().sum::<u32>() + 1);
        if x != self.side() {
            self.swap_sides();
        }
        self.notices.say(format!("Round {round}: tuning X"));
    }

    /// Moves a number by `steps`, each a power of ten that suits its slider.
    pub fn nudge(&mut self, path: &Path, steps: f64) -> Result<(), Mistake> {
        let rule = Scene::KIND.descend(path).map(|(_, property)| property.rule);
        let (Some(value), Some(rule)) = (self.scene.value(path)?.as_number(), rule) else {
            return Err(Mistake::at(path.clone(), "is not a number"));
        };
        let (low, high) = rule.slider.unwrap_or((0.0, 4.0));
        let step = 10_f64.powf(((high - low) / 40.0).log10().floor());
        self.set(path.clone(), rounded(value + steps * step, 6).clamp(rule.min, rule.max).into())
    }
}

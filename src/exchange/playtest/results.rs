//! Reads, validates and writes one playtester's JSON result file: their rounds, each played with one tuning, their
//! ratings, and their final ranking.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, DVec3};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::json_object::JsonObject;
use super::look::LookChoice;
use crate::character::Button;
use crate::import::without_byte_order_mark;
use crate::lab::{Run, Trail};
use crate::property::{Field, Rule, Value};
use crate::scene::{Command, FORMAT, InputChange, Scene, Timeline, check_format, read_text, write_atomically};

/// A result is kept below this size, which is under the 64 MiB that can be read back.
const MAX_BYTES: usize = 60 << 20;
const MAX_ROUNDS: usize = 200;
/// The most rounds of one tuning that count. More would let one tester outweigh the rest.
const MAX_FIRST_TRIES: usize = 3;
const MAX_UNKNOWN_KEYS: usize = 8;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Results {
    pub tester: String,
    /// The tunings from best to worst. There is no ranking until the tester has finished.
    pub ranking: Option<Vec<String>>,
    /// A random id, which tells copies of this file from the files of other testers.
    pub id: Option<String>,
    /// The tester's number, which sets the order of the rounds.
    pub number: Option<u32>,
    /// The id of the pack.
    pub pack: Option<String>,
    /// The fingerprint of the tunings' values.
    pub tunings: Option<String>,
    /// The fingerprint of the gates.
    pub course: Option<String>,
    /// The build and the kind of machine that recorded `inputs`.
    pub machine: Option<String>,
    /// Whether a bot played, and not a person.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    pub look: Option<LookChoice>,
    pub rounds: Vec<Round>,
    /// A warning for each of the first few keys in the file that are not recognised.
    #[serde(skip)]
    pub unknown_keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finish,
    TimeLimit,
    GaveUp,
    /// The tester had seen enough, in a scene with no course.
    Stopped,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Round {
    pub tuning: String,
    pub finished: Option<bool>,
    /// The seconds from the first gate to the last.
    pub time: Option<f64>,
    pub ratings: Option<BTreeMap<String, f64>>,
    pub comment: Option<String>,
    /// Whether this was a replay before the ranking, which counts in no figure.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
    pub ending: Option<Ending>,
    /// The time on the path at which the first gate was passed.
    pub started: Option<f64>,
    /// For each gate that was passed, the time since the first.
    pub splits: Vec<f64>,
    /// Where breath ran out.
    pub drowned: Vec<DVec3>,
    /// The frames that were drawn in each second of play.
    pub frame_rate: Option<f64>,
    pub path: Trail,
    /// The recorded timeline. It is most of the file, so it is parsed only to be replayed.
    pub inputs: Option<Box<RawValue>>,
}

fn this_machine() -> String {
    let system = if cfg!(target_arch = "wasm32") { "web" } else { std::env::consts::OS };
    format!("swimlab {} on {system} {}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH)
}

/// The JSON files in a folder, by name.
pub fn result_files(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))).collect();
    files.sort();
    files
}

impl Results {
    /// Results with no rounds yet, for the plan of `scene`.
    pub fn begin(scene: &Scene, tester: String, id: u64) -> Self {
        Self {
            tester,
            id: Some(format!("{id:016x}")),
            tunings: Some(scene.fingerprint_of_tunings()),
            course: Some(scene.fingerprint_of_course()),
            machine: Some(this_machine()),
            ..Self::default()
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut root: JsonObject<'_> =
            serde_json::from_str(without_byte_order_mark(text)).context("it is not a whole result")?;
        // The format is checked first, since a newer one may differ in any way.
        check_format(root.take("format")?.as_ref())?;
        let mut results = Self {
            tester: match root.require("tester")? {
                Value::Text(name) => name,
                Value::Number(number) => number.to_string(),
                _ => bail!("the tester must be a name or a number"),
            },
            ranking: root.take("ranking")?,
            id: root.take("id")?,
            number: root.take("number")?,
            pack: root.take("pack")?,
            tunings: root.take("tunings")?,
            course: root.take("course")?,
            machine: root.take("machine")?,
            look: root.take("look")?,
            bot: root.take("bot")?.unwrap_or_default(),
            ..Self::default()
        };
        let rounds: Vec<JsonObject<'_>> = root.take("rounds")?.unwrap_or_default();
        ensure!(rounds.len() <= MAX_ROUNDS, "it has more than {MAX_ROUNDS} rounds");
        results.unknown_keys.extend(root.unknown_keys().take(MAX_UNKNOWN_KEYS));
        for (index, mut round) in rounds.into_iter().enumerate() {
            results.rounds.push(Round::read(&mut round).with_context(|| format!("round {}", index + 1))?);
            let room = MAX_UNKNOWN_KEYS - results.unknown_keys.len();
            results
                .unknown_keys
                .extend(round.unknown_keys().take(room).map(|key| format!("round {}: {key}", index + 1)));
        }
        Ok(results)
    }

    pub fn write(&mut self, path: &Path) -> Result<()> {
        write_atomically(path, self.json().as_bytes())
    }

    /// The answers and the times alone, which are short enough to paste into a message.
    pub fn short_json(&self) -> String {
        let mut short = self.clone();
        for round in &mut short.rounds {
            round.inputs = None;
            round.path = Trail::default();
        }
        short.json()
    }

    /// If the results have grown too large to read back, the earliest rounds lose their inputs but keep their paths.
    pub fn json(&mut self) -> String {
        #[derive(Serialize)]
        struct Written<'a> {
            format: u32,
            #[serde(flatten)]
            results: &'a Results,
        }
        loop {
            let text =
                serde_json::to_string(&Written { format: FORMAT, results: self }).expect("plain data serialises");
            match self.rounds.iter_mut().find(|round| round.inputs.is_some()) {
                Some(earliest) if text.len() > MAX_BYTES => earliest.inputs = None,
                _ => return text,
            }
        }
    }

    /// Refuses results that are not for the tunings of these `names` and this `fingerprint`.
    pub fn check_against(&self, names: &[String], fingerprint: &str) -> Result<()> {
        let named = self.rounds.iter().map(|round| &round.tuning).chain(self.ranking.iter().flatten());
        if let Some(other) = named.into_iter().find(|name| !names.contains(name)) {
            bail!("it is for other tunings: the plan has no {:.60}", format!("{other:?}"));
        }
        let tries = |name: &String| self.first_tries().filter(|round| round.tuning == *name).count();
        if let Some(name) = names.iter().find(|name| tries(name) > MAX_FIRST_TRIES) {
            bail!("it has {} rounds of {name:?}, and one tester counts for at most {MAX_FIRST_TRIES}", tries(name));
        }
        let is_whole =
            |ranking: &Vec<String>| ranking.len() == names.len() && names.iter().all(|name| ranking.contains(name));
        ensure!(
            self.ranking.as_ref().is_none_or(is_whole),
            "its ranking does not name each of the plan's tunings once"
        );
        ensure!(
            self.tunings.as_deref().is_none_or(|played| played == fingerprint),
            "it is for other tunings, or other values of them; report on the pack that was sent"
        );
        Ok(())
    }

    /// The rounds that count toward the figures.
    pub fn first_tries(&self) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(|round| !round.again)
    }
}

impl Round {
    /// The round that `run` has recorded.
    pub fn of(run: &Run, tuning: &str) -> Self {
        let inputs =
            serde_json::value::to_raw_value(&run.recording().timeline.to_value()).expect("plain data serialises");
        let path = Trail::of(run.log().points_between(0.0, run.sim().time()));
        let splits = run.sim().world().course().splits.clone();
        Self { tuning: tuning.to_owned(), path, splits, inputs: Some(inputs), ..Self::default() }
    }

    fn read(object: &mut JsonObject<'_>) -> Result<Self> {
        // A question that was not answered may be null.
        let ratings: Option<BTreeMap<String, Option<f64>>> = object.take("ratings")?;
        let answered = |(question, rating): (String, Option<f64>)| Some((question, rating?));
        let ending: Option<String> = object.take("ending")?;
        let ending: Result<_, serde::de::value::Error> =
            ending.map(|name| Ending::deserialize(name.trim().to_lowercase().into_deserializer())).transpose();
        let round = Self {
            tuning: object.require("tuning")?,
            finished: object.take("finished")?,
            time: object.take("time")?,
            ratings: ratings.map(|ratings| ratings.into_iter().filter_map(answered).collect()),
            comment: object.take("comment")?,
            again: object.take("again")?.unwrap_or_default(),
            ending: ending.context("\"ending\"")?,
            started: object.take("started")?,
            splits: object.take("splits")?.unwrap_or_default(),
            drowned: object.take("drowned")?.unwrap_or_default(),
            frame_rate: object.take("frame_rate")?,
            path: object.take("path")?.unwrap_or_default(),
            inputs: object.take("inputs")?,
        };
        round.check()?;
        Ok(round)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.time.is_none_or(|time| (0.0..=1e6).contains(&time)), "its time must be from 0 to 1,000,000 s");
        let mut ratings = self.ratings.iter().flat_map(BTreeMap::values);
        ensure!(ratings.all(|rating| (1.0..=5.0).contains(rating)), "a rating must be from 1 to 5");
        let mut places = self.path.0.iter().map(|point| point.position).chain(self.drowned.iter().copied());
        ensure!(
            places.all(|place| place.abs().max_element() <= crate::property::WORLD_LIMIT),
            "its path leaves the world"
        );
        ensure!(self.path.0.is_sorted_by(|a, b| a.time < b.time), "its path is not in order of time");
        Ok(())
    }

    /// How the round ended, in words.
    pub fn outcome(&self) -> Option<String> {
        match (self.ending, self.finished, self.time) {
            (_, Some(true), Some(time)) => Some(format!("finished in {time:.1} s")),
            (Some(Ending::GaveUp), ..) => Some("gave up".to_owned()),
            (Some(Ending::TimeLimit), ..) => Some("time ran out".to_owned()),
            (_, finished, _) => {
                finished.map(|finished| if finished { "finished" } else { "did not finish" }.to_owned())
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished == Some(true)
    }

    /// The tester's input, followed by a release of every control. Any other command in someone else's file is dropped.
    pub fn timeline(&self) -> Result<Timeline> {
        let inputs = serde_json::from_str(self.inputs.as_deref().map_or("[]", RawValue::get))?;
        let timeline = Timeline::from_value(&inputs, &Rule::ANY).context("its inputs are broken")?;
        let end = timeline.entries().last().map(|entry| entry.at).or(self.path.0.last().map(|point| point.time));
        let buttons = [Some(false); Button::ALL.len()];
        let release = end.map(|end| {
            (end, Command::Input(InputChange { movement: Some(DVec2::ZERO), look: None, roll: Some(0.0), buttons }))
        });
        let commands = timeline
            .entries()
            .iter()
            .flat_map(|entry| entry.commands.iter().map(|command| (entry.at, command.clone())));
        Ok(Timeline::of(
            commands.filter(|(_, command)| matches!(command, Command::Input(_) | Command::Respawn)).chain(release),
        ))
    }
}

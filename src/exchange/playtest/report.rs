//! `Report`: sums up a playtest, in which testers play and rank several tunings (sets of character settings). It gives
//! figures for each tuning, a significance test for each pair, and a verdict in words.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::differences::differences;
use super::statistics::{holm, mean, median, sign_test};
use super::{Results, Round, typed};
use crate::lab::Trail;
use crate::scene::{Plan, Scene};

const SIGNIFICANCE_LEVEL: f64 = 0.05;
/// A preference that would take more testers than this to show is as good as none.
const MAX_TESTERS: usize = 400;

pub struct Tester {
    pub file: PathBuf,
    /// The tester's results, without their recorded inputs.
    pub results: Results,
}

impl Tester {
    /// Returns `None`, and adds a warning, for a file that cannot be counted.
    fn read(file: &Path, plan: &Plan, fingerprint: &str, warnings: &mut Vec<String>) -> Option<Self> {
        let checked = Results::read(file).and_then(|mut results| {
            warnings.extend(results.unknown_keys.drain(..).map(|key| format!("{}: {key}", file.display())));
            ensure!(!results.rounds.is_empty() || results.ranking.is_some(), "it has neither rounds nor a ranking");
            typed::match_tunings(&mut results, plan);
            results.check_against(&plan.tunings, fingerprint)?;
            for round in &mut results.rounds {
                round.inputs = None;
            }
            Ok(Self { file: file.to_owned(), results })
        });
        if let Err(error) = &checked {
            warnings.push(format!("{} is left out: {:.300}", file.display(), format!("{error:#}")));
        }
        checked.ok()
    }
}

#[derive(Serialize)]
pub struct Report {
    #[serde(serialize_with = "count")]
    pub testers: Vec<Tester>,
    pub tunings: IndexMap<String, Figures>,
    pub pairs: Vec<Pair>,
    /// The tuning that beat every other significantly, if one did.
    pub favourite: Option<String>,
    /// Each warning names a file of which all or some is left out, and says why.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// A table of how the tunings differ, with its headings first.
    #[serde(skip)]
    pub differences: Vec<Vec<String>>,
}

/// The totals and averages of one tuning.
#[derive(Serialize)]
pub struct Figures {
    pub first_places: usize,
    pub mean_rank: Option<f64>,
    pub rounds: usize,
    pub finished: usize,
    pub median_time: Option<f64>,
    pub ratings: IndexMap<String, Option<f64>>,
}

/// How often testers ranked one tuning above another.
#[derive(Clone, Serialize)]
pub struct Pair {
    pub winner: String,
    pub loser: String,
    pub wins: usize,
    pub losses: usize,
    /// The p-value of the sign test, before and after the adjustment for testing every pair.
    pub p: f64,
    pub p_adjusted: f64,
}

fn count<S: Serializer>(testers: &[Tester], serializer: S) -> Result<S::Ok, S::Error> {
    testers.len().serialize(serializer)
}

impl Report {
    /// The report on the results in `files`, for the plan of `scene`.
    pub fn read(scene: &Scene, files: &[PathBuf], cancelled: &(dyn Fn() -> bool + Sync)) -> Result<Self> {
        let plan = scene.plan()?;
        let fingerprint = scene.fingerprint_of_tunings();
        let read = |file: &PathBuf| {
            let mut warnings = Vec::new();
            let tester = if cancelled() { None } else { Tester::read(file, plan, &fingerprint, &mut warnings) };
            (tester, warnings)
        };
        let (testers, warnings): (Vec<_>, Vec<_>) = files.par_iter().map(read).unzip();
        let testers = testers.into_iter().flatten().collect();
        let mut warnings = warnings.concat();
        ensure!(!cancelled(), "cancelled");
        let mut testers = without_copies(testers, &mut warnings);
        let course = scene.fingerprint_of_course();
        for Tester { file, results } in &mut testers {
            let mut warn = |what: String| warnings.push(format!("{}: {what}", file.display()));
            for question in typed::sanitize(results, plan).iter().take(8) {
                warn(format!("the plan does not ask {:.60}, so that rating is left out", format!("{question:?}")));
            }
            if results.course.as_ref().is_some_and(|swum| *swum != course) {
                warn("it was swum through other gates, so its times and paths are left out".to_owned());
                for round in &mut results.rounds {
                    round.time = None;
                    round.path = Trail::default();
                    round.drowned.clear();
                }
            }
        }
        Ok(Self { warnings, differences: differences(scene, &plan.tunings), ..Self::of(plan, testers) })
    }

    pub fn of(plan: &Plan, testers: Vec<Tester>) -> Self {
        let mut report = Self {
            testers,
            tunings: IndexMap::new(),
            pairs: Vec::new(),
            favourite: None,
            warnings: Vec::new(),
            differences: Vec::new(),
        };
        report.tunings = plan.tunings.iter().map(|name| (name.clone(), report.figures(plan, name))).collect();
        let names = &plan.tunings;
        let both = names.iter().enumerate().flat_map(|(index, a)| names[index + 1..].iter().map(move |b| (a, b)));
        report.pairs = with_p_values(both.map(|(a, b)| report.pair(a, b)).collect());
        report.favourite = names.iter().find(|name| beats_all(name, &report.pairs)).cloned();
        report
    }

    /// Each tester's place for the tuning, from 0.
    fn ranks_of(&self, name: &str) -> impl Iterator<Item = usize> {
        self.testers
            .iter()
            .filter_map(move |tester| tester.results.ranking.as_ref()?.iter().position(|ranked| ranked == name))
    }

    /// The rounds with the tuning that count, each with who played it.
    pub fn rounds(&self, name: &str) -> impl Iterator<Item = (&Results, &Round)> {
        let all = self
            .testers
            .iter()
            .flat_map(|Tester { results, .. }| results.first_tries().map(move |round| (results, round)));
        all.filter(move |(_, round)| round.tuning == name)
    }

    fn figures(&self, plan: &Plan, name: &str) -> Figures {
        let rounds = || self.rounds(name).map(|(_, round)| round);
        let rating =
            |question: &String| mean(rounds().filter_map(|round| round.ratings.as_ref()?.get(question).copied()));
        Figures {
            first_places: self.ranks_of(name).filter(|place| *place == 0).count(),
            mean_rank: mean(self.ranks_of(name).map(|place| place as f64 + 1.0)),
            rounds: rounds().count(),
            finished: rounds().filter(|round| round.is_finished()).count(),
            median_time: median(rounds().filter(|round| round.is_finished()).filter_map(|round| round.time)),
            ratings: plan.questions.iter().map(|question| (question.clone(), rating(question))).collect(),
        }
    }

    fn pair(&self, a: &str, b: &str) -> Pair {
        let wins = |a: &str, b: &str| self.ranks_of(a).zip(self.ranks_of(b)).filter(|(a, b)| a < b).count();
        let (winner, loser) = if wins(a, b) >= wins(b, a) { (a, b) } else { (b, a) };
        Pair {
            winner: winner.to_owned(),
            loser: loser.to_owned(),
            wins: wins(winner, loser),
            losses: wins(loser, winner),
            p: 1.0,
            p_adjusted: 1.0,
        }
    }

    /// How many testers have given a ranking.
    pub fn rankers(&self) -> usize {
        self.pairs[0].wins + self.pairs[0].losses
    }

    /// What was preferred, or how many more testers it would take to tell, in plain words.
    pub fn verdict(&self) -> String {
        let rankers = self.rankers();
        let leads = |name: &&String| {
            self.pairs.iter().all(|pair| pair.loser != **name && (pair.winner != **name || pair.wins > pair.losses))
        };
        let standing = |name: &String| format!("{} of {rankers} put it first", self.tunings[name].first_places);
        match (&self.favourite, self.tunings.keys().find(leads)) {
            _ if rankers == 0 => "Nobody has ranked the tunings yet.".to_owned(),
            (Some(name), _) => format!(
                "Testers preferred {name}: {}, and it beat every other tuning by more than chance explains.",
                standing(name)
            ),
            (None, None) => format!(
                "No tuning is ahead of all the others. The votes are too few to tell, or the tunings are liked about equally. \
                 If all who come next chose the same one, {} more would settle it.",
                self.min_extra_testers()
            ),
            (None, Some(name)) => {
                let outlook = match self.testers_needed(name) {
                    Some(needed) => {
                        format!("If it goes on like this, about {} more would settle it.", needed - rankers)
                    }
                    None => "Its lead is so slight that hundreds more might not settle it.".to_owned(),
                };
                format!("The votes are too few to tell. So far {name} leads: {}. {outlook}", standing(name))
            }
        }
    }

    /// The fewest testers among whom the present shares would make `leader` the favourite.
    fn testers_needed(&self, leader: &str) -> Option<usize> {
        let rankers = self.rankers();
        first_significant(rankers + 1..=MAX_TESTERS.max(2 * rankers), |count| {
            let scaled = |pair: &Pair| {
                let wins = pair.wins * count / rankers;
                Pair { wins, losses: count - wins, ..pair.clone() }
            };
            beats_all(leader, &with_p_values(self.pairs.iter().map(scaled).collect()))
        })
    }

    /// The fewest more testers who could make some tuning the favourite.
    fn min_extra_testers(&self) -> usize {
        let wins_with = |more: usize, name: &String| {
            let raised = |pair: &Pair| match pair.clone() {
                Pair { winner, loser, wins, losses, .. } if loser == *name && losses + more > wins => {
                    Pair { winner: loser, loser: winner, wins: losses + more, losses: wins, ..*pair }
                }
                same if same.winner == *name => Pair { wins: same.wins + more, ..same },
                same => same,
            };
            beats_all(name, &with_p_values(self.pairs.iter().map(raised).collect()))
        };
        let max_more = MAX_TESTERS.max(2 * self.rankers());
        first_significant(1..=max_more, |more| self.tunings.keys().any(|name| wins_with(more, name)))
            .expect("twice as many votes for one tuning settle anything")
    }

    /// The figures as a table for a person, with its headings first.
    pub fn table(&self) -> Vec<Vec<String>> {
        let number =
            |value: Option<f64>, unit: &str| value.map_or("none".to_owned(), |value| format!("{value:.1}{unit}"));
        let questions = self.tunings[0].ratings.keys().map(|question| format!("{question} (1 to 5)"));
        let headings = ["Tuning", "Ranked first", "Mean rank", "Finished", "Median time"]
            .map(String::from)
            .into_iter()
            .chain(questions);
        let row = |(name, it): (&String, &Figures)| {
            let finished = format!("{} of {}", it.finished, it.rounds);
            let cells = [
                name.clone(),
                it.first_places.to_string(),
                number(it.mean_rank, ""),
                finished,
                number(it.median_time, " s"),
            ];
            cells.into_iter().chain(it.ratings.values().map(|rating| number(*rating, ""))).collect()
        };
        [headings.collect()].into_iter().chain(self.tunings.iter().map(row)).collect()
    }
}

/// The first of the `counts` of testers that `settles` the test. Each try costs as much as there are testers, so a long
/// range is bisected. A short one is tried in turn, since among few testers rounding can unsettle a larger count.
fn first_significant(mut counts: RangeInclusive<usize>, settles: impl Fn(usize) -> bool) -> Option<usize> {
    if *counts.end() <= MAX_TESTERS {
        return counts.find(|count| settles(*count));
    }
    let counts: Vec<usize> = counts.collect();
    counts.get(counts.partition_point(|count| !settles(*count))).copied()
}

fn with_p_values(mut pairs: Vec<Pair>) -> Vec<Pair> {
    let chances: Vec<f64> = pairs.iter().map(|pair| sign_test(pair.wins, pair.losses)).collect();
    for ((pair, p), p_adjusted) in pairs.iter_mut().zip(&chances).zip(holm(&chances)) {
        pair.p = *p;
        pair.p_adjusted = p_adjusted;
    }
    pairs
}

fn beats_all(name: &str, pairs: &[Pair]) -> bool {
    pairs.iter().all(|pair| pair.loser != name && (pair.winner != name || pair.p_adjusted < SIGNIFICANCE_LEVEL))
}

/// Where several files come from one tester's session, keeps the one that got furthest.
fn without_copies(testers: Vec<Tester>, warnings: &mut Vec<String>) -> Vec<Tester> {
    let mut kept: Vec<Tester> = Vec::new();
    let mut index_by_identity: HashMap<String, usize> = HashMap::new();
    let progress = |tester: &Tester| (tester.results.ranking.is_some(), tester.results.rounds.len());
    for mut tester in testers {
        let identity = tester.results.id.clone().unwrap_or_else(|| format!("{:?}", tester.results));
        let index = *index_by_identity.entry(identity).or_insert(kept.len());
        let Some(other) = kept.get_mut(index) else {
            kept.push(tester);
            continue;
        };
        if progress(&tester) > progress(other) {
            std::mem::swap(&mut tester, other);
        }
        warnings.push(format!("{} is left out: it is a copy of {}", tester.file.display(), other.file.display()));
    }
    kept
}

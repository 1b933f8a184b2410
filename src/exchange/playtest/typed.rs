//! Cleans up playtest results that someone typed by hand, as from a test that was held on paper: matches the names of
//! tunings and questions to the playtest's plan, and cuts over-long text.

use std::collections::BTreeSet;

use super::Results;
use crate::scene::Plan;

/// The longest name and comment, in characters. The tester's window allows less.
const MAX_NAME_CHARS: usize = 80;
const MAX_COMMENT_CHARS: usize = 4000;
const MAX_DROWNINGS: usize = 100;

/// The one of `names` that `typed` stands for: the same, or else the only one that differs just in letter case.
fn matching_name<'a>(typed: &str, names: &'a [String]) -> Option<&'a String> {
    names.iter().find(|name| *name == typed).or_else(|| {
        let typed = typed.trim().to_lowercase();
        let mut alike = names.iter().filter(|name| name.trim().to_lowercase() == typed);
        let first = alike.next();
        if alike.next().is_none() { first } else { None }
    })
}

/// Spells the tunings in `results` as the `plan` does.
pub fn match_tunings(results: &mut Results, plan: &Plan) {
    let played = results.rounds.iter_mut().map(|round| &mut round.tuning);
    for typed in played.chain(results.ranking.iter_mut().flatten()) {
        if let Some(name) = matching_name(typed, &plan.tunings) {
            typed.clone_from(name);
        }
    }
}

/// Brings `results` to the words of the `plan`, and to lengths that a report can show. Returns the questions that the
/// plan lacks, whose ratings are dropped.
pub fn sanitize(results: &mut Results, plan: &Plan) -> BTreeSet<String> {
    let truncate_text = |text: &mut String, max_chars: usize| {
        if let Some((end, _)) = text.char_indices().nth(max_chars) {
            text.replace_range(end.., "…");
        }
    };
    let mut unknown = BTreeSet::new();
    let mut with_planned_question = |(typed, rating): (String, f64)| {
        let question = matching_name(&typed, &plan.questions);
        if question.is_none() {
            unknown.insert(typed);
        }
        Some((question?.clone(), rating))
    };
    truncate_text(&mut results.tester, MAX_NAME_CHARS);
    for round in &mut results.rounds {
        if round.finished.is_none() && round.time.is_some() {
            round.finished = Some(true);
        }
        round.ratings =
            round.ratings.take().map(|ratings| ratings.into_iter().filter_map(&mut with_planned_question).collect());
        if let Some(comment) = &mut round.comment {
            truncate_text(comment, MAX_COMMENT_CHARS);
        }
        round.drowned.truncate(MAX_DROWNINGS);
    }
    unknown
}

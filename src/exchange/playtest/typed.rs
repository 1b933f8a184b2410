//! Results as people type them, from a test that was held on paper.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Results;
use crate::scene::Plan;

/// In characters. The tester's window takes less.
const LONGEST_NAME: usize = 80;
const LONGEST_COMMENT: usize = 4000;
const MOST_DROWNINGS: usize = 100;

/// A tester may be known by a number.
pub fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(name) => Ok(name),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(D::Error::custom("the tester must be a name or a number")),
    }
}

/// A question that was not answered may be null.
pub fn ratings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<BTreeMap<String, f64>>, D::Error> {
    let typed = Option::<BTreeMap<String, Option<f64>>>::deserialize(deserializer)?;
    Ok(typed.map(|typed| typed.into_iter().filter_map(|(question, rating)| Some((question, rating?))).collect()))
}

/// Brings `results` to the words of the `plan`, and to lengths that a report can show. Returns the questions that the
/// plan lacks, whose ratings are dropped.
pub fn tidy(results: &mut Results, plan: &Plan) -> BTreeSet<String> {
    let cut = |text: &mut String, most: usize| {
        if let Some((end, _)) = text.char_indices().nth(most) {
            text.replace_range(end.., "…");
        }
    };
    let mut unknown = BTreeSet::new();
    let mut asked = |(typed, rating): (String, f64)| {
        let is_alike = |question: &&String| question.to_lowercase() == typed.trim().to_lowercase();
        let exact = plan.questions.iter().find(|question| **question == typed);
        let question = exact.or_else(|| plan.questions.iter().find(is_alike));
        unknown.extend(question.is_none().then_some(typed));
        Some((question?.clone(), rating))
    };
    cut(&mut results.tester, LONGEST_NAME);
    for round in &mut results.rounds {
        round.finished = round.finished.or(round.time.map(|_| true));
        round.ratings = round.ratings.take().map(|ratings| ratings.into_iter().filter_map(&mut asked).collect());
        round.comment.iter_mut().for_each(|comment| cut(comment, LONGEST_COMMENT));
        round.drowned.truncate(MOST_DROWNINGS);
    }
    unknown
}

//! What the reader of a report should know before they trust it.

use super::Report;

/// Under this many frames a second, input lags by enough to change how a swim feels.
const MIN_FRAME_RATE: f64 = 25.0;
const MAX_NAMED: usize = 5;

pub fn notices(report: &Report) -> Vec<String> {
    [bot_notice(report), frame_rate_notice(report)].into_iter().flatten().collect()
}

fn bot_notice(report: &Report) -> Option<String> {
    let count = report.testers.len();
    let bots = report.testers.iter().filter(|tester| tester.results.bot).count();
    let share = if bots == count { "Every result".to_owned() } else { format!("{bots} of the {count} results") };
    let verb = if bots == 1 || bots == count { "was" } else { "were" };
    (bots > 0).then(|| format!("{share} {verb} made by a bot, not by a person."))
}

fn frame_rate_notice(report: &Report) -> Option<String> {
    let mut slow = Vec::new();
    for tester in &report.testers {
        let rates = tester.results.first_tries().filter_map(|round| round.frame_rate);
        if let Some(lowest) = rates.reduce(f64::min).filter(|lowest| *lowest < MIN_FRAME_RATE) {
            slow.push(format!("{:.24} had {lowest:.0}", tester.results.tester));
        }
    }
    let more = slow.len().saturating_sub(MAX_NAMED);
    slow.truncate(MAX_NAMED);
    slow.extend((more > 0).then(|| format!("and {more} more")));
    (!slow.is_empty()).then(|| {
        format!(
            "A rating made at under {MIN_FRAME_RATE} frames a second may say more about the computer than about the swim: {}.",
            slow.join(", ")
        )
    })
}

//! Builds the sentence that tells the user which water applies at a point where several overlap, and why. A `Column`
//! holds all the water on the vertical line through that point.

use super::Column;
use super::contents::BodyInColumn;
use crate::water::Source;

impl Column<'_> {
    /// A sentence that tells the user why the water at height `y` wins.
    pub fn explain(&self, y: f64) -> String {
        let sample = self.sample_without_depth(y);
        let Some(id) = sample.water else {
            let excluded = self.exclusions.iter().any(|span| span.contains(y));
            return if excluded { "An air pocket keeps this dry." } else { "No water lies at or under this point." }
                .to_owned();
        };
        let candidates = self.candidates(y);
        if sample.source == Some(Source::Volume) {
            let has_rivals = self.volumes_at(y).count() > 1;
            let why = if has_rivals {
                "the volume of highest priority here"
            } else if sample.inside {
                "the only volume here"
            } else {
                "the nearest water below"
            };
            return format!("{id} is {why}, and no body covers the point.");
        }
        let priority = |here: &BodyInColumn<'_>| here.body.settings.priority();
        let mut text = match candidates.as_slice() {
            [first, second, ..] if priority(first) == priority(second) => {
                format!("{id} ties with {} in priority, and wins by its higher surface or its name.", second.body.id)
            }
            [first, second, ..] => {
                format!("{id} has priority {}, above {} at {}.", priority(first), second.body.id, priority(second))
            }
            _ => format!("{id} is the only body here."),
        };
        if let Some((weight, lower)) = Self::blend(&candidates) {
            text += &format!(" It blends with {}: {:.0}% is its own.", lower[0].body.id, 100.0 * weight);
        }
        if let Some((volume, _)) = self.volumes_at(y).next() {
            text += &format!(" A body comes before the volume {}.", volume.id);
        }
        text
    }
}

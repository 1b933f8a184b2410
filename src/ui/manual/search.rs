//! Finds the places in the manual that best match a search, which may be a few words or a question.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::page::{Block, Page};

/// More than this many results would not be read.
const MAX_RESULTS: usize = 30;
/// The words of a question that say nothing of its subject.
const FILLER: [&str; 16] =
    ["a", "an", "the", "i", "my", "it", "to", "of", "in", "is", "do", "does", "can", "how", "what", "why"];

pub struct SearchResult {
    pub page: usize,
    pub block: usize,
    /// The page's title, and the heading that the place is under.
    pub place: String,
    pub text: String,
}

fn words_of(text: &str) -> Vec<String> {
    // The two languages would otherwise be the letter C, and match every word that starts with it.
    let text = text.to_lowercase().replace("c++", "cpp").replace("c#", "csharp");
    let words = text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_owned);
    words.filter(|word| !word.is_empty() && !FILLER.contains(&word.as_str())).collect()
}

/// Lists each section once. Those with the most of the words come first, and among them the guides and their headings.
pub fn search(pages: &[Page], wanted: &str) -> Vec<SearchResult> {
    let wanted = words_of(wanted);
    let mut ranked = Vec::new();
    for (page_index, page) in pages.iter().enumerate() {
        let mut heading = String::new();
        for (index, block) in page.blocks.iter().enumerate() {
            let text = block.text();
            let is_heading = matches!(block, Block::Heading { .. });
            if is_heading {
                heading.clone_from(&text);
            }
            // A word matches any that starts with it, so that "rock" finds "rocks".
            let words = words_of(&format!("{heading} {text}"));
            let matches = wanted.iter().filter(|wanted| words.iter().any(|word| word.starts_with(*wanted))).count();
            if matches > 0 {
                let is_phrase = words.windows(wanted.len()).any(|run| run == wanted);
                let rank = (Reverse(matches), page.name == "properties.md", !is_heading, !is_phrase);
                let place = if heading == page.title { heading.clone() } else { format!("{} > {heading}", page.title) };
                let text = if is_heading { String::new() } else { text };
                ranked.push((rank, SearchResult { page: page_index, block: index, place, text }));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut places = HashSet::new();
    ranked.retain(|(_, result)| places.insert(result.place.clone()));
    ranked.into_iter().take(MAX_RESULTS).map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_finds_its_guide() {
        let pages = Page::all();
        for (question, place) in [("add a rock", "Add objects"), ("How do I join rivers?", "Join two rivers")] {
            assert!(search(&pages, question).iter().take(3).any(|result| result.place.ends_with(place)), "{question}");
        }
        for (language, format) in [("C++", "cpp"), ("C#", "csharp")] {
            let found = search(&pages, language);
            assert!(!found.is_empty() && found.iter().all(|it| it.text.contains(language) || it.text.contains(format)));
        }
        assert!(search(&pages, "the xylophone?").is_empty());
    }
}

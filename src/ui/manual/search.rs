//! Finds the places in the manual that hold every word of a search.

use std::collections::HashSet;

use super::page::{Block, Page};

/// More than this many results would not be read.
const MAX_RESULTS: usize = 60;

pub struct SearchResult {
    pub page: usize,
    pub block: usize,
    /// The page's title, and the heading that the place is under.
    pub place: String,
    pub text: String,
}

/// Each section is listed once. Headings come first, and the long reference of properties comes last.
pub fn search(pages: &[Page], wanted: &str) -> Vec<SearchResult> {
    let plain = |text: &str| text.to_lowercase().replace('_', " ");
    let wanted = plain(wanted);
    let mut ranked = Vec::new();
    for (page_index, page) in pages.iter().enumerate() {
        let mut place = page.title.clone();
        for (index, block) in page.blocks.iter().enumerate() {
            let text = block.text();
            let is_heading = matches!(block, Block::Heading { .. });
            if is_heading && index > 0 {
                place = format!("{} > {text}", page.title);
            }
            let searched = plain(&text);
            if wanted.split_whitespace().all(|word| searched.contains(word)) {
                let rank = (
                    page.name == "properties.md",
                    place.contains("memory"),
                    !is_heading,
                    !searched.contains(wanted.trim()),
                );
                let text = if is_heading { String::new() } else { text };
                ranked.push((rank, SearchResult { page: page_index, block: index, place: place.clone(), text }));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut places = HashSet::new();
    ranked.retain(|(_, result)| places.insert(result.place.clone()));
    ranked.into_iter().take(MAX_RESULTS).map(|(_, result)| result).collect()
}

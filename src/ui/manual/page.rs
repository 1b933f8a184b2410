//! The manual's pages, which are the Markdown files of `docs`, parsed into blocks that can be laid out one by one.

use include_dir::{Dir, File, include_dir};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");

pub struct Page {
    /// The name of its file, by which other pages link to it.
    pub name: &'static str,
    pub title: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading {
        level: usize,
        text: String,
    },
    Paragraph(Vec<Span>),
    ListItem {
        marker: String,
        depth: usize,
        spans: Vec<Span>,
    },
    Code(String),
    /// A row of a table, with each column's share of the width. The header is row 0.
    Row {
        index: usize,
        cells: Vec<Vec<Span>>,
        shares: Vec<f32>,
    },
}

/// A run of text in one style, or a picture with the text that describes it.
#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub is_strong: bool,
    pub is_emphasis: bool,
    pub is_code: bool,
    pub link: Option<String>,
    pub picture: Option<&'static File<'static>>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let page = |file: &'static File<'static>| {
            let name = file.path().to_str().filter(|name| name.ends_with(".md"))?;
            let blocks = parse(file.contents_utf8()?);
            Some(Self { name, title: blocks.first()?.text(), blocks })
        };
        DOCS.files().filter_map(page).collect()
    }

    /// The index of the heading that a link's `anchor` names.
    pub fn find_anchor(&self, anchor: &str) -> Option<usize> {
        self.blocks.iter().position(|block| matches!(block, Block::Heading { text, .. } if anchor_of(text) == anchor))
    }
}

impl Block {
    pub fn text(&self) -> String {
        match self {
            Self::Heading { text, .. } | Self::Code(text) => text.clone(),
            Self::Paragraph(spans) | Self::ListItem { spans, .. } => text_of(spans),
            Self::Row { cells, .. } => cells.iter().map(|cell| text_of(cell)).collect::<Vec<_>>().join(" · "),
        }
    }
}

fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// A heading's anchor, as GitHub spells it.
fn anchor_of(heading: &str) -> String {
    let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// What has been read of a page so far.
#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    style: Span,
    /// The next number of each list that is open, or `None` for one with bullets.
    lists: Vec<Option<u64>>,
    /// The marker of a list item whose first paragraph is being read.
    marker: String,
    rows: Vec<Vec<Vec<Span>>>,
}

fn parse(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) => reader.add_text(&text),
            Event::SoftBreak | Event::HardBreak => reader.add_text(" "),
            Event::Code(text) => {
                reader.spans.push(Span { text: text.into_string(), is_code: true, ..reader.style.clone() })
            }
            _ => {}
        }
    }
    reader.blocks
}

impl Reader {
    fn add_text(&mut self, text: &str) {
        self.spans.push(Span { text: text.to_owned(), ..self.style.clone() });
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_emphasis = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.into_string()),
            Tag::Image { dest_url, .. } => self.style.picture = DOCS.get_file(&*dest_url),
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                self.marker = "•".to_owned();
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.marker = format!("{number}.");
                    *number += 1;
                }
            }
            Tag::CodeBlock(_) => self.end_paragraph(),
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_emphasis = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Image => self.style.picture = None,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::Heading(level) => {
                let text = text_of(&std::mem::take(&mut self.spans));
                self.blocks.push(Block::Heading { level: level as usize, text });
            }
            TagEnd::CodeBlock => {
                let text = text_of(&std::mem::take(&mut self.spans));
                self.blocks.push(Block::Code(text.trim_end().to_owned()));
            }
            TagEnd::TableCell => {
                self.rows.last_mut().expect("a cell is in a row").push(std::mem::take(&mut self.spans));
            }
            TagEnd::Table => {
                let shares = column_shares(&self.rows);
                for (index, cells) in self.rows.drain(..).enumerate() {
                    self.blocks.push(Block::Row { index, cells, shares: shares.clone() });
                }
            }
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.is_empty() {
            return;
        }
        self.blocks.push(match self.lists.len() {
            0 => Block::Paragraph(spans),
            depth => Block::ListItem { marker: std::mem::take(&mut self.marker), depth, spans },
        });
    }
}

/// A column with more text is wider, but less than in proportion, so that a column of names keeps room for them.
fn column_shares(rows: &[Vec<Vec<Span>>]) -> Vec<f32> {
    let mut longest = vec![1.0_f32; rows[0].len()];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            longest[column] = longest[column].max(text_of(cell).len().min(120) as f32);
        }
    }
    let total: f32 = longest.iter().map(|length| length.powf(0.7)).sum();
    longest.iter().map(|length| length.powf(0.7) / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_becomes_blocks_in_reading_order() {
        let blocks = parse(
            "# A `b`\n\n3. one\n   - two\n4. **three**\nmore\n\n| x | y |\n|---|---|\n| 1 | 2 |\n\n```\ncode\n```",
        );
        let texts: Vec<String> = blocks.iter().map(Block::text).collect();
        assert_eq!(texts, ["A b", "one", "two", "three more", "x · y", "1 · 2", "code"]);
        assert!(matches!(&blocks[2], Block::ListItem { marker, depth: 2, .. } if marker == "•"));
        assert!(
            matches!(&blocks[3], Block::ListItem { marker, depth: 1, spans } if marker == "4." && spans[0].is_strong)
        );
    }
}

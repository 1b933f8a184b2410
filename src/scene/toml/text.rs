//! Parses TOML text, checks its format version, migrates it, and finds the line that an error is on.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use toml_edit::{Document, Item};

use super::value::from_table;
use crate::property::{Diagnostic, Value};
use crate::scene::checks::size_limits::check_limits;
use crate::scene::migration::{FileKind, insert, migrate};
use crate::scene::read_text;

/// The version of the file format that this build writes.
pub const FORMAT: u32 = 2;

/// TOML text, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: String,
    pub content: Arc<str>,
}

impl Text {
    pub fn new(name: impl ToString, content: &str) -> Self {
        Self { name: name.to_string(), content: content.into() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path.display(), &read_text(path)?))
    }

    /// The root table, in the current format and without its `format`. The text stays as it is, so lines are still found.
    pub fn root(&self, kind: FileKind) -> Result<Value> {
        check_limits(&self.content)
            .map_err(|(offset, diagnostic)| anyhow!("{}:{}: {diagnostic}", self.name, self.line_at(offset)))?;
        let document = Document::parse(&*self.content).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.line_at(offset);
            let quoted = self.content.lines().nth(line - 1).unwrap_or_default().trim().chars().take(100);
            // A no-break space or a curly quote looks right until it is spelt out.
            let escape_unusual = |c: char| {
                if c.is_ascii_graphic() || c.is_alphanumeric() || " \t".contains(c) {
                    c.to_string()
                } else {
                    format!("<U+{:04X}>", u32::from(c))
                }
            };
            let quoted: String = quoted.map(escape_unusual).collect();
            anyhow!("{}:{line}: this is not valid TOML: {}\n    {quoted}", self.name, error.message().trim())
        })?;
        let Value::Table(mut root) = from_table(document.as_table()) else { unreachable!("a document is a table") };
        let format = check_format(root.shift_remove("format").as_ref()).map_err(|diagnostic| self.error(diagnostic))?;
        Ok(migrated(format, kind, Value::Table(root)))
    }

    pub fn error(&self, diagnostic: Diagnostic) -> anyhow::Error {
        anyhow!(self.locate(&[diagnostic]).remove(0))
    }

    /// Formats each diagnostic as `file:line: path: message`. The line is the nearest that the path reaches.
    pub fn locate(&self, diagnostics: &[Diagnostic]) -> Vec<String> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let document = Document::parse(&*self.content).ok();
        let line_ends: Vec<usize> = self.content.match_indices('\n').map(|(offset, _)| offset).collect();
        let describe = |diagnostic: &Diagnostic| match document
            .as_ref()
            .and_then(|document| offset_of(document.as_item(), &diagnostic.path))
        {
            Some(offset) => {
                format!("{}:{}: {diagnostic}", self.name, line_ends.partition_point(|end| *end < offset) + 1)
            }
            None => format!("{}: {diagnostic}", self.name),
        };
        diagnostics.iter().map(describe).collect()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.content.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
    }
}

/// The `root` of a file of this `format`, as the current format has it.
pub fn migrated(format: u32, kind: FileKind, mut root: Value) -> Value {
    for (path, value) in migrate(format, kind, &root) {
        insert(&mut root, &path, value);
    }
    root
}

/// Checks what a file has for its `format`, and returns it.
pub fn check_format(format: Option<&Value>) -> Result<u32, Diagnostic> {
    if let Some(known) = (1..=FORMAT).find(|known| format == Some(&Value::Number(f64::from(*known)))) {
        return Ok(known);
    }
    let problem = match format {
        Some(Value::Number(format)) if *format > f64::from(FORMAT) && format.fract() == 0.0 => {
            format!("this file is format {format}, so it needs a newer swimlab; this one reads up to format {FORMAT}")
        }
        Some(other) => format!("must be a whole number from 1 to {FORMAT}, not {other}"),
        None => format!("is missing; a swimlab file starts with `format = {FORMAT}`"),
    };
    Err(Diagnostic::at("format", problem))
}

fn offset_of(parent: &Item, path: &[String]) -> Option<usize> {
    let (key, rest) = path.split_first()?;
    let (item, span) = match parent.as_table_like() {
        Some(table) => {
            let (key, item) = table.get_key_value(key)?;
            (item, key.span())
        }
        None => {
            let item = parent.get(key.parse::<usize>().ok()?)?;
            (item, item.span())
        }
    };
    offset_of(item, rest).or(span.map(|span| span.start))
}

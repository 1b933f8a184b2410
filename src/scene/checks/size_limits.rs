//! Enforces a scene file's size limits by counting its objects and list items from its tokens alone.
//!
//! Parsing takes about a hundred bytes of memory for each byte of text, so a file that is far past a limit must be
//! refused before that. What is not valid TOML is left for the parser to explain.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::validate;
use crate::property::{Diagnostic, Field, Path};
use crate::scene::{Collection, Scene};

/// A list's limit is looked up only each time that it has grown by this many items.
const LIST_CHECK_INTERVAL: usize = 1000;

/// Limits on a whole file, which bound the parser's memory whatever the file holds. The longest recording is within both.
const MAX_TABLES: usize = 1_200_000;
const MAX_VALUES: usize = 6_000_000;

/// An array or an inline table that has not yet closed.
struct OpenBracket {
    is_array: bool,
    /// The number of keys that lead to the array or table.
    depth: usize,
    commas: usize,
}

/// Which part of an entry the next token belongs to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Position {
    #[default]
    Key,
    Header {
        brackets: usize,
    },
    Value,
}

#[derive(Default)]
struct Counter<'a> {
    position: Position,
    /// The path of the current entry, without the indices of lists.
    keys: Vec<Cow<'a, str>>,
    header_depth: usize,
    open_brackets: Vec<OpenBracket>,
    objects: HashSet<(Collection, Cow<'a, str>)>,
    /// How often each `[[header]]` has appeared.
    header_counts: HashMap<Vec<Cow<'a, str>>, usize>,
    last_keys: Vec<Cow<'a, str>>,
    tables: usize,
    values: usize,
}

/// Fails with the offset at which `text` is seen to pass a limit.
pub fn check_limits(text: &str) -> Result<(), (usize, Diagnostic)> {
    let source = Source::new(text);
    let mut counter = Counter::default();
    for token in source.lex() {
        let is_word = token.kind() == TokenKind::Atom || token.kind().encoding().is_some();
        let word = if is_word && counter.position != Position::Value { source.get(token) } else { None };
        let counted = match word {
            Some(word) => {
                let mut key = Cow::default();
                word.decode_key(&mut key, &mut ());
                counter.count_key(key)
            }
            None => counter.count_punctuation(token.kind()),
        };
        counted.map_err(|diagnostic| (token.span().start(), diagnostic))?;
    }
    Ok(())
}

impl<'a> Counter<'a> {
    fn count_key(&mut self, key: Cow<'a, str>) -> Result<(), Diagnostic> {
        if let [table] = self.keys.as_slice()
            && let Some(collection) = Collection::named(table).filter(|collection| collection.holds_many())
        {
            self.objects.insert((collection, key.clone()));
            validate::check_object_limit(self.objects.len())?;
        }
        // No declared path is this deep, and a run of words must not fill the memory.
        if self.keys.len() < 16 {
            self.keys.push(key);
        }
        Ok(())
    }

    /// Counts the tables that the first `depth` keys imply, unless the last key or header was in them too.
    fn count_tables_on_path(&mut self, depth: usize) {
        let shared = self.keys[..depth].iter().zip(&self.last_keys).take_while(|(key, last)| key == last).count();
        self.tables += depth - shared;
        self.last_keys.clone_from(&self.keys);
    }

    fn count_in_file(&mut self, kind: TokenKind) -> Result<(), Diagnostic> {
        let is_in_array = self.open_brackets.last().is_some_and(|bracket| bracket.is_array);
        match (kind, self.position) {
            (TokenKind::LeftCurlyBracket, _) | (TokenKind::RightSquareBracket, Position::Header { brackets: 2 }) => {
                self.tables += 1;
            }
            (TokenKind::RightSquareBracket, Position::Header { .. }) => self.count_tables_on_path(self.keys.len()),
            (TokenKind::Equals, _) => {
                self.count_tables_on_path(self.keys.len().saturating_sub(1));
                self.values += 1;
            }
            (TokenKind::LeftSquareBracket, Position::Value) => self.values += 1,
            (TokenKind::Comma, _) if is_in_array => self.values += 1,
            _ => {}
        }
        if self.tables > MAX_TABLES {
            return Err(Diagnostic::new("the file has more tables than the limit of 1,200,000"));
        }
        if self.values > MAX_VALUES {
            return Err(Diagnostic::new("the file has more values than the limit of 6,000,000"));
        }
        Ok(())
    }

    fn count_punctuation(&mut self, kind: TokenKind) -> Result<(), Diagnostic> {
        self.count_in_file(kind)?;
        match (kind, self.position) {
            (TokenKind::Equals, _) => self.position = Position::Value,
            (TokenKind::LeftSquareBracket, Position::Key) if self.open_brackets.is_empty() => {
                self.keys.clear();
                self.position = Position::Header { brackets: 1 };
            }
            (TokenKind::LeftSquareBracket, Position::Header { .. }) => self.position = Position::Header { brackets: 2 },
            (TokenKind::RightSquareBracket, Position::Header { brackets }) => {
                self.header_depth = self.keys.len();
                self.position = Position::Value;
                if brackets == 2 {
                    let count =
                        *self.header_counts.entry(self.keys.clone()).and_modify(|count| *count += 1).or_insert(1);
                    return self.check_list(count);
                }
            }
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, _) => {
                self.open_brackets.push(OpenBracket {
                    is_array: kind == TokenKind::LeftSquareBracket,
                    depth: self.keys.len(),
                    commas: 0,
                });
                self.begin_entry();
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => {
                self.open_brackets.pop();
                self.position = Position::Value;
            }
            (TokenKind::Comma, _) => {
                self.begin_entry();
                if let Some(array) = self.open_brackets.last_mut().filter(|bracket| bracket.is_array) {
                    array.commas += 1;
                    let count = array.commas;
                    return self.check_list(count);
                }
            }
            (TokenKind::Newline, _) if self.open_brackets.is_empty() => self.begin_entry(),
            _ => {}
        }
        Ok(())
    }

    fn begin_entry(&mut self) {
        let (depth, is_array) =
            self.open_brackets.last().map_or((self.header_depth, false), |bracket| (bracket.depth, bracket.is_array));
        self.keys.truncate(depth);
        self.position = if is_array { Position::Value } else { Position::Key };
    }

    /// Checks the limit of the list that the keys lead to, which has at least `count` items.
    fn check_list(&self, count: usize) -> Result<(), Diagnostic> {
        if !count.is_multiple_of(LIST_CHECK_INTERVAL) {
            return Ok(());
        }
        let path = match self.keys.as_slice() {
            [timeline, _, edited, rest @ ..] if timeline == "timeline" => {
                rest.iter().fold(Path::parse(edited), |path, key| path.join(key))
            }
            keys => Path::new(keys),
        };
        let Some((_, list)) = Scene::KIND.descend(&path) else { return Ok(()) };
        list.rule.check_length(count, "or more ").map_err(|diagnostic| diagnostic.under(&path))
    }
}

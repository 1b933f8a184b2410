//! `Diagnostic`: an error or a warning about a property, with the property's path.

use std::fmt;

use super::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub path: Path,
    pub message: String,
}

impl Diagnostic {
    /// The error for an edit that targets a whole collection, such as `props`, and not one of its objects.
    pub fn holds_many() -> Self {
        Self::new("holds many objects; name one of them")
    }

    /// A problem with the current value. It gains its path on the way up, through [`Self::within`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(Path::default(), message)
    }

    pub fn at(path: impl Into<Path>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }

    /// Puts `key` in front of the path.
    pub fn within(mut self, key: impl ToString) -> Self {
        self.path.prepend(key);
        self
    }

    /// Puts all of `parent` in front of the path.
    pub fn under(self, parent: &Path) -> Self {
        parent.iter().rev().fold(self, Self::within)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() { f.write_str(&self.message) } else { write!(f, "{}: {}", self.path, self.message) }
    }
}

impl std::error::Error for Diagnostic {}

/// Refuses `key`, a `noun` such as "property", and suggests the nearest of the `known` ones.
pub fn unknown_key<'a>(noun: &str, key: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let typed: String = key.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&typed, name) + strsim::sorensen_dice(&typed, name);
    let nearest = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.map_or(String::new(), |name| format!("; did you mean `{name}`?"));
    Diagnostic::new(format!("no such {noun}{hint}")).within(key)
}

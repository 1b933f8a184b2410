//! The address of a property, spelt as its TOML key: `character.swim.max_speed`.

use std::fmt;
use std::ops::Deref;

use toml_edit::Key;

/// An item of a list is addressed by its index from 0: `water.sea.waves.0.amplitude`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<String>);

impl Path {
    pub fn new<S: AsRef<str>>(keys: impl IntoIterator<Item = S>) -> Self {
        Self(keys.into_iter().map(|key| key.as_ref().to_owned()).collect())
    }

    /// Parses a dotted path. Unlike in TOML, a key needs quotes only if it holds a dot, since people rarely type them.
    pub fn parse(text: &str) -> Self {
        match Key::parse(text) {
            Ok(keys) => Self::new(keys.iter().map(Key::get)),
            Err(_) => Self::new(text.split('.').map(str::trim)),
        }
    }

    pub fn join(&self, key: impl ToString) -> Self {
        let mut path = self.clone();
        path.0.push(key.to_string());
        path
    }

    pub fn prepend(&mut self, key: impl ToString) {
        self.0.insert(0, key.to_string());
    }

    /// The keys as plain slices, for matching against patterns.
    pub fn keys(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    /// The last key.
    pub fn name(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }
}

impl Deref for Path {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl From<&str> for Path {
    fn from(text: &str) -> Self {
        Self::parse(text)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<String> = self.0.iter().map(|key| Key::new(key).to_string()).collect();
        f.write_str(&keys.join("."))
    }
}

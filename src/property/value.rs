//! `Value`: the dynamically typed form of a property, as files, scripts and the inspector exchange it.

use std::fmt;

use glam::{DVec2, DVec3};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub type Table = IndexMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// An optional property that is left out.
    #[default]
    None,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(Box<Table>),
}

impl Value {
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value));
        Self::Table(Box::new(entries.collect()))
    }

    pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::List(numbers.into_iter().map(Self::Number).collect())
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value `share` of the way to `other`, if the two are alike and differ only in their numbers.
    pub fn lerp(&self, other: &Self, share: f64) -> Option<Self> {
        match (self, other) {
            (Self::Number(from), Self::Number(to)) => Some(Self::Number(from + (to - from) * share)),
            (Self::List(from), Self::List(to)) if from.len() == to.len() => {
                from.iter().zip(to).map(|(from, to)| from.lerp(to, share)).collect::<Option<_>>().map(Self::List)
            }
            (Self::Table(from), Self::Table(to)) => {
                let entry = |(key, to): (&String, &Self)| Some((key.clone(), from.get(key)?.lerp(to, share)?));
                to.iter().map(entry).collect::<Option<Vec<_>>>().map(Self::table)
            }
            _ => (self == other).then(|| self.clone()),
        }
    }

    /// The entry of a table under `key`.
    pub fn entry(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Table(table) => table.get(key),
            _ => None,
        }
    }
}

/// A short description for messages, close to how the value is typed.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED_ITEMS: usize = 4;
        match self {
            Self::None => f.write_str("nothing"),
            Self::Bool(on) => write!(f, "{on}"),
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{:.60}\"", text.escape_debug().to_string()),
            Self::List(items) if items.len() > MAX_LISTED_ITEMS => {
                write!(f, "a list of {}", items.len())
            }
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Table(_) => f.write_str("a table"),
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self::Bool(on)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<DVec2> for Value {
    fn from(vector: DVec2) -> Self {
        Self::numbers(vector.to_array())
    }
}

impl From<DVec3> for Value {
    fn from(vector: DVec3) -> Self {
        Self::numbers(vector.to_array())
    }
}

/// Rounds to `decimals` places, so that the number prints short.
pub fn rounded(number: f64, decimals: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals) + 0.0
}

pub fn rounded_vector(vector: DVec3, decimals: i32) -> DVec3 {
    vector.map(|number| rounded(number, decimals))
}

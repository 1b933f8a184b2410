//! Parsers for the values of flags that several commands take.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::property::{Field, Rule, Value, american_spelling};

/// Parses a flag that names one of a choice's `names`.
pub fn one_of<T: Field + Send + Sync + 'static>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|name| PossibleValue::new(name).aliases(american_spelling(name))))
        .try_map(|name| T::from_value(&Value::Text(name), &Rule::ANY))
}

/// Parses a flag's number of seconds.
pub fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e7).contains(seconds))
        .ok_or_else(|| "expected seconds from 0 to 10,000,000".to_owned())
}

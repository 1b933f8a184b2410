//! Reads a JSON object that a person may have typed: keys match in any letter case, and misspelt ones are reported.

use std::fmt;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::property::unknown_key;

/// The values stay unparsed until they are taken, since most of a result is input that a report never reads.
#[derive(Default)]
pub struct JsonObject<'a> {
    entries: Vec<(String, &'a RawValue)>,
    asked_for: Vec<&'static str>,
}

impl<'a> JsonObject<'a> {
    /// Removes and parses the value of `key`. Returns `None` if it is missing or null.
    pub fn take<T: Deserialize<'a>>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.asked_for.push(key);
        let found: Vec<_> = self.entries.extract_if(.., |(typed, _)| typed.trim().eq_ignore_ascii_case(key)).collect();
        ensure!(found.len() <= 1, "it has \"{key}\" twice");
        let Some((_, value)) = found.first() else { return Ok(None) };
        serde_json::from_str(value.get()).map_err(|error| {
            // The error's line counts from the start of the value, and so would mislead.
            let message = error.to_string();
            anyhow!("\"{key}\": {}", message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
        })
    }

    pub fn require<T: Deserialize<'a>>(&mut self, key: &'static str) -> Result<T> {
        self.take(key)?.with_context(|| format!("it has no \"{key}\""))
    }

    /// Names each key that was never asked for, with the likeliest that was meant.
    pub fn unknown_keys(&self) -> impl Iterator<Item = String> {
        self.entries.iter().map(|(key, _)| {
            let hint = unknown_key("key", key, self.asked_for.iter().copied()).message;
            format!("{:.60} is left out: {hint}", format!("{key:?}"))
        })
    }
}

impl<'de> Deserialize<'de> for JsonObject<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(JsonObject::default())
    }
}

/// This visitor keeps duplicate keys. A map would silently keep only the last of two.
impl<'de> Visitor<'de> for JsonObject<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object in { }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.entries.push(entry);
        }
        Ok(self)
    }
}

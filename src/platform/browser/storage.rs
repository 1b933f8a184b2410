//! Keeps a tester's results in the browser, so that they outlast a reload.

use std::path::PathBuf;

use anyhow::Result;

use super::page;
use crate::exchange::playtest::Results;
use crate::workspace::ResultStore;

pub struct BrowserStorage;

impl ResultStore for BrowserStorage {
    fn results(&self, prefix: &str) -> Box<dyn Iterator<Item = Results>> {
        let texts: Vec<String> = page::ask("results", prefix).unwrap_or_default();
        Box::new(texts.into_iter().filter_map(|text| Results::parse(&text).ok()))
    }

    fn save(&self, name: &str, results: &mut Results) -> Result<PathBuf> {
        page::call("save", &serde_json::to_string(&[name, &results.json()])?)?;
        Ok(name.into())
    }

    fn needs_collecting(&self) -> bool {
        true
    }
}

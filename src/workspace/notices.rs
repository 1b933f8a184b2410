//! The toast messages that show over the view for a few seconds.

use std::fmt::Display;
use std::time::{Duration, Instant};

const MAX_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Plain,
    Error,
}

pub struct Notice {
    pub text: String,
    pub severity: Severity,
    expires_at: Instant,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Shows a plain notice in place of the last one, so that they do not pile up.
    pub fn say(&mut self, text: impl Display) {
        self.0.retain(|notice| notice.severity == Severity::Error);
        let text = text.to_string();
        let reading_time = 2 + text.len() as u64 / 20;
        self.push(text, Severity::Plain, reading_time.min(20));
    }

    pub fn error(&mut self, cause: impl Display) {
        self.push(format!("{cause:#}"), Severity::Error, 20);
    }

    fn push(&mut self, text: String, severity: Severity, seconds: u64) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, severity, expires_at: Instant::now() + Duration::from_secs(seconds) });
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub fn dismiss_by_prefix(&mut self, prefix: &str) {
        self.0.retain(|notice| !notice.text.starts_with(prefix));
    }

    pub fn shown(&self) -> impl Iterator<Item = &Notice> {
        let now = Instant::now();
        self.0.iter().filter(move |notice| notice.expires_at > now)
    }
}

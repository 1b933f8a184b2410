//! Compares a Godot file with what swimlab wrote, to tell a person's edits from what Godot's editor does to any file
//! that it saves. The editor gives resources new ids, rounds numbers, adds a note of each script's class, and leaves
//! out defaults.

use super::sections::{Piece, Section, Sections, pieces};

/// Godot 4.4 writes six significant digits.
const EPSILON: f64 = 1e-5;
const CLASS_NOTE: &str = "metadata/_custom_type_script";

/// A file as Godot or the user has left it, beside what swimlab wrote.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub theirs: &'a Sections,
    pub written: &'a Sections,
}

impl Comparison<'_> {
    pub fn is_same_section(self, theirs: &Section, written: &Section) -> bool {
        let is_written = |(key, value): (&str, &str)| {
            key == CLASS_NOTE || written.get(key).is_some_and(|written| self.is_same_value(value, written))
        };
        let has_comment = theirs.properties().count() < theirs.statements.len();
        theirs.attribute("type") == written.attribute("type")
            && !theirs.heading.contains(" groups=")
            && !has_comment
            && theirs.properties().all(is_written)
    }

    pub fn is_same_value(self, theirs: &str, written: &str) -> bool {
        let theirs = pieces(theirs);
        let written = pieces(written);
        theirs.len() == written.len() && theirs.into_iter().zip(written).all(|(a, b)| self.is_same_piece(a, b))
    }

    fn is_same_piece(self, theirs: Piece<'_>, written: Piece<'_>) -> bool {
        match (theirs, written) {
            (Piece::Text(a), Piece::Text(b)) => {
                value_tokens(a).count() == value_tokens(b).count()
                    && value_tokens(a).zip(value_tokens(b)).all(|(a, b)| is_same_token(a, b))
            }
            (Piece::External(a), Piece::External(b)) => external_path(self.theirs, a) == external_path(self.written, b),
            (Piece::Embedded(a), Piece::Embedded(b)) => {
                let both = self.theirs.find("sub_resource", a).zip(self.written.find("sub_resource", b));
                both.is_some_and(|(a, b)| self.is_same_section(a, b))
            }
            _ => false,
        }
    }
}

pub fn external_path<'a>(file: &'a Sections, id: &str) -> Option<&'a str> {
    file.find("ext_resource", id)?.attribute("path")
}

fn value_tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "()[]{},:".contains(c)).filter(|word| !word.is_empty())
}

fn is_same_token(a: &str, b: &str) -> bool {
    match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a == b || (a - b).abs() <= EPSILON * b.abs().max(1.0),
        _ => a == b,
    }
}

//! The text of one port: its indentation, its comments, and the breaks in its long lines.

use super::language::Language;

/// Where a long line may break, from the best place to the worst. All but a comma start the next line.
const BREAKS: [&[&str]; 6] =
    [&[", "], &[" ? ", " if ", " else "], &[" || ", " or "], &[" && ", " and "], &[" + ", " - "], &[" * ", " / "]];

pub struct Page {
    pub language: Language,
    pub depth: usize,
    pub text: String,
}

impl Page {
    pub fn new(language: Language) -> Self {
        Self { language, depth: 0, text: String::new() }
    }

    /// The columns that are left at this depth. Godot's style allows 100, and counts a tab as 4.
    pub fn room(&self) -> usize {
        (if self.language == Language::GdScript { 100 } else { 120 }) - 4 * self.depth
    }

    pub fn blank_line(&mut self) {
        if !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    pub fn comment(&mut self, mark: &str, text: &str) {
        for line in textwrap::wrap(&self.language.prose(text), self.room() - mark.len() - 1) {
            if !line.is_empty() {
                self.push(&format!("{mark} {line}"));
            }
        }
    }

    pub fn line(&mut self, code: &str) {
        self.broken_line(code, 0, 2);
    }

    /// A line that stands inside a bracket which the line above has opened.
    pub fn bracketed_line(&mut self, code: &str) {
        self.broken_line(code, 1, 0);
    }

    fn broken_line(&mut self, code: &str, mut brackets: usize, hanging_depth: usize) {
        let outer = self.depth;
        let mut rest = code;
        while rest.len() > self.room()
            && let Some((at, open)) = self.best_break(rest, brackets)
        {
            self.push(rest[..at].trim_end());
            rest = rest[at..].trim_start();
            brackets = open;
            self.depth = outer + hanging_depth;
        }
        self.push(rest);
        self.depth = outer;
    }

    /// The last of the best places that fit, outside as many brackets as can be, and the brackets that are open there.
    fn best_break(&self, code: &str, mut brackets: usize) -> Option<(usize, usize)> {
        let mut places = Vec::new();
        for (at, character) in code.char_indices().take(self.room()) {
            match character {
                '(' | '[' => brackets += 1,
                ')' | ']' => brackets -= 1,
                _ => {}
            }
            // In GDScript a line goes on only inside brackets.
            if brackets == 0 && self.language == Language::GdScript || at < self.room() / 4 {
                continue;
            }
            if let Some(rank) = BREAKS.iter().position(|marks| marks.iter().any(|mark| code[at..].starts_with(mark))) {
                places.push((brackets, rank, at + 1));
            } else if character == '(' && !code[at..].starts_with("()") {
                places.push((brackets, BREAKS.len(), at + 1));
            }
        }
        let (brackets, _, at) = places.into_iter().rev().min_by_key(|(brackets, rank, _)| (*brackets, *rank))?;
        Some((at, brackets))
    }

    fn push(&mut self, line: &str) {
        let indent = if self.language == Language::GdScript { "\t" } else { "    " };
        self.text += &format!("{}{line}\n", indent.repeat(self.depth));
    }
}

//! One file of the kernel: its comments, and the error for what is outside the subset.

use syn::spanned::Spanned;

use crate::ports::model::Statement;

pub type Result<T> = std::result::Result<T, String>;

pub struct Source {
    /// Under `src/kernel`.
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn refuse<T>(&self, place: &impl Spanned, what: &str) -> Result<T> {
        Err(format!("src/kernel/{}:{}: the ports cannot have {what}", self.file, place.span().start().line))
    }

    /// The comments, and any blank line, right above `place`.
    pub fn remarks_above(&self, place: &impl Spanned) -> Vec<Statement> {
        let start = place.span().start();
        let lines: Vec<&str> = self.text.lines().take(start.line).collect();
        let (own, above) = lines.split_last().expect("lines count from 1");
        let mut remarks = Vec::new();
        if own.len() - own.trim_start().len() < start.column {
            return remarks;
        }
        let comment = above.iter().rev().map_while(|line| line.trim().strip_prefix("// ")).collect::<Vec<_>>();
        if above.iter().rev().nth(comment.len()).is_some_and(|line| line.trim().is_empty()) {
            remarks.push(Statement::BlankLine);
        }
        if !comment.is_empty() {
            remarks.push(Statement::Comment(comment.into_iter().rev().collect::<Vec<_>>().join(" ")));
        }
        remarks
    }
}

pub fn docs(attributes: &[syn::Attribute]) -> String {
    let mut words = Vec::new();
    for attribute in attributes {
        if let syn::Meta::NameValue(pair) = &attribute.meta
            && let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = &pair.value
        {
            words.extend(line.value().split_whitespace().map(str::to_owned));
        }
    }
    words.join(" ")
}

/// The name that the ports give a type or a file. These few would clash with a name in an engine or in the add-on.
pub fn port_name(rust: &str) -> String {
    match rust {
        "Math" => "SwimMath",
        "Memory" => "CharacterMemory",
        "State" => "SwimState",
        "Wave" => "GerstnerWave",
        other => other,
    }
    .to_owned()
}

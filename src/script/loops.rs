//! Makes every `for … in` loop show the prelude what it walks.
//!
//! Luau walks a bare table without calling anything that could be replaced, and in the order of
//! its keys' hashes, which for a table or a function is its address.

/// `source`, which must be valid, with `in X do` changed to `in __walked(X) do`. Lines stay where they are.
pub fn with_checked_loops(source: &str) -> String {
    let mut insertions = Vec::new();
    // The open brackets. A backtick stands for the brace of an interpolated string.
    let mut open = Vec::new();
    // For each `in` that awaits its `do`: where it ends, and how many brackets were open.
    let mut loops: Vec<(usize, usize)> = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
        let is_in_loop_head = loops.last().is_some_and(|(_, depth)| *depth == open.len());
        match word {
            "in" => loops.push((start + word.len(), open.len())),
            "do" if is_in_loop_head => {
                insertions.extend(loops.pop().into_iter().flat_map(|(at, _)| [(at, " __walked("), (start, ") ")]));
            }
            // The loop calls this function, and the next `do` may be inside it.
            "function" if is_in_loop_head => drop(loops.pop()),
            _ => {}
        }
        let after = &rest[word.len().max(first.len_utf8())..];
        rest = match (first, rest.strip_prefix("--")) {
            (_, Some(comment)) => past_long_bracket(comment).unwrap_or_else(|| past(comment, &['\n']).1),
            ('"' | '\'', _) => past_unescaped(after, &[first]).1,
            ('[', _) if let Some(after) = past_long_bracket(rest) => after,
            ('(' | '[' | '{', _) => {
                open.push(first);
                after
            }
            (')' | ']' | '}', _) if open.pop() != Some('`') => after,
            ('`' | '}', _) => {
                let (end, after) = past_unescaped(after, &['`', '{']);
                open.extend((end == Some('{')).then_some('`'));
                after
            }
            _ => after,
        };
    }

    insertions.sort_unstable();
    let mut checked = String::new();
    let mut copied = 0;
    for (at, text) in insertions {
        checked.extend([&source[copied..at], text]);
        copied = at;
    }
    checked + &source[copied..]
}

/// The first of the ASCII `ends` in `text`, and what follows it.
fn past<'a>(text: &'a str, ends: &[char]) -> (Option<char>, &'a str) {
    text.find(ends).map_or((None, ""), |at| (text[at..].chars().next(), &text[at + 1..]))
}

fn past_unescaped<'a>(mut text: &'a str, ends: &[char]) -> (Option<char>, &'a str) {
    let stops = [ends, &['\\']].concat();
    loop {
        match past(text, &stops) {
            (Some('\\'), escaped) if escaped.starts_with("u{") => text = past(escaped, &['}']).1,
            (Some('\\'), escaped) => text = escaped.strip_prefix(|_: char| true).unwrap_or_default(),
            end => return end,
        }
    }
}

/// What follows the `[[…]]` or `[==[…]==]` that `text` starts with, if it does.
fn past_long_bracket(text: &str) -> Option<&str> {
    let after_bracket = text.strip_prefix('[')?;
    let after_equals = after_bracket.trim_start_matches('=');
    let end = format!("]{}]", &after_bracket[..after_bracket.len() - after_equals.len()]);
    Some(after_equals.strip_prefix('[')?.split_once(&end)?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loops_are_changed() {
        // « and » mark where the check belongs.
        for marked in [
            "for k, v in« t »do end",
            "for k in«(t)--[=[ do ]] ]=] -- do\n»do for _ in« k »do end end",
            "for k in« f(function() for i in« t »do end do end end), t[1] »do end",
            "for k in function() do end end do end",
            r#"print("in \" do", 'é in \\', [[ in x do ]], inner, undo) for k in« t »do end"#,
            r"print(`in \{ \u{e9} {f(`in {1} do`, function() for k in« {} »do end end)} in x do`) do end",
        ] {
            let expected = marked.replace('«', " __walked(").replace('»', ") ");
            assert_eq!(with_checked_loops(&marked.replace(['«', '»'], "")), expected);
        }
    }
}

//! Makes every `for … in` loop show the prelude what it walks.
//!
//! Luau walks a bare table without calling anything that could be replaced, and in the order of
//! its keys' hashes, which for a table or a function is its address.

use full_moon::LuaVersion;
use full_moon::tokenizer::{InterpolatedStringKind, Lexer, LexerResult, Symbol, TokenType};

/// `source`, which must be valid, with `in X do` changed to `in __walked(X) do`. Lines stay where they are.
pub fn with_checked_loops(source: &str) -> String {
    let mut lexer = Lexer::new_lazy(source, LuaVersion::luau());
    let (mut insertions, mut depth) = (Vec::new(), 0);
    // For each `in` that awaits its `do`: where it ends, and how many brackets were open.
    let mut loops: Vec<(usize, i32)> = Vec::new();
    while let Some(lexed) = lexer.process_next() {
        let (LexerResult::Ok(token) | LexerResult::Recovered(token, _)) = lexed else { continue };
        let is_in_loop_head = loops.last().is_some_and(|(_, open)| *open == depth);
        match token.token_type() {
            TokenType::Symbol { symbol } => match symbol {
                Symbol::In => loops.push((token.end_position().bytes(), depth)),
                Symbol::Do if is_in_loop_head => {
                    let around = |(at, _)| [(at, " __walked("), (token.start_position().bytes(), ") ")];
                    insertions.extend(loops.pop().into_iter().flat_map(around));
                }
                // The loop calls this function, and the next `do` may be inside it.
                Symbol::Function if is_in_loop_head => drop(loops.pop()),
                Symbol::LeftParen | Symbol::LeftBracket | Symbol::LeftBrace => depth += 1,
                Symbol::RightParen | Symbol::RightBracket | Symbol::RightBrace => depth -= 1,
                _ => {}
            },
            TokenType::InterpolatedString { kind: InterpolatedStringKind::Begin, .. } => depth += 1,
            TokenType::InterpolatedString { kind: InterpolatedStringKind::End, .. } => depth -= 1,
            _ => {}
        }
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

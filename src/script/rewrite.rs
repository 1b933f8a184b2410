//! Rewrites a Luau script's source before it is compiled, to make it deterministic and to count its work. It inserts
//! calls to hooks that the sandbox's prelude (`prelude.luau`) defines:
//!
//! | In the script | Why the prelude must see it |
//! |---|---|
//! | `a ^ b` | Luau and its compiler call the system's `pow` |
//! | `for … in t` | Luau walks a table in the order of its keys' hashes, which for a table or a function is its address |
//! | An operand of arithmetic or of `<` | It may be a long string, which is read to its end without taking a step |
//! | A long loop or function | Only a call, a return or a turn of a loop is a step, however much lies between two |

use full_moon::LuaVersion;
use full_moon::ast::{
    BinOp, Block, CompoundAssignment, CompoundOp, Expression, FunctionBody, GenericFor, Index, NumericFor, Repeat,
    Suffix, UnOp, Var, While,
};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

use super::ScriptError;

/// Locals are faster than globals. As the first code, this also voids a `--!optimize 2`, which folds calls of `math`.
const HEADER: &str = "local __sl_pow, __sl_walk, __sl_operand, __sl_charge = __sl_hooks();";
/// A loop or a function costs a step for each this many tokens, beyond the first.
const TOKENS_PER_STEP: usize = 128;
/// The parser recurses as deeply as Luau lets code nest, with large frames.
const PARSER_STACK_BYTES: usize = 128 << 20;

/// Rewrites `source`, which must be valid Luau. Its lines stay where they are.
pub fn rewrite(source: &str) -> Result<String, ScriptError> {
    let failed = |error: std::io::Error| ScriptError { line: None, message: format!("it cannot be compiled: {error}") };
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(PARSER_STACK_BYTES);
        let parsed = parser.spawn_scoped(scope, || rewrite_on_this_thread(source)).map_err(failed)?.join();
        parsed.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn rewrite_on_this_thread(source: &str) -> Result<String, ScriptError> {
    let parsed = full_moon::parse_fallible(source, LuaVersion::luau());
    if let Some(error) = parsed.errors().first() {
        return Err(ScriptError { line: Some(error.range().0.line()), message: error.error_message().into_owned() });
    }
    let mut rewriter = Rewriter::default();
    rewriter.visit_ast(parsed.ast());
    rewriter.patches.sort_by_key(|patch| (patch.start, patch.order));

    let mut rewritten = HEADER.to_owned();
    let mut copied = 0;
    for patch in &rewriter.patches {
        rewritten += &source[copied..patch.start];
        rewritten += &patch.text;
        copied = patch.end;
    }
    Ok(rewritten + &source[copied..])
}

/// Text that takes the place of some bytes of the source, or of none.
struct Patch {
    start: usize,
    end: usize,
    /// The order among the patches at one place: what closes, from the inside out, then what opens, from the outside in.
    order: isize,
    text: String,
}

/// Collects the patches. It visits a node before those inside it.
#[derive(Default)]
struct Rewriter {
    patches: Vec<Patch>,
}

fn span(node: &impl Node) -> (usize, usize) {
    // A node lists its brackets before what is between them. From the front, the list takes quadratic time.
    node.tokens().rev().fold((usize::MAX, 0), |(start, end), token| {
        (start.min(token.token().start_position().bytes()), end.max(token.token().end_position().bytes()))
    })
}

fn is_arithmetic(operator: &BinOp) -> bool {
    use BinOp::{Caret, DoubleSlash, Minus, Percent, Plus, Slash, Star};
    matches!(operator, Plus(_) | Minus(_) | Star(_) | Slash(_) | DoubleSlash(_) | Percent(_) | Caret(_))
}

fn is_ordering(operator: &BinOp) -> bool {
    matches!(
        operator,
        BinOp::LessThan(_) | BinOp::LessThanEqual(_) | BinOp::GreaterThan(_) | BinOp::GreaterThanEqual(_)
    )
}

fn may_be_string(expression: &Expression) -> bool {
    match expression {
        Expression::Number(_) | Expression::UnaryOperator { .. } => false,
        Expression::BinaryOperator { binop, .. } => !is_arithmetic(binop),
        Expression::Parentheses { expression, .. } => may_be_string(expression),
        _ => true,
    }
}

impl Rewriter {
    fn insert_before(&mut self, at: usize, text: &str) {
        self.patches.push(Patch { start: at, end: at, order: self.patches.len() as isize, text: format!(" {text}") });
    }

    fn insert_after(&mut self, at: usize, text: &str) {
        self.patches.push(Patch {
            start: at,
            end: at,
            order: -1 - self.patches.len() as isize,
            text: format!("{text} "),
        });
    }

    fn replace(&mut self, token: &TokenReference, text: &str) {
        let (start, end) = span(token);
        self.patches.push(Patch { start, end, order: isize::MAX, text: text.to_owned() });
    }

    fn wrap(&mut self, node: &impl Node, function: &str) {
        let (start, end) = span(node);
        self.insert_before(start, &format!("{function}("));
        self.insert_after(end, ")");
    }

    fn wrap_operand(&mut self, operand: &Expression) {
        if may_be_string(operand) {
            self.wrap(operand, "__sl_operand");
        }
    }

    /// Charges for the length of `whole` each time that the code at `at` is reached.
    fn charge_for(&mut self, whole: &impl Node, at: usize) {
        let steps = whole.tokens().rev().count() / TOKENS_PER_STEP;
        if steps > 1 {
            self.insert_before(at, &format!("__sl_charge({steps});"));
        }
    }
}

impl Visitor for Rewriter {
    fn visit_block(&mut self, block: &Block) {
        // A statement that now ends in a call would otherwise run on into one that starts with a bracket.
        for (statement, semicolon) in block.stmts_with_semicolon() {
            if semicolon.is_none() {
                self.insert_after(span(statement).1, ";");
            }
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { binop: BinOp::Caret(caret), .. } => {
                self.wrap(expression, "__sl_pow");
                self.replace(caret, ",");
            }
            Expression::BinaryOperator { lhs, binop, rhs } if is_arithmetic(binop) => {
                self.wrap_operand(lhs);
                self.wrap_operand(rhs);
            }
            // Only two strings can be compared, and no further than either goes.
            Expression::BinaryOperator { lhs, binop, rhs } if is_ordering(binop) && may_be_string(lhs) => {
                self.wrap_operand(rhs);
            }
            Expression::UnaryOperator { unop: UnOp::Minus(_), expression } => self.wrap_operand(expression),
            _ => {}
        }
    }

    /// `t[k] += x` becomes `do local t, k = t, k; t[k] = t[k] + (x) end`, so that each part is still worked out once.
    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        let operator = assignment.compound_operator();
        if matches!(operator, CompoundOp::TwoDotsEqual(_)) {
            return;
        }
        let (start, end) = span(assignment);
        let (target, restated) = match assignment.lhs() {
            Var::Expression(indexed) => {
                self.insert_before(start, "do local __sl_table, __sl_key = ");
                self.insert_after(end, " end");
                match indexed.suffixes().last() {
                    Some(Suffix::Index(Index::Dot { dot, name })) => {
                        self.replace(dot, ",");
                        self.replace(name, &format!("'{}'", name.token()));
                    }
                    Some(Suffix::Index(Index::Brackets { brackets, .. })) => {
                        self.replace(brackets.tokens().0, ",");
                        self.replace(brackets.tokens().1, "");
                    }
                    _ => unreachable!("only a name or an index can be assigned to"),
                }
                ("__sl_table[__sl_key]".to_owned(), "; __sl_table[__sl_key]")
            }
            Var::Name(name) => (name.token().to_string(), ""),
            _ => unreachable!("only a name or an index can be assigned to"),
        };
        let value = match operator.token().token().to_string().trim_end_matches('=') {
            "^" => format!("__sl_pow({target}, "),
            sign if may_be_string(assignment.rhs()) => format!("__sl_operand({target}) {sign} __sl_operand("),
            sign => format!("__sl_operand({target}) {sign} ("),
        };
        self.replace(operator.token(), &format!("{restated} = {value}"));
        self.insert_after(end, ")");
    }

    fn visit_generic_for(&mut self, generic_for: &GenericFor) {
        self.wrap(generic_for.expressions(), "__sl_walk");
        self.charge_for(generic_for, span(generic_for.do_token()).1);
    }

    fn visit_numeric_for(&mut self, numeric_for: &NumericFor) {
        for bound in [numeric_for.start(), numeric_for.end()].into_iter().chain(numeric_for.step()) {
            self.wrap_operand(bound);
        }
        self.charge_for(numeric_for, span(numeric_for.do_token()).1);
    }

    fn visit_while(&mut self, while_loop: &While) {
        self.charge_for(while_loop, span(while_loop.do_token()).1);
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.charge_for(repeat, span(repeat.repeat_token()).1);
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.charge_for(body.block(), span(body.block()).0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_spaces(text: &str) -> String {
        text.replace("__sl_", "").replace(' ', "")
    }

    #[test]
    fn only_code_is_changed_and_lines_stay() {
        for (source, expected) in [
            ("for k, v in t do end", "for k, v in walk(t) do end;"),
            ("for k in(t)--[=[ do ]] ]=] -- do\ndo end", "for k in walk((t))--[=[ do ]] ]=] -- do\ndo end;"),
            ("x = -a ^ -2 ^\nt[1]", "x = -pow(a, -pow(2,\nt[1]));"),
            ("print('é ^ 2', [[a ^ b]], `a ^ {b ^ 2}`)", "print('é ^ 2', [[a ^ b]], `a ^ {pow(b, 2)}`);"),
            ("x = a * 2 + f(b) < c", "x = operand(a) * 2 + operand(f(b)) < c;"),
            ("x ^= 1 + 2; y -= z", "x = pow(x, 1 + 2); y = operand(y) - operand(z);"),
        ] {
            assert_eq!(without_spaces(&rewrite(source).unwrap()[HEADER.len()..]), without_spaces(expected));
        }
    }
}

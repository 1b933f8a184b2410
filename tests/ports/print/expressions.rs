//! Prints an expression, with only the brackets that it needs.

use super::language::Language::{self, CSharp, Cpp, GdScript};
use crate::ports::model::Expr;

/// How tightly an expression binds. The three languages agree, except on `not`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

/// Where the code stands, since a class names its own members without a prefix.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub language: Language,
    pub class: &'a str,
}

impl Place<'_> {
    pub fn expression(self, code: &Expr) -> String {
        self.print(code).0
    }

    fn operand(self, code: &Expr, at_least: Binding) -> String {
        let (text, binding) = self.print(code);
        if binding < at_least { format!("({text})") } else { text }
    }

    fn list(self, items: &[Expr]) -> String {
        items.iter().map(|item| self.expression(item)).collect::<Vec<_>>().join(", ")
    }

    /// What comes before the name of a member of `owner`.
    fn prefix(self, owner: &Expr) -> String {
        match owner {
            Expr::This => String::new(),
            Expr::Class(class) if class == self.class => String::new(),
            Expr::Class(class) => self.language.class(class) + self.language.scope(),
            value => self.operand(value, Binding::Atom) + ".",
        }
    }

    fn print(self, code: &Expr) -> (String, Binding) {
        let language = self.language;
        let atom = match code {
            Expr::Literal(text) => text.clone(),
            Expr::Local(name) => language.local(name),
            Expr::This => ["(*this)", "this", "self"][language as usize].to_owned(),
            Expr::Class(name) => language.class(name),
            Expr::Constant(class, name) => self.prefix(&Expr::Class(class.clone())) + &language.constant(name),
            Expr::Variant(choice, name) => language.variant(choice, name),
            Expr::Field(owner, name) => self.prefix(owner) + &language.member(name, true),
            Expr::Call { owner, name, is_public, arguments } => {
                format!("{}{}({})", self.prefix(owner), language.member(name, *is_public), self.list(arguments))
            }
            Expr::New(class) => ["$()", "new $()", "$.new()"][language as usize].replace('$', &language.class(class)),
            Expr::Numbers(items) => ["{$}", "new[] { $ }", "[$]"][language as usize].replace('$', &self.list(items)),
            Expr::Builtin(builtin, arguments) => return self.builtin(builtin.ports[language as usize], arguments),
            Expr::Tuned(path, power) => return (self.tuned(path, *power), Binding::Product),
            Expr::Unary("!", operand) if language == GdScript => {
                return (format!("not {}", self.operand(operand, Binding::Atom)), Binding::Not);
            }
            Expr::Unary(operator, operand) => {
                return (format!("{operator}{}", self.operand(operand, Binding::Atom)), Binding::Prefix);
            }
            Expr::Binary(left, operator, right) => return self.binary(left, operator, right),
            Expr::Conditional(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|part| self.operand(part, Binding::Or));
                let text = match language {
                    GdScript => format!("{then} if {condition} else {otherwise}"),
                    Cpp | CSharp => format!("{condition} ? {then} : {otherwise}"),
                };
                return (text, Binding::Conditional);
            }
        };
        (atom, Binding::Atom)
    }

    fn builtin(self, template: &str, arguments: &[Expr]) -> (String, Binding) {
        let mut text = template.to_owned();
        for (index, argument) in arguments.iter().enumerate() {
            text = text.replace(&format!("${index}."), &self.prefix(argument));
            text = text.replace(&format!("${index}"), &self.expression(argument));
        }
        (text, if template.starts_with('-') { Binding::Prefix } else { Binding::Atom })
    }

    fn binary(self, left: &Expr, operator: &str, right: &Expr) -> (String, Binding) {
        // An `and` inside an `or` keeps its brackets, which compilers ask for.
        let (binding, tighter, word) = match operator {
            "||" => (Binding::Or, Binding::Not, "or"),
            "&&" => (Binding::And, Binding::Not, "and"),
            "+" | "-" => (Binding::Sum, Binding::Product, operator),
            "*" | "/" => (Binding::Product, Binding::Prefix, operator),
            _ => (Binding::Comparison, Binding::Sum, operator),
        };
        let continues_chain = self.print(left).1 == binding && binding != Binding::Comparison;
        let left = self.operand(left, if continues_chain { binding } else { tighter });
        let operator = if self.language == GdScript { word } else { operator };
        (format!("{left} {operator} {}", self.operand(right, tighter)), binding)
    }

    /// Godot's tuning has a scene's tables, in metres. The others are flat, as `exchange/code.rs` names their fields.
    fn tuned(self, path: &[String], power: i32) -> String {
        if self.language == GdScript {
            return format!("tuning.{}", path.join("."));
        }
        let mut words: Vec<&str> = path.iter().map(String::as_str).collect();
        words.retain(|word| !["character", "swim", "sensor"].contains(word));
        let last = words.len() - 1;
        if let Some(name) = words[last].strip_prefix("has_") {
            words[last] = name;
            words.insert(0, "has");
        }
        let field = |name: &str| format!("tuning.{}", self.language.member(name, true));
        match power {
            0 => field(&words.join("_")),
            1 => format!("{} / {}", field(&words.join("_")), field("metre")),
            _ => format!("{} * {}", field(&words.join("_")), field("metre")),
        }
    }
}

//! The port to GDScript, which has a file for each class.

use super::expressions::Place;
use super::language::Language::GdScript;
use super::page::Page;
use crate::ports::model::{Class, Expr, Field, Function, Kernel, Statement, Type};

/// Godot's vectors have single precision.
const VECTOR_EPSILON: &str = "1e-6";

pub fn script(kernel: &Kernel, class: &Class) -> String {
    let mut page = Page::new(GdScript);
    let place = Place { language: GdScript, class: &class.name };
    // The water is drawn in the editor too.
    page.line("@tool");
    page.line(&format!("class_name {}", GdScript.class(&class.name)));
    page.line("extends RefCounted");
    page.comment("##", &class.docs);
    page.comment("#", &format!("It is generated from kernel/{} in swimlab's source.", class.file));
    if !class.constants.is_empty() {
        page.blank_line();
    }
    for constant in &class.constants {
        let mut value = place.expression(constant.value.as_ref().expect("a constant has a value"));
        if constant.name == "VECTOR_EPSILON" {
            value = VECTOR_EPSILON.to_owned();
        }
        page.comment("##", &constant.docs);
        page.line(&format!("const {} := {value}", constant.name));
    }
    if !class.fields.is_empty() {
        page.blank_line();
    }
    for field in &class.fields {
        print_field(&mut page, place, kernel, field);
    }
    for function in &class.functions {
        page.text += "\n\n";
        print_function(&mut page, place, kernel, function, class.is_interface);
    }
    page.text
}

fn zero(place: Place<'_>, kernel: &Kernel, kind: &Type) -> String {
    match kind {
        Type::Class(class) => place.expression(&Expr::New(class.clone())),
        Type::Enum(name) => {
            let choice = kernel.enums.iter().find(|choice| choice.name == *name).expect("it is declared");
            GdScript.variant(name, &choice.variants[0])
        }
        Type::Vec2 | Type::Vec3 => GdScript.kind(kind) + ".ZERO",
        Type::Bool => "false".to_owned(),
        Type::Int => "0".to_owned(),
        Type::Float => "0.0".to_owned(),
        Type::Text => "\"\"".to_owned(),
        Type::Unit | Type::List(_) => unreachable!("no field or answer of a host has this type"),
    }
}

fn print_field(page: &mut Page, place: Place<'_>, kernel: &Kernel, field: &Field) {
    let value = field.value.as_ref().map_or_else(|| zero(place, kernel, &field.kind), |value| place.expression(value));
    page.comment("##", &field.docs);
    page.line(&format!("var {} := {value}", field.name));
    if field.is_optional {
        page.line(&format!("var has_{} := false", field.name));
    }
}

fn print_function(page: &mut Page, place: Place<'_>, kernel: &Kernel, function: &Function, is_abstract: bool) {
    let unused = if is_abstract { "_" } else { "" };
    let parameters: Vec<String> =
        function.parameters.iter().map(|it| format!("{unused}{}: {}", it.name, GdScript.kind(&it.kind))).collect();
    let storage = if function.receiver.is_none() { "static " } else { "" };
    let name = GdScript.member(&function.name, function.is_public);
    page.comment("##", &function.docs);
    page.line(&format!("{storage}func {name}({}) -> {}:", parameters.join(", "), GdScript.kind(&function.result)));
    match &function.result {
        _ if !is_abstract => print_block(page, place, &function.body),
        Type::Unit => page.line("\tpass"),
        result => page.line(&format!("\treturn {}", zero(place, kernel, result))),
    }
}

fn print_block(page: &mut Page, place: Place<'_>, block: &[Statement]) {
    page.depth += 1;
    for statement in block {
        print_statement(page, place, statement);
    }
    page.depth -= 1;
}

/// A line that is too long can break only inside brackets, so its `value` may gain a pair.
fn print_around(page: &mut Page, place: Place<'_>, before: &str, value: &Expr, after: &str) {
    let text = place.expression(value);
    if before.len() + text.len() + after.len() <= page.room() || matches!(value, Expr::Call { .. } | Expr::Builtin(..))
    {
        return page.line(&format!("{before}{text}{after}"));
    }
    page.line(&format!("{before}("));
    page.depth += 1;
    page.bracketed_line(&text);
    page.depth -= 1;
    page.line(&format!("){after}"));
}

fn print_statement(page: &mut Page, place: Place<'_>, statement: &Statement) {
    match statement {
        Statement::BlankLine => page.blank_line(),
        Statement::Comment(text) => page.comment("#", text),
        Statement::Let(local, value) => print_around(page, place, &format!("var {} := ", local.name), value, ""),
        Statement::Assign(target, operator, value) => {
            print_around(page, place, &format!("{} {operator} ", place.expression(target)), value, "");
        }
        Statement::Call(call) => print_around(page, place, "", call, ""),
        Statement::If(condition, then, otherwise) => print_if(page, place, "if ", condition, then, otherwise),
        Statement::Count(name, from, to, is_inclusive, body) => {
            let last = if *is_inclusive { " + 1" } else { "" };
            page.line(&format!("for {name} in range({}, {}{last}):", place.expression(from), place.expression(to)));
            print_block(page, place, body);
        }
        Statement::Each(item, list, body) => {
            page.line(&format!("for {}: {} in {}:", item.name, GdScript.kind(&item.kind), place.expression(list)));
            print_block(page, place, body);
        }
        Statement::Return(Some(result)) => print_around(page, place, "return ", result, ""),
        Statement::Return(None) => page.line("return"),
        Statement::Break => page.line("break"),
        Statement::Continue => page.line("continue"),
    }
}

fn print_if(
    page: &mut Page,
    place: Place<'_>,
    opening: &str,
    condition: &Expr,
    then: &[Statement],
    otherwise: &[Statement],
) {
    print_around(page, place, opening, condition, ":");
    print_block(page, place, then);
    // Godot's style has no `else` after a `return`.
    if opening == "if " && matches!(then.last(), Some(Statement::Return(_))) {
        for statement in otherwise {
            print_statement(page, place, statement);
        }
    } else if let [Statement::If(condition, then, otherwise)] = otherwise {
        print_if(page, place, "elif ", condition, then, otherwise);
    } else if !otherwise.is_empty() {
        page.line("else:");
        print_block(page, place, otherwise);
    }
}

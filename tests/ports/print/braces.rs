//! The ports to C++ and C#, which differ in little but their declarations.

use super::expressions::Place;
use super::language::Language::{self, Cpp};
use super::page::Page;
use crate::ports::model::{Class, Expr, Field, Function, Kernel, Passing, Statement, Type, Variable};

pub fn enums(kernel: &Kernel, language: Language) -> String {
    let mut page = Page::new(language);
    page.comment("//", "These choices are generated from swimlab's own.");
    for choice in &kernel.enums {
        page.comment("//", &choice.docs);
        let template = if language == Cpp { "enum class NAME { VARIANTS };" } else { "public enum NAME { VARIANTS }" };
        page.line(&template.replace("NAME", &choice.name).replace("VARIANTS", &choice.variants.join(", ")));
    }
    page.text
}

pub fn classes(kernel: &Kernel, language: Language) -> String {
    let mut page = Page::new(language);
    page.comment("//", "The rules themselves, generated from the Rust that swimlab runs. They work in metres.");
    page.text += if language == Cpp { "namespace kernel {\n\n" } else { "namespace Kernel {\n\n" };
    for class in &kernel.classes {
        print_class(&mut page, class);
        page.blank_line();
    }
    page.text + "}  // The end of the generated rules.\n"
}

fn print_class(page: &mut Page, class: &Class) {
    let place = Place { language: page.language, class: &class.name };
    let is_cpp = page.language == Cpp;
    let keyword = match class {
        _ if is_cpp => "struct",
        Class { is_interface: true, .. } => "public interface",
        _ if class.fields.is_empty() => "public static class",
        _ => "public class",
    };
    page.comment("//", &class.docs);
    page.line(&format!("{keyword} {} {{", class.name));
    page.depth += 1;
    for constant in &class.constants {
        let value = place.expression(constant.value.as_ref().expect("a constant has a value"));
        let keyword = if is_cpp { "static constexpr" } else { "public const" };
        page.comment("//", &constant.docs);
        page.line(&format!(
            "{keyword} {} {} = {value};",
            page.language.kind(&constant.kind),
            page.language.constant(&constant.name)
        ));
    }
    if !class.constants.is_empty() && !class.fields.is_empty() {
        page.blank_line();
    }
    for field in &class.fields {
        print_field(page, place, field);
    }
    if class.is_interface && is_cpp {
        page.line(&format!("virtual ~{}() {{}}", class.name));
    }
    for function in &class.functions {
        page.blank_line();
        print_function(page, place, function, class.is_interface);
    }
    page.depth -= 1;
    page.line(if is_cpp { "};" } else { "}" });
}

fn print_field(page: &mut Page, place: Place<'_>, field: &Field) {
    let language = page.language;
    let access = if language == Cpp { "" } else { "public " };
    let value = match (&field.kind, &field.value) {
        (Type::Class(_), _) if language == Cpp => String::new(),
        (Type::Class(class), _) => format!(" = new {class}()"),
        (_, Some(value)) => format!(" = {}", place.expression(value)),
        (Type::Vec2 | Type::Vec3, None) => String::new(),
        (_, None) => if language == Cpp { "{}" } else { "" }.to_owned(),
    };
    page.comment("//", &field.docs);
    page.line(&format!("{access}{} {}{value};", language.kind(&field.kind), language.member(&field.name, true)));
    if field.is_optional {
        page.line(&format!("{access}bool {} = false;", language.member(&format!("has_{}", field.name), true)));
    }
}

fn declaration(language: Language, variable: &Variable) -> String {
    let (kind, name) = (language.kind(&variable.kind), language.local(&variable.name));
    match variable.passing {
        Passing::Shared if language == Cpp => format!("const {kind}& {name}"),
        Passing::Mutable if language == Cpp => format!("{kind}& {name}"),
        _ => format!("{kind} {name}"),
    }
}

fn print_function(page: &mut Page, place: Place<'_>, function: &Function, is_abstract: bool) {
    let language = page.language;
    let parameters: Vec<String> =
        function.parameters.iter().map(|parameter| declaration(language, parameter)).collect();
    let name = language.member(&function.name, function.is_public);
    let signature = format!("{} {name}({})", language.kind(&function.result), parameters.join(", "));
    page.comment("//", &function.docs);
    if is_abstract {
        return page.line(&if language == Cpp { format!("virtual {signature} = 0;") } else { format!("{signature};") });
    }
    let access = if language != Cpp && function.is_public { "public " } else { "" };
    let storage = if function.receiver.is_none() { "static " } else { "" };
    let constness = if language == Cpp && function.receiver == Some(Passing::Shared) { " const" } else { "" };
    page.line(&format!("{access}{storage}{signature}{constness} {{"));
    print_block(page, place, &function.body);
    page.line("}");
}

fn print_block(page: &mut Page, place: Place<'_>, block: &[Statement]) {
    page.depth += 1;
    for statement in block {
        print_statement(page, place, statement);
    }
    page.depth -= 1;
}

/// A statement that holds no others.
fn simple(place: Place<'_>, statement: &Statement) -> Option<String> {
    Some(match statement {
        Statement::Let(local, Expr::New(_)) if place.language == Cpp => declaration(Cpp, local) + ";",
        Statement::Let(local, value) => {
            format!("{} = {};", declaration(place.language, local), place.expression(value))
        }
        Statement::Assign(target, operator, value) => {
            format!("{} {operator} {};", place.expression(target), place.expression(value))
        }
        Statement::Call(call) => place.expression(call) + ";",
        Statement::Return(Some(result)) => format!("return {};", place.expression(result)),
        Statement::Return(None) => "return;".to_owned(),
        Statement::Break => "break;".to_owned(),
        Statement::Continue => "continue;".to_owned(),
        _ => return None,
    })
}

fn print_statement(page: &mut Page, place: Place<'_>, statement: &Statement) {
    let language = page.language;
    match statement {
        Statement::BlankLine => page.blank_line(),
        Statement::Comment(text) => page.comment("//", text),
        Statement::If(condition, then, otherwise) => print_if(page, place, "if", condition, then, otherwise),
        Statement::Count(name, from, to, is_inclusive, body) => {
            let (name, test) = (language.local(name), if *is_inclusive { "<=" } else { "<" });
            page.line(&format!(
                "for (int {name} = {}; {name} {test} {}; {name}++) {{",
                place.expression(from),
                place.expression(to)
            ));
            print_block(page, place, body);
            page.line("}");
        }
        Statement::Each(item, list, body) => {
            let (keyword, link) = if language == Cpp { ("for", ":") } else { ("foreach", "in") };
            page.line(&format!("{keyword} ({} {link} {}) {{", declaration(language, item), place.expression(list)));
            print_block(page, place, body);
            page.line("}");
        }
        _ => page.line(&simple(place, statement).expect("the others are printed above")),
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
    let head = format!("{opening} ({})", place.expression(condition));
    if let ("if", [only], []) = (opening, then, otherwise)
        && let Some(line) = simple(place, only).map(|only| format!("{head} {only}"))
        && line.len() <= page.room()
    {
        return page.line(&line);
    }
    page.line(&format!("{head} {{"));
    print_block(page, place, then);
    if let [Statement::If(condition, then, otherwise)] = otherwise {
        return print_if(page, place, "} else if", condition, then, otherwise);
    }
    if !otherwise.is_empty() {
        page.line("} else {");
        print_block(page, place, otherwise);
    }
    page.line("}");
}

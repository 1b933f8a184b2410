//! Reads the kernel's Rust into the model, and refuses what is outside the subset.

mod declarations;
mod expressions;
mod macros;
mod settings;
pub mod source;
mod statements;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use self::declarations::{Code, Pending};
use self::expressions::Scope;
use self::source::{Result, Source};
use super::model::{Class, Kernel, Type};

/// These files hold what only swimlab needs of the character's settings and memory.
pub const FILES_LEFT_OUT: [&str; 3] = ["ground_memory.rs", "respawn_point.rs", "swim/sections.rs"];

fn is_left_out(kind: &syn::Type) -> bool {
    matches!(kind, syn::Type::Path(it) if it.path.is_ident("GroundMemory") || it.path.is_ident("RespawnPoint"))
}

pub fn kernel(sources: &[Source]) -> Result<Kernel> {
    let mut kernel = Kernel::default();
    let mut files = Vec::new();
    for source in sources {
        files.push((source, declarations::name_types(source, &mut kernel)?));
    }
    let mut pending = Vec::new();
    for (source, items) in files {
        pending.extend(declarations::declare(source, &items, &mut kernel)?);
    }
    let mut used = BTreeSet::new();
    let mut needs: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for member in &pending {
        let used_here = read_code(member, &mut kernel)?;
        // A setting's default is not ported.
        if matches!(member.code, Code::Body(_)) || !member.class.ends_with("Settings") {
            needs.entry(member.class.clone()).or_default().extend(used_here.iter().map(|(class, _)| class.clone()));
            used.extend(used_here);
        }
    }
    settings::connect_to_tuning(&mut kernel, &used);
    let mut sorted = Vec::new();
    for class in &kernel.classes {
        add_after_its_needs(class, &kernel, &needs, &mut Vec::new(), &mut sorted)?;
    }
    Ok(Kernel { classes: sorted, ..kernel })
}

/// Gives a member its value or its body, and returns the members that those use.
fn read_code(member: &Pending<'_>, kernel: &mut Kernel) -> Result<BTreeSet<(String, String)>> {
    let index = kernel.classes.iter().position(|class| class.name == member.class).expect("it is declared");
    let mut class = kernel.classes[index].clone();
    let mut scope = Scope {
        source: member.source,
        kernel,
        class: &kernel.classes[index],
        locals: Vec::new(),
        used: BTreeSet::new(),
    };
    match &member.code {
        Code::Value(code) => {
            let field = class.constants.iter_mut().chain(&mut class.fields).find(|field| field.name == member.name);
            field.expect("it is declared").value = Some(expressions::expression(&mut scope, code)?.0);
        }
        Code::Body(code) => {
            let function = class.functions.iter_mut().find(|it| it.name == member.name).expect("it is declared");
            for parameter in &function.parameters {
                values::add_local(&mut scope, code, parameter.clone())?;
            }
            function.body = statements::block(&mut scope, code, function.result != Type::Unit)?;
        }
    }
    let used = scope.used;
    kernel.classes[index] = class;
    Ok(used)
}

/// C++ needs each class after those that it uses.
fn add_after_its_needs(
    class: &Class,
    kernel: &Kernel,
    needs: &BTreeMap<String, BTreeSet<String>>,
    waiting: &mut Vec<String>,
    sorted: &mut Vec<Class>,
) -> Result<()> {
    if sorted.iter().any(|done| done.name == class.name) {
        return Ok(());
    }
    if waiting.contains(&class.name) {
        return Err(format!("src/kernel/{}: the ports cannot have the circle {}", class.file, waiting.join(", ")));
    }
    waiting.push(class.name.clone());
    let mut types: Vec<&Type> = class.fields.iter().map(|field| &field.kind).collect();
    for function in &class.functions {
        types.push(&function.result);
        types.extend(function.parameters.iter().map(|parameter| &parameter.kind));
    }
    for other in kernel.classes.iter().filter(|other| other.name != class.name) {
        let as_type = Type::Class(other.name.clone());
        let is_named = types.contains(&&as_type) || types.contains(&&Type::List(Box::new(as_type)));
        if is_named || needs.get(&class.name).is_some_and(|names| names.contains(&other.name)) {
            add_after_its_needs(other, kernel, needs, waiting, sorted)?;
        }
    }
    waiting.pop();
    sorted.push(class.clone());
    Ok(())
}

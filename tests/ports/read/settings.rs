//! Cuts the settings down to those that the kernel reads, and writes the function that fills them from a tuning.

use std::collections::BTreeSet;

use super::expressions::builtin;
use crate::ports::model::{Class, Expr, Function, Kernel, Passing, Statement, Type, Variable};

/// Each with its table in a scene.
const ROOTS: [(&str, &str); 2] = [("CharacterSettings", "character"), ("CameraSettings", "camera")];

pub fn connect_to_tuning(kernel: &mut Kernel, used: &BTreeSet<(String, String)>) {
    for class in kernel.classes.iter_mut().filter(|class| class.name.ends_with("Settings")) {
        class.fields.retain(|field| used.contains(&(class.name.clone(), field.name.clone())));
        // The tuning has the values and the help.
        for field in &mut class.fields {
            field.value = None;
            field.docs.clear();
        }
        class.docs = "The values of the tuning that the rules read, in metres.".to_owned();
    }
    kernel.classes.retain(|class| !class.fields.is_empty() || !class.functions.is_empty());
    for (name, table) in ROOTS {
        let Some(index) = kernel.classes.iter().position(|class| class.name == name) else { continue };
        let mut body = Vec::new();
        copy_fields(kernel, &kernel.classes[index], &Expr::This, &[table.to_owned()], &mut body);
        let tuning =
            Variable { name: "tuning".to_owned(), kind: Type::Class("Tuning".to_owned()), passing: Passing::Shared };
        kernel.classes[index].functions.push(Function {
            name: "read".to_owned(),
            docs: "Takes every value from `tuning`.".to_owned(),
            is_public: true,
            receiver: Some(Passing::Mutable),
            parameters: vec![tuning],
            result: Type::Unit,
            body,
        });
    }
}

fn copy_fields(kernel: &Kernel, class: &Class, owner: &Expr, table: &[String], out: &mut Vec<Statement>) {
    for field in &class.fields {
        let target = owner.clone().field(&field.name);
        let path = [table, field.key.as_slice()].concat();
        if let Type::Class(inner) = &field.kind {
            copy_fields(kernel, kernel.class(inner).expect("a table that is read has fields"), &target, &path, out);
            continue;
        }
        if field.is_optional {
            let switch = format!("has_{}", field.name);
            let source = Expr::Tuned([table, std::slice::from_ref(&switch)].concat(), 0);
            out.push(Statement::Assign(owner.clone().field(&switch), "=", source));
        }
        let power = i32::from(field.unit.starts_with('m')) - i32::from(field.unit == "/m");
        let mut value = Expr::Tuned(path, power);
        // A tuning holds every number as a real.
        if field.kind == Type::Int {
            value = builtin("as i64", vec![value]).expect("it is in the table").0;
        }
        out.push(Statement::Assign(target, "=", value));
    }
}

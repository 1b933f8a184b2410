//! Reads what gives a name or a field its value: `let` and assignments, with their structs and `Option`s.

use heck::ToSnakeCase;
use syn::spanned::Spanned;

use super::expressions::{Scope, Typed, builtin, expression, member, named_class, names, optional_field};
use super::source::Result;
use crate::ports::model::{Expr, Field, Passing, Statement, Type, Variable};

pub fn add_local(scope: &mut Scope<'_>, place: &impl Spanned, local: Variable) -> Result<Variable> {
    if scope.locals.iter().any(|other| other.name == local.name) || scope.class.field(&local.name).is_some() {
        return scope.source.refuse(place, &format!("a second `{}`, which hides a variable or a field", local.name));
    }
    scope.locals.push(local.clone());
    Ok(local)
}

pub fn passing_of(code: &syn::Expr) -> Passing {
    match code {
        syn::Expr::Reference(it) if it.mutability.is_some() => Passing::Mutable,
        syn::Expr::Reference(_) => Passing::Shared,
        _ => Passing::Value,
    }
}

/// `let name = code;`
pub fn bind(scope: &mut Scope<'_>, name: String, code: &syn::Expr, out: &mut Vec<Statement>) -> Result<()> {
    if let syn::Expr::Struct(literal) = code {
        return bind_struct(scope, name, literal, out);
    }
    let (value, kind) = uncopied(scope, code)?;
    let passing = passing_of(code);
    if passing != Passing::Value && !matches!(kind, Type::Class(_)) {
        return scope.source.refuse(code, "a reference to anything but a struct");
    }
    out.push(Statement::Let(add_local(scope, code, Variable { name, kind, passing })?, value));
    Ok(())
}

/// `let (sine, cosine) = libm::sincos(angle);`, which is the one tuple that is allowed.
pub fn bind_sine_and_cosine(
    scope: &mut Scope<'_>,
    pattern: &syn::PatTuple,
    code: &syn::Expr,
    out: &mut Vec<Statement>,
) -> Result<()> {
    let angle = match code {
        syn::Expr::Call(call) if matches!(&*call.func, syn::Expr::Path(it) if names(&it.path) == ["libm", "sincos"]) => {
            expression(scope, &call.args[0])?.0
        }
        _ => return scope.source.refuse(pattern, "a tuple"),
    };
    for (part, function) in pattern.elems.iter().zip(["libm::sin", "libm::cos"]) {
        let syn::Pat::Ident(name) = part else { return scope.source.refuse(part, "this pattern") };
        let (value, kind) = builtin(function, vec![angle.clone()]).expect("both are in the table");
        let local = add_local(scope, part, Variable { name: name.ident.to_string(), kind, passing: Passing::Value })?;
        out.push(Statement::Let(local, value));
    }
    Ok(())
}

/// The value of `code`. A struct is built first, in a variable that is named after its type.
pub fn value(scope: &mut Scope<'_>, code: &syn::Expr, out: &mut Vec<Statement>) -> Result<Expr> {
    let syn::Expr::Struct(literal) = code else { return Ok(uncopied(scope, code)?.0) };
    let class =
        named_class(scope, &names(&literal.path).concat()).map_or(String::new(), |class| class.name.to_snake_case());
    let name = format!("new_{}", class.rsplit('_').next().unwrap_or_default());
    bind_struct(scope, name.clone(), literal, out)?;
    Ok(Expr::Local(name))
}

pub fn assign(scope: &mut Scope<'_>, code: &syn::ExprAssign, out: &mut Vec<Statement>) -> Result<()> {
    if let syn::Expr::Field(target) = &*code.left
        && let (owner, Some(field)) = member(scope, target)?
    {
        return set_field(scope, owner, field, &code.right, out);
    }
    let target = expression(scope, &code.left)?.0;
    let value = value(scope, &code.right, out)?;
    out.push(Statement::Assign(target, "=", value));
    Ok(())
}

/// In C# and GDScript, a copy of a struct would be a second name for the same one.
fn uncopied(scope: &mut Scope<'_>, code: &syn::Expr) -> Result<Typed> {
    match expression(scope, code)? {
        (_, Type::Class(_)) if matches!(code, syn::Expr::Field(_)) => scope.source.refuse(code, "a copy of a struct"),
        typed => Ok(typed),
    }
}

fn bind_struct(scope: &mut Scope<'_>, name: String, code: &syn::ExprStruct, out: &mut Vec<Statement>) -> Result<()> {
    let Some(class) = named_class(scope, &names(&code.path).concat()) else {
        return scope.source.refuse(code, "this type");
    };
    scope.used.insert((class.name.clone(), "default".to_owned()));
    let base = match &code.rest {
        Some(rest) => uncopied(scope, rest)?.0,
        None => Expr::New(class.name.clone()),
    };
    let local = Variable { name: name.clone(), kind: Type::Class(class.name.clone()), passing: Passing::Value };
    out.push(Statement::Let(add_local(scope, code, local)?, base));
    for entry in &code.fields {
        let syn::Member::Named(key) = &entry.member else { return scope.source.refuse(entry, "a tuple") };
        let Some(field) = class.field(&key.to_string()) else { return scope.source.refuse(entry, "this field") };
        set_field(scope, Expr::Local(name.clone()), field, &entry.expr, out)?;
    }
    Ok(())
}

fn set_field(
    scope: &mut Scope<'_>,
    owner: Expr,
    field: &Field,
    code: &syn::Expr,
    out: &mut Vec<Statement>,
) -> Result<()> {
    let is_named = |code: &syn::Expr, name: &str| matches!(code, syn::Expr::Path(it) if it.path.is_ident(name));
    let truth = |truth: bool| Some(Expr::Literal(truth.to_string()));
    let (is_set, new) = match code {
        _ if !field.is_optional => (None, Some(value(scope, code, out)?)),
        _ if is_named(code, "None") => (truth(false), None),
        syn::Expr::Call(call) if is_named(&call.func, "Some") => (truth(true), Some(value(scope, &call.args[0], out)?)),
        _ => {
            let (is_set, (other, _)) = optional_field(scope, code)?;
            (Some(is_set), Some(other))
        }
    };
    if let Some(new) = new {
        out.push(Statement::Assign(owner.clone().field(&field.name), "=", new));
    }
    if let Some(is_set) = is_set {
        out.push(Statement::Assign(owner.field(&format!("has_{}", field.name)), "=", is_set));
    }
    Ok(())
}

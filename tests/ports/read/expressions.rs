//! Reads an expression, and works out its type.

use std::collections::BTreeSet;

use heck::ToPascalCase;
use syn::{BinOp, Lit, Member, UnOp};

use super::declarations::{owner_of_file, stem};
use super::source::{Result, Source, port_name};
use crate::ports::builtins;
use crate::ports::model::{Class, Expr, Field, Kernel, Type, Variable};

pub type Typed = (Expr, Type);

/// What the code of one function can see, and what it has used so far.
pub struct Scope<'a> {
    pub source: &'a Source,
    pub kernel: &'a Kernel,
    pub class: &'a Class,
    pub locals: Vec<Variable>,
    /// Each is a class, and the name of one of its members.
    pub used: BTreeSet<(String, String)>,
}

pub fn expression(scope: &mut Scope<'_>, code: &syn::Expr) -> Result<Typed> {
    match code {
        syn::Expr::Paren(it) => expression(scope, &it.expr),
        syn::Expr::Reference(it) => expression(scope, &it.expr),
        syn::Expr::Lit(it) => match &it.lit {
            Lit::Float(number) => Ok((Expr::Literal(number.base10_digits().to_owned()), Type::Float)),
            Lit::Int(number) => Ok((Expr::Literal(number.base10_digits().to_owned()), Type::Int)),
            Lit::Bool(truth) => Ok((Expr::Literal(truth.value.to_string()), Type::Bool)),
            Lit::Str(text) => Ok((Expr::Literal(format!("{:?}", text.value())), Type::Text)),
            other => scope.source.refuse(other, "this literal"),
        },
        syn::Expr::Path(it) => named_value(scope, &it.path),
        syn::Expr::Field(it) => field(scope, it),
        syn::Expr::Call(it) => call(scope, it),
        syn::Expr::MethodCall(it) => method_call(scope, it),
        syn::Expr::Binary(it) => binary(scope, it),
        syn::Expr::Unary(it) => {
            let (operand, kind) = expression(scope, &it.expr)?;
            match it.op {
                UnOp::Neg(_) => Ok((Expr::Unary("-", Box::new(operand)), kind)),
                UnOp::Not(_) => Ok((Expr::Unary("!", Box::new(operand)), kind)),
                _ => scope.source.refuse(it, "`*` on a reference"),
            }
        }
        syn::Expr::Cast(it) => {
            let syn::Type::Path(target) = &*it.ty else { return scope.source.refuse(it, "this cast") };
            let operand = expression(scope, &it.expr)?.0;
            builtin(&format!("as {}", names(&target.path).concat()), vec![operand])
                .map_or_else(|| scope.source.refuse(it, "this cast"), Ok)
        }
        syn::Expr::If(it) => {
            let Some((then, otherwise)) = plain_branches(it) else {
                return scope
                    .source
                    .refuse(it, "an `if` as a value, unless it has two branches of one expression each");
            };
            let condition = expression(scope, &it.cond)?.0;
            let (then, kind) = expression(scope, then)?;
            let otherwise = expression(scope, otherwise)?.0;
            Ok((Expr::Conditional(Box::new(condition), Box::new(then), Box::new(otherwise)), kind))
        }
        syn::Expr::Closure(it) => scope.source.refuse(it, "a closure"),
        syn::Expr::Struct(it) => scope.source.refuse(it, "a struct inside an expression: give it a name with `let`"),
        other => scope.source.refuse(other, "this kind of expression"),
    }
}

/// The two values of an `if` that the ports can write as a conditional expression.
pub fn plain_branches(code: &syn::ExprIf) -> Option<(&syn::Expr, &syn::Expr)> {
    let syn::Expr::Block(otherwise) = &*code.else_branch.as_ref()?.1 else { return None };
    match (&code.then_branch.stmts[..], &otherwise.block.stmts[..]) {
        ([syn::Stmt::Expr(then, None)], [syn::Stmt::Expr(otherwise, None)]) => Some((then, otherwise)),
        _ => None,
    }
}

/// The two fields that stand for one of type `Option`: whether it is set, and its value.
pub fn optional_field(scope: &mut Scope<'_>, code: &syn::Expr) -> Result<(Expr, Typed)> {
    match code {
        syn::Expr::Reference(it) => optional_field(scope, &it.expr),
        syn::Expr::Field(it) => match member(scope, it)? {
            (owner, Some(field)) if field.is_optional => Ok((
                owner.clone().field(&format!("has_{}", field.name)),
                (owner.field(&field.name), field.kind.clone()),
            )),
            _ => scope.source.refuse(code, "this, since the field is no `Option`"),
        },
        _ => scope.source.refuse(code, "an `Option` that is not a field"),
    }
}

pub fn names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

pub fn builtin(rust: &str, arguments: Vec<Expr>) -> Option<Typed> {
    let found = builtins::find(rust)?;
    Some((Expr::Builtin(found, arguments), found.result.clone()?))
}

/// The class that `Self`, a type's name or a module's name stands for.
pub fn named_class<'a>(scope: &Scope<'a>, name: &str) -> Option<&'a Class> {
    if name == "Self" {
        return Some(scope.class);
    }
    let of_module = scope.kernel.classes.iter().find(|class| stem(&class.file) == name.to_pascal_case());
    scope.kernel.class(&port_name(name)).or_else(|| owner_of_file(scope.kernel, &of_module?.file))
}

/// The class with the constant or the function at `path`. A bare name is looked for in its own file first.
fn owner<'a>(scope: &mut Scope<'a>, path: &[String]) -> Option<&'a Class> {
    let name = path.last()?;
    let has_it = |class: &&Class| {
        let is_static = class.function(name).is_some_and(|function| function.receiver.is_none());
        is_static || class.constants.iter().any(|constant| constant.name == *name)
    };
    let found = match path {
        [_] => owner_of_file(scope.kernel, &scope.source.file).into_iter().chain(&scope.kernel.classes).find(has_it),
        [qualifier, _] => named_class(scope, qualifier).filter(has_it),
        _ => None,
    }?;
    scope.used.insert((found.name.clone(), name.clone()));
    Some(found)
}

fn named_value(scope: &mut Scope<'_>, code: &syn::Path) -> Result<Typed> {
    let path = names(code);
    let name = path.last().expect("a path has a name").clone();
    if name == "self" {
        return Ok((Expr::This, Type::Class(scope.class.name.clone())));
    }
    if let Some(local) = scope.locals.iter().find(|local| path == [local.name.as_str()]) {
        return Ok((Expr::Local(name), local.kind.clone()));
    }
    if let Some(choice) = scope.kernel.enums.iter().find(|it| it.name == port_name(&path[0])) {
        return Ok((Expr::Variant(choice.name.clone(), name), Type::Enum(choice.name.clone())));
    }
    if let Some(class) = owner(scope, &path)
        && let Some(constant) = class.constants.iter().find(|constant| constant.name == name)
    {
        return Ok((Expr::Constant(class.name.clone(), name), constant.kind.clone()));
    }
    builtin(&path.join("::"), Vec::new())
        .map_or_else(|| scope.source.refuse(code, &format!("`{}`", path.join("::"))), Ok)
}

/// The value before the dot, and the field after it. A part of a vector has no declaration.
pub fn member<'a>(scope: &mut Scope<'a>, code: &syn::ExprField) -> Result<(Expr, Option<&'a Field>)> {
    let Member::Named(name) = &code.member else { return scope.source.refuse(code, "a tuple") };
    let (owner, kind) = expression(scope, &code.base)?;
    let Type::Class(class) = kind else { return Ok((owner, None)) };
    let Some(field) = scope.kernel.class(&class).and_then(|class| class.field(&name.to_string())) else {
        return scope.source.refuse(code, &format!("`{name}`, which is swimlab's own"));
    };
    scope.used.insert((class, field.name.clone()));
    Ok((owner, Some(field)))
}

fn field(scope: &mut Scope<'_>, code: &syn::ExprField) -> Result<Typed> {
    match (member(scope, code)?, &code.member) {
        ((owner, Some(field)), _) if !field.is_optional => Ok((owner.field(&field.name), field.kind.clone())),
        ((vector, None), Member::Named(axis)) => Ok((vector.field(&axis.to_string()), Type::Float)),
        _ => scope.source.refuse(code, "an `Option` as a value"),
    }
}

fn arguments<'a>(scope: &mut Scope<'_>, code: impl IntoIterator<Item = &'a syn::Expr>) -> Result<Vec<Expr>> {
    code.into_iter().map(|argument| Ok(expression(scope, argument)?.0)).collect()
}

fn call(scope: &mut Scope<'_>, code: &syn::ExprCall) -> Result<Typed> {
    let syn::Expr::Path(callee) = &*code.func else { return scope.source.refuse(code, "a call of a value") };
    let path = names(&callee.path);
    let arguments = arguments(scope, &code.args)?;
    if path.last().is_some_and(|name| name == "default")
        && let Some(class) = named_class(scope, &path[0])
    {
        scope.used.insert((class.name.clone(), "default".to_owned()));
        return Ok((Expr::New(class.name.clone()), Type::Class(class.name.clone())));
    }
    if let Some(class) = owner(scope, &path)
        && let Some(function) = class.function(&path[path.len() - 1])
    {
        let owner = Box::new(Expr::Class(class.name.clone()));
        let call = Expr::Call { owner, name: function.name.clone(), is_public: function.is_public, arguments };
        return Ok((call, function.result.clone()));
    }
    builtin(&path.join("::"), arguments)
        .map_or_else(|| scope.source.refuse(code, &format!("`{}`", path.join("::"))), Ok)
}

fn method_call(scope: &mut Scope<'_>, code: &syn::ExprMethodCall) -> Result<Typed> {
    let name = code.method.to_string();
    let mut arguments = arguments(scope, &code.args)?;
    if let "is_some" | "is_none" | "unwrap_or" = name.as_str() {
        let (is_set, (value, kind)) = optional_field(scope, &code.receiver)?;
        return Ok(match arguments.pop() {
            Some(fallback) => (Expr::Conditional(Box::new(is_set), Box::new(value), Box::new(fallback)), kind),
            None if name == "is_some" => (is_set, Type::Bool),
            None => (Expr::Unary("!", Box::new(is_set)), Type::Bool),
        });
    }
    let (receiver, kind) = expression(scope, &code.receiver)?;
    if let Type::Class(class) = &kind
        && let Some(function) = scope.kernel.class(class).and_then(|class| class.function(&name))
    {
        scope.used.insert((class.clone(), name.clone()));
        let call = Expr::Call { owner: Box::new(receiver), name, is_public: function.is_public, arguments };
        return Ok((call, function.result.clone()));
    }
    let family = if matches!(kind, Type::Vec2 | Type::Vec3) { "Vec" } else { "" };
    let Some(found) = builtins::find(&format!("{kind:?}.{name}")).or(builtins::find(&format!("{family}.{name}")))
    else {
        return scope.source.refuse(&code.method, &format!("the method `{name}`"));
    };
    arguments.insert(0, receiver);
    Ok((Expr::Builtin(found, arguments), found.result.clone().unwrap_or(kind)))
}

fn binary(scope: &mut Scope<'_>, code: &syn::ExprBinary) -> Result<Typed> {
    let (left, left_kind) = expression(scope, &code.left)?;
    let (right, right_kind) = expression(scope, &code.right)?;
    let is_vector = |kind: &Type| matches!(kind, Type::Vec2 | Type::Vec3);
    let scales = !is_vector(&right_kind);
    let (operator, kind) = match code.op {
        BinOp::Add(_) if left_kind == right_kind => ("+", left_kind),
        BinOp::Sub(_) if left_kind == right_kind => ("-", left_kind),
        BinOp::Mul(_) if scales => ("*", left_kind),
        BinOp::Div(_) if scales => ("/", left_kind),
        BinOp::And(_) => ("&&", Type::Bool),
        BinOp::Or(_) => ("||", Type::Bool),
        BinOp::Eq(_) if !matches!(left_kind, Type::Class(_)) => ("==", Type::Bool),
        BinOp::Ne(_) if !matches!(left_kind, Type::Class(_)) => ("!=", Type::Bool),
        BinOp::Lt(_) => ("<", Type::Bool),
        BinOp::Le(_) => ("<=", Type::Bool),
        BinOp::Gt(_) => (">", Type::Bool),
        BinOp::Ge(_) => (">=", Type::Bool),
        _ => return scope.source.refuse(code, "this operator on these types"),
    };
    Ok((Expr::Binary(Box::new(left), operator, Box::new(right)), kind))
}

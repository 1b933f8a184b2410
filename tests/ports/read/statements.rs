//! Reads a function's blocks and its control flow.

use syn::{BinOp, Pat, RangeLimits, Stmt};

use super::expressions::{Scope, expression, optional_field, plain_branches};
use super::source::Result;
use super::values::{self, add_local, passing_of};
use crate::ports::model::{Expr, Passing, Statement, Type, Variable};

/// If the block `returns`, its last expression is the function's result.
pub fn block(scope: &mut Scope<'_>, code: &syn::Block, returns: bool) -> Result<Vec<Statement>> {
    let outer_locals = scope.locals.len();
    let mut out = Vec::new();
    for (index, line) in code.stmts.iter().enumerate() {
        out.extend(scope.source.remarks_above(line));
        match line {
            Stmt::Local(local) => local_variable(scope, local, &mut out)?,
            Stmt::Expr(it, end) => {
                statement(scope, it, returns && end.is_none() && index + 1 == code.stmts.len(), &mut out)?
            }
            other => return scope.source.refuse(other, "a macro or an item inside a function"),
        }
    }
    scope.locals.truncate(outer_locals);
    Ok(out)
}

/// A branch of an `if` or an arm of a `match`.
fn branch(scope: &mut Scope<'_>, code: &syn::Expr, returns: bool) -> Result<Vec<Statement>> {
    if let syn::Expr::Block(it) = code {
        return block(scope, &it.block, returns);
    }
    let mut out = Vec::new();
    statement(scope, code, returns, &mut out)?;
    Ok(out)
}

fn statement(scope: &mut Scope<'_>, code: &syn::Expr, returns: bool, out: &mut Vec<Statement>) -> Result<()> {
    let read = match code {
        syn::Expr::If(it) if !returns || plain_branches(it).is_none() => if_else(scope, it, returns)?,
        syn::Expr::Match(it) => return match_arms(scope, it, returns, out),
        syn::Expr::ForLoop(it) => for_loop(scope, it)?,
        syn::Expr::Assign(it) => return values::assign(scope, it, out),
        syn::Expr::Break(it) if it.label.is_none() => Statement::Break,
        syn::Expr::Continue(it) if it.label.is_none() => Statement::Continue,
        syn::Expr::Return(it) => match &it.expr {
            Some(result) => return statement(scope, result, true, out),
            None => Statement::Return(None),
        },
        _ if returns => Statement::Return(Some(values::value(scope, code, out)?)),
        syn::Expr::Binary(it) => {
            let operator = match it.op {
                BinOp::AddAssign(_) => "+=",
                BinOp::SubAssign(_) => "-=",
                BinOp::MulAssign(_) => "*=",
                BinOp::DivAssign(_) => "/=",
                _ => return scope.source.refuse(it, "this operator"),
            };
            Statement::Assign(expression(scope, &it.left)?.0, operator, expression(scope, &it.right)?.0)
        }
        _ => Statement::Call(expression(scope, code)?.0),
    };
    out.push(read);
    Ok(())
}

fn local_variable(scope: &mut Scope<'_>, code: &syn::Local, out: &mut Vec<Statement>) -> Result<()> {
    let Some(init) = &code.init else { return scope.source.refuse(code, "a variable without a value") };
    match (&code.pat, &init.diverge) {
        (Pat::Ident(name), None) => values::bind(scope, name.ident.to_string(), &init.expr, out),
        (Pat::Tuple(pair), None) => values::bind_sine_and_cosine(scope, pair, &init.expr, out),
        (pattern, Some((_, otherwise))) => {
            let otherwise = branch(scope, otherwise, false)?;
            let (is_set, binding) = unwrap(scope, pattern, &init.expr)?;
            out.extend([Statement::If(Expr::Unary("!", Box::new(is_set)), otherwise, Vec::new()), binding]);
            Ok(())
        }
        (pattern, None) => scope.source.refuse(pattern, "this pattern"),
    }
}

/// For `Some(name) = field`: whether the field is set, and the statement that names its value.
fn unwrap(scope: &mut Scope<'_>, pattern: &Pat, field: &syn::Expr) -> Result<(Expr, Statement)> {
    let Pat::TupleStruct(some) = pattern else { return scope.source.refuse(pattern, "this pattern") };
    let Some(Pat::Ident(name)) = some.elems.first() else { return scope.source.refuse(pattern, "this pattern") };
    let (is_set, (value, kind)) = optional_field(scope, field)?;
    let passing = passing_of(field);
    if matches!(kind, Type::Class(_)) == (passing == Passing::Value) {
        return scope.source.refuse(field, "a copy of a struct, or a reference to anything else");
    }
    let local = add_local(scope, name, Variable { name: name.ident.to_string(), kind, passing })?;
    Ok((is_set, Statement::Let(local, value)))
}

fn if_else(scope: &mut Scope<'_>, code: &syn::ExprIf, returns: bool) -> Result<Statement> {
    let outer_locals = scope.locals.len();
    let (condition, mut then) = match &*code.cond {
        syn::Expr::Let(it) => {
            let (is_set, binding) = unwrap(scope, &it.pat, &it.expr)?;
            (is_set, vec![binding])
        }
        condition => (expression(scope, condition)?.0, Vec::new()),
    };
    then.extend(block(scope, &code.then_branch, returns)?);
    scope.locals.truncate(outer_locals);
    let otherwise = match code.else_branch.as_ref().map(|(_, otherwise)| &**otherwise) {
        Some(syn::Expr::If(next)) => vec![if_else(scope, next, returns)?],
        Some(otherwise) => branch(scope, otherwise, returns)?,
        None => Vec::new(),
    };
    Ok(Statement::If(condition, then, otherwise))
}

/// A `match` on an enum becomes a chain of `if`s. It is exhaustive, so the last arm needs no test.
fn match_arms(scope: &mut Scope<'_>, code: &syn::ExprMatch, returns: bool, out: &mut Vec<Statement>) -> Result<()> {
    let (subject, Type::Enum(choice)) = expression(scope, &code.expr)? else {
        return scope.source.refuse(&code.expr, "a `match` on anything but an enum");
    };
    let mut chain = Vec::new();
    for (index, arm) in code.arms.iter().rev().enumerate() {
        let body = branch(scope, &arm.body, returns)?;
        chain = match &arm.pat {
            Pat::Path(_) | Pat::Wild(_) if index == 0 => body,
            Pat::Path(it) if arm.guard.is_none() => {
                let variant =
                    Expr::Variant(choice.clone(), it.path.segments[it.path.segments.len() - 1].ident.to_string());
                vec![Statement::If(Expr::Binary(Box::new(subject.clone()), "==", Box::new(variant)), body, chain)]
            }
            other => return scope.source.refuse(other, "an arm that is more than one variant"),
        };
    }
    out.extend(chain);
    Ok(())
}

fn for_loop(scope: &mut Scope<'_>, code: &syn::ExprForLoop) -> Result<Statement> {
    let name = match &*code.pat {
        Pat::Ident(it) => it.ident.to_string(),
        Pat::Wild(_) => "pass_index".to_owned(),
        other => return scope.source.refuse(other, "this pattern"),
    };
    let mut item = Variable { name: name.clone(), kind: Type::Int, passing: Passing::Value };
    let body = |scope: &mut Scope<'_>, item: &Variable| {
        add_local(scope, &code.pat, item.clone())?;
        let body = block(scope, &code.body, false);
        scope.locals.pop();
        body
    };
    match &*code.expr {
        syn::Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) => {
            let is_inclusive = matches!(limits, RangeLimits::Closed(_));
            Ok(Statement::Count(
                name,
                expression(scope, start)?.0,
                expression(scope, end)?.0,
                is_inclusive,
                body(scope, &item)?,
            ))
        }
        syn::Expr::Array(array) => {
            let numbers = array.elems.iter().map(|number| Ok(expression(scope, number)?.0)).collect::<Result<_>>()?;
            item.kind = Type::Float;
            Ok(Statement::Each(item.clone(), Expr::Numbers(numbers), body(scope, &item)?))
        }
        other => {
            let (Expr::Local(list), Type::List(kind)) = expression(scope, other)? else {
                return scope.source.refuse(other, "a loop over anything but a range, an array of numbers or a slice");
            };
            item.kind = *kind;
            item.passing =
                scope.locals.iter().find(|local| local.name == list).map_or(Passing::Shared, |list| list.passing);
            Ok(Statement::Each(item.clone(), Expr::Local(list), body(scope, &item)?))
        }
    }
}

//! Replacements for the functions of Luau's `math` library, such as `sin` and `pow`, that use `libm` and so give the
//! same bits on every system.

use mlua::{Lua, Table, Value};

/// A function of one or two numbers. It returns `None` if an argument that it needs is missing.
type Function = fn(f64, Option<f64>) -> Option<f64>;

const FUNCTIONS: [(&str, Function); 14] = [
    ("sin", |x, _| Some(libm::sin(x))),
    ("cos", |x, _| Some(libm::cos(x))),
    ("tan", |x, _| Some(libm::tan(x))),
    ("asin", |x, _| Some(libm::asin(x))),
    ("acos", |x, _| Some(libm::acos(x))),
    ("atan", |x, _| Some(libm::atan(x))),
    ("atan2", |y, x| Some(libm::atan2(y, x?))),
    ("sinh", |x, _| Some(libm::sinh(x))),
    ("cosh", |x, _| Some(libm::cosh(x))),
    ("tanh", |x, _| Some(libm::tanh(x))),
    ("exp", |x, _| Some(libm::exp(x))),
    ("pow", |x, power| Some(libm::pow(x, power?))),
    ("log10", |x, _| Some(libm::log10(x))),
    ("log", |x, base| {
        Some(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    }),
];

/// A table of the functions by name. Each returns `nil` for arguments that are not numbers.
pub fn functions(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (name, function) in FUNCTIONS {
        let call = move |lua: &Lua, (a, b): (Value, Value)| {
            let is_left_out = b.is_nil();
            let a = lua.coerce_number(a)?;
            let b = lua.coerce_number(b)?;
            if !is_left_out && b.is_none() {
                return Ok(None);
            }
            Ok(a.and_then(|a| function(a, b)))
        };
        table.raw_set(name, lua.create_function(call)?)?;
    }
    Ok(table)
}

//! HELIX's vectors and other values, as Luau has them.

use mlua::{Function, IntoLua, Lua, Table};

use super::HelixValue::{self, Flag, Number, Text, Vector};
use super::helix::AXES;

/// Names the vectors' metatable in the machine's registry.
const VECTOR_METATABLE_KEY: &str = "vector";

/// Defines the vector type in a new machine, and returns the function that makes a vector.
pub(super) fn define_vectors(lua: &Lua) -> mlua::Result<Function> {
    let (metatable, make): (Table, Function) = lua.load(include_str!("vector.luau")).set_name("=prelude").call(())?;
    lua.set_named_registry_value(VECTOR_METATABLE_KEY, metatable)?;
    Ok(make)
}

/// Gives a table of X, Y and Z its arithmetic and its methods.
pub(super) fn as_vector(lua: &Lua, table: Table) -> mlua::Result<Table> {
    table.set_metatable(Some(lua.named_registry_value(VECTOR_METATABLE_KEY)?))?;
    Ok(table)
}

impl IntoLua for HelixValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Flag(on) => on.into_lua(lua),
            Number(number) => number.into_lua(lua),
            Text(text) => text.into_lua(lua),
            Vector(vector) => {
                as_vector(lua, lua.create_table_from(AXES.into_iter().zip(vector.to_array()))?)?.into_lua(lua)
            }
        }
    }
}

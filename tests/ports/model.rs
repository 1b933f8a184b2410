//! The kernel as all three ports see it: classes of fields and functions, with every value's type known.

use super::builtins::Builtin;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Int,
    Float,
    Text,
    Vec2,
    Vec3,
    Enum(String),
    Class(String),
    List(Box<Type>),
}

#[derive(Default)]
pub struct Kernel {
    pub enums: Vec<Enum>,
    pub classes: Vec<Class>,
}

impl Kernel {
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }
}

pub struct Enum {
    pub name: String,
    pub docs: String,
    pub variants: Vec<String>,
}

/// A struct with its functions, a trait, or the free functions and constants of one file.
#[derive(Clone, Default)]
pub struct Class {
    pub name: String,
    pub docs: String,
    /// The Rust file that it comes from, under `src/kernel`.
    pub file: String,
    pub is_interface: bool,
    pub constants: Vec<Field>,
    pub fields: Vec<Field>,
    pub functions: Vec<Function>,
}

impl Class {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub docs: String,
    pub kind: Type,
    /// The ports have no `Option`, so such a field has a second one, `has_NAME`, beside it.
    pub is_optional: bool,
    /// Without one, it starts as zero.
    pub value: Option<Expr>,
    /// Its key in a scene. A flattened table has none.
    pub key: Option<String>,
    pub unit: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Shared,
    Mutable,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kind: Type,
    pub passing: Passing,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub docs: String,
    pub is_public: bool,
    /// How it takes `self`. A static function does not.
    pub receiver: Option<Passing>,
    pub parameters: Vec<Variable>,
    pub result: Type,
    pub body: Vec<Statement>,
}

#[derive(Clone)]
pub enum Statement {
    BlankLine,
    Comment(String),
    Let(Variable, Expr),
    /// The operator is `=`, `+=` or the like.
    Assign(Expr, &'static str, Expr),
    Call(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// From the first number up to the second, and with it if the flag is set.
    Count(String, Expr, Expr, bool, Vec<Statement>),
    Each(Variable, Expr, Vec<Statement>),
    Return(Option<Expr>),
    Break,
    Continue,
}

#[derive(Clone)]
pub enum Expr {
    /// A number, a truth value or a text, as every language writes it.
    Literal(String),
    Local(String),
    This,
    /// A class, as the owner of a constant or of a static function.
    Class(String),
    Constant(String, String),
    Variant(String, String),
    Field(Box<Expr>, String),
    Call {
        owner: Box<Expr>,
        name: String,
        is_public: bool,
        arguments: Vec<Expr>,
    },
    Builtin(&'static Builtin, Vec<Expr>),
    Unary(&'static str, Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// An object with its defaults.
    New(String),
    Numbers(Vec<Expr>),
    /// The value at this path of the exported tuning, and the power of the metre in its unit.
    Tuned(Vec<String>, i32),
}

impl Expr {
    pub fn field(self, name: &str) -> Self {
        Self::Field(Box::new(self), name.to_owned())
    }
}

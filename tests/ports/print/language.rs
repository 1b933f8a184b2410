//! How each language spells names and types.

use heck::{ToLowerCamelCase, ToPascalCase, ToSnakeCase};

use crate::ports::model::Type;

/// In the order of a builtin's spellings.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Cpp,
    CSharp,
    GdScript,
}

impl Language {
    /// Godot's classes are global, so all of the add-on's have one prefix.
    pub fn class(self, name: &str) -> String {
        let has_prefix = name.to_snake_case().starts_with("swim_");
        if self == Self::GdScript && !has_prefix { format!("Swim{name}") } else { name.to_owned() }
    }

    /// A field or a function.
    pub fn member(self, name: &str, is_public: bool) -> String {
        match self {
            Self::CSharp => name.to_pascal_case(),
            Self::GdScript if !is_public => format!("_{name}"),
            _ => name.to_owned(),
        }
    }

    pub fn local(self, name: &str) -> String {
        if self == Self::CSharp { name.to_lower_camel_case() } else { name.to_owned() }
    }

    /// In C++, a name in capitals could be one of an engine's macros.
    pub fn constant(self, name: &str) -> String {
        match self {
            Self::Cpp => format!("k{}", name.to_pascal_case()),
            Self::CSharp => name.to_pascal_case(),
            Self::GdScript => name.to_owned(),
        }
    }

    /// In GDScript a choice is its text, as it is in the tuning.
    pub fn variant(self, choice: &str, name: &str) -> String {
        match self {
            Self::GdScript => format!("\"{}\"", name.to_snake_case()),
            _ => format!("{choice}{}{name}", self.scope()),
        }
    }

    /// What comes between a class and its static member.
    pub fn scope(self) -> &'static str {
        if self == Self::Cpp { "::" } else { "." }
    }

    pub fn kind(self, kind: &Type) -> String {
        let spellings = match kind {
            Type::Unit => ["void"; 3],
            Type::Bool => ["bool"; 3],
            Type::Int => ["int"; 3],
            Type::Float => ["double", "double", "float"],
            Type::Text => ["const char*", "string", "String"],
            Type::Vec2 => ["Vec2", "Vec2", "Vector2"],
            Type::Vec3 => ["Vec3", "Vec3", "Vector3"],
            Type::Enum(name) => [name, name, "String"],
            Type::Class(name) => return self.class(name),
            Type::List(item) => {
                return ["std::vector<$>", "List<$>", "Array[$]"][self as usize].replace('$', &self.kind(item));
            }
        };
        spellings[self as usize].to_owned()
    }

    /// A comment, with the names in its backquotes as this language spells them.
    pub fn prose(self, text: &str) -> String {
        let mut spelt = String::new();
        for (index, part) in text.split('`').enumerate() {
            spelt += &match self {
                _ if index % 2 == 0 => part.to_owned(),
                Self::GdScript => format!("[code]{part}[/code]"),
                _ => format!("`{}`", self.local(part)),
            };
        }
        // Compilers disagree on the encoding of a source file.
        spelt.replace('°', " degrees")
    }
}

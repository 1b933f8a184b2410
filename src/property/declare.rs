//! The `tunables!` and `choice!` macros. They turn a declared struct of settings, or an enum, into one that can be read
//! from a scene file, validated, edited by path and shown in the inspector.

/// Declares a struct of properties. Each line is `name: Type = default => rules;`, where the rules
/// are calls on [`Rule`](super::Rule), and its doc comment is the help that users read. A field with the rule
/// `flatten()` is a table whose properties files and paths see as this table's own.
macro_rules! tunables {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $type:ty = $default:expr $(=> $($rule:ident($($argument:expr),*)).+)?;
        )+}
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {$(
            $(#[doc = $doc])+
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                Self {$($field: $default,)+}
            }
        }

        const _: () = {
            use $crate::property::{self as p, Field};

            const DECLARED: &[p::Property] = &[$(p::Property::declared(
                stringify!($field),
                concat!($($doc),+),
                <$type>::KIND,
                || <$type as Field>::to_value(&$default),
                p::Rule::ANY$($(.$rule($($argument),*))+)?,
            ),)+];
            const PROPERTIES: &[p::Property] = &p::flattened::<{ p::flat_count(DECLARED) }>(DECLARED);

            impl Field for $name {
                const KIND: p::Kind = p::Kind::Table(PROPERTIES);

                fn to_value(&self) -> p::Value {
                    p::table_of(DECLARED, [$(self.$field.to_value(),)+])
                }

                fn from_value(value: &p::Value, _: &p::Rule) -> Result<Self, p::Diagnostic> {
                    let entries = p::table_entries(value)?;
                    let mut table = Self::default();
                    for (key, value) in entries {
                        let owner = p::owner_of(key, DECLARED, PROPERTIES)?;
                        match owner.field {
                            $(stringify!($field) if owner.rule.is_flat => {
                                let change = p::Change::Set(value.clone());
                                table.$field.edit(std::slice::from_ref(key), &change, &owner.rule)?;
                            })+
                            $(stringify!($field) => {
                                table.$field = Field::from_value(value, &owner.rule).map_err(|it| it.within(key))?;
                            })+
                            _ => unreachable!("every declared field has an arm"),
                        }
                    }
                    p::check_required(entries, PROPERTIES)?;
                    Ok(table)
                }

                fn value_at(&self, path: &[String]) -> Result<p::Value, p::Diagnostic> {
                    let Some(key) = path.first() else {
                        return Ok(self.to_value());
                    };
                    let owner = p::owner_of(key, DECLARED, PROPERTIES)?;
                    owner.descend(path, |rest| match owner.field {
                        $(stringify!($field) => Field::value_at(&self.$field, rest),)+
                        _ => unreachable!("every declared field has an arm"),
                    })
                }

                fn edit(
                    &mut self,
                    path: &[String],
                    change: &p::Change,
                    rule: &p::Rule,
                ) -> Result<(), p::Diagnostic> {
                    let Some(key) = path.first() else {
                        let p::Change::Set(value) = change else {
                            return self.assign(change, rule);
                        };
                        for (key, value) in p::table_entries(value)? {
                            self.edit(std::slice::from_ref(key), &p::Change::Set(value.clone()), rule)?;
                        }
                        return Ok(());
                    };
                    let owner = p::owner_of(key, DECLARED, PROPERTIES)?;
                    owner.descend(path, |rest| match owner.field {
                        $(stringify!($field) => self.$field.edit(rest, change, &owner.rule),)+
                        _ => unreachable!("every declared field has an arm"),
                    })
                }

                fn diff(&self, new: &Self, path: &p::Path, edits: &mut Vec<p::Edit>) {
                    let mut declared = DECLARED.iter();
                    $(
                        let property = declared.next().expect("every field is declared");
                        if self.$field != new.$field {
                            let path = if property.rule.is_flat { path.clone() } else { path.join(property.name) };
                            self.$field.diff(&new.$field, &path, edits);
                        }
                    )+
                }
            }
        };
    )+};
}

/// Declares an enum whose variants a property chooses among by name.
macro_rules! choice {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident {$($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+}
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub enum $name {$($(#[$variant_meta])* #[serde(rename = $text)] $variant,)+}

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)+];
            pub(crate) const NAMES: &[&str] = &[$($text,)+];

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl $crate::property::Field for $name {
            const KIND: $crate::property::Kind = $crate::property::Kind::Choice(Self::NAMES);

            fn to_value(&self) -> $crate::property::Value {
                self.name().into()
            }

            fn from_value(
                value: &$crate::property::Value,
                rule: &$crate::property::Rule,
            ) -> Result<Self, $crate::property::Diagnostic> {
                if let Some(allowed) = rule.among {
                    $crate::property::choose(value, allowed)?;
                }
                $crate::property::choose(value, Self::NAMES).map(|index| Self::ALL[index])
            }
        }
    )+};
}

pub(crate) use {choice, tunables};

//! The macros that declare tunables.

/// Declares a struct of properties. Each line is `name: Type = default => rules;`, where the rules
/// are calls on [`Rule`](super::Rule), and its doc comment is the help that users read.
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

            const PROPERTIES: &[p::Property] = &[$(p::Property {
                name: stringify!($field),
                doc: concat!($($doc),+),
                kind: <$type>::KIND,
                default: || <$type as Field>::to_value(&$default),
                rule: p::Rule::ANY$($(.$rule($($argument),*))+)?,
            },)+];

            fn find(key: &str) -> Result<&'static p::Property, p::Mistake> {
                <$name>::KIND.property(key).ok_or_else(|| {
                    p::unknown_key("property", key, PROPERTIES.iter().map(|known| known.name))
                })
            }

            impl Field for $name {
                const KIND: p::Kind = p::Kind::Table(PROPERTIES);

                fn to_value(&self) -> p::Value {
                    p::Value::table([$((stringify!($field), self.$field.to_value()),)+])
                }

                fn from_value(value: &p::Value, _: &p::Rule) -> Result<Self, p::Mistake> {
                    let entries = p::table_entries(value)?;
                    let mut table = Self::default();
                    for (key, value) in entries {
                        let rule = &find(key)?.rule;
                        match key.as_str() {
                            $(stringify!($field) => {
                                Field::from_value(value, rule).map(|field| table.$field = field)
                            })+
                            _ => unreachable!("every declared key has an arm"),
                        }
                        .map_err(|mistake| mistake.within(key))?;
                    }
                    p::check_required(entries, PROPERTIES)?;
                    Ok(table)
                }

                fn value_at(&self, path: &[String]) -> Result<p::Value, p::Mistake> {
                    let Some((key, rest)) = path.split_first() else {
                        return Ok(self.to_value());
                    };
                    match find(key)?.name {
                        $(stringify!($field) => Field::value_at(&self.$field, rest),)+
                        _ => unreachable!("every declared key has an arm"),
                    }
                    .map_err(|mistake| mistake.within(key))
                }

                fn edit(
                    &mut self,
                    path: &[String],
                    change: &p::Change,
                    rule: &p::Rule,
                ) -> Result<(), p::Mistake> {
                    let Some((key, rest)) = path.split_first() else {
                        let p::Change::Set(value) = change else {
                            return self.assign(change, rule);
                        };
                        return p::table_entries(value)?.iter().try_for_each(|(key, value)| {
                            self.edit(std::slice::from_ref(key), &p::Change::Set(value.clone()), rule)
                        });
                    };
                    let rule = &find(key)?.rule;
                    match key.as_str() {
                        $(stringify!($field) => self.$field.edit(rest, change, rule),)+
                        _ => unreachable!("every declared key has an arm"),
                    }
                    .map_err(|mistake| mistake.within(key))
                }

                fn diff(&self, new: &Self, path: &p::Path, edits: &mut Vec<p::Edit>) {$(
                    if self.$field != new.$field {
                        self.$field.diff(&new.$field, &path.join(stringify!($field)), edits);
                    }
                )+}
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
                _: &$crate::property::Rule,
            ) -> Result<Self, $crate::property::Mistake> {
                $crate::property::choose(value, Self::NAMES).map(|index| Self::ALL[index])
            }
        }
    )+};
}

pub(crate) use {choice, tunables};

//! The first pass: every type, field, constant and signature, with the code still to be read.

use heck::ToPascalCase;
use syn::{FnArg, GenericArgument, Item, Pat, PathArguments, ReturnType, TypeParamBound};

use super::macros;
use super::source::{Result, Source, docs, port_name};
use crate::ports::model::{Class, Enum, Field, Function, Kernel, Passing, Type, Variable};

/// Code that can be read only once every declaration is known. It belongs to the member `name` of `class`.
pub struct Pending<'a> {
    pub source: &'a Source,
    pub class: String,
    pub name: String,
    pub code: Code,
}

pub enum Code {
    Value(syn::Expr),
    Body(syn::Block),
}

/// Adds the file's types, still empty, and returns its items.
pub fn name_types(source: &Source, kernel: &mut Kernel) -> Result<Vec<Item>> {
    let file = syn::parse_file(&source.text).or_else(|error| source.refuse(&error.span(), "what does not parse"))?;
    let mut items = Vec::new();
    for item in file.items {
        match &item {
            Item::Use(_) | Item::Mod(_) => {}
            Item::Macro(definition) if definition.ident.is_some() => {}
            Item::Macro(call) => match macros::expand(&call.mac) {
                Some(Ok(expanded)) => items.extend(expanded),
                _ => return source.refuse(call, "this macro"),
            },
            _ => items.push(item),
        }
    }
    let class =
        |name: &str, docs: String| Class { name: port_name(name), docs, file: source.file.clone(), ..Class::default() };
    for item in &items {
        match item {
            Item::Struct(it) => kernel.classes.push(class(&it.ident.to_string(), docs(&it.attrs))),
            Item::Trait(it) => {
                kernel.classes.push(Class { is_interface: true, ..class(&it.ident.to_string(), docs(&it.attrs)) })
            }
            Item::Enum(it) if it.variants.iter().all(|variant| variant.fields.is_empty()) => {
                let variants = it.variants.iter().map(|variant| variant.ident.to_string()).collect();
                kernel.enums.push(Enum { name: port_name(&it.ident.to_string()), docs: docs(&it.attrs), variants });
            }
            Item::Const(_) | Item::Fn(_) | Item::Impl(_) => {}
            other => return source.refuse(other, "this kind of item"),
        }
    }
    let has_free_items = items.iter().any(|item| matches!(item, Item::Const(_) | Item::Fn(_)));
    if has_free_items && owner_of_file(kernel, &source.file).is_none() {
        kernel.classes.push(class(&stem(&source.file), docs(&file.attrs)));
    }
    Ok(items)
}

pub fn stem(file: &str) -> String {
    file.trim_end_matches(".rs").rsplit('/').next().unwrap_or_default().to_pascal_case()
}

/// The class that holds a file's free functions and constants: the one that is named after the file.
pub fn owner_of_file<'a>(kernel: &'a Kernel, file: &str) -> Option<&'a Class> {
    kernel.classes.iter().find(|class| class.file == file && class.name.ends_with(&stem(file)))
}

pub fn declare<'a>(source: &'a Source, items: &[Item], kernel: &mut Kernel) -> Result<Vec<Pending<'a>>> {
    let file_owner = owner_of_file(kernel, &source.file).map(|class| class.name.clone());
    let mut pending = Vec::new();
    for item in items {
        let owner = match item {
            Item::Struct(it) => port_name(&it.ident.to_string()),
            Item::Trait(it) => port_name(&it.ident.to_string()),
            Item::Impl(it) => match read_type(source, kernel, "", &it.self_ty)? {
                (Type::Class(name), _) if it.trait_.is_none() => name,
                _ => return source.refuse(it, "an `impl` of a trait or for an enum"),
            },
            Item::Enum(_) => continue,
            _ => file_owner.clone().expect("a file with free items has a class for them"),
        };
        let index = kernel.classes.iter().position(|class| class.name == owner).expect("every class is named by now");
        let mut members = Members { source, kernel, class: kernel.classes[index].clone(), pending: &mut pending };
        members.add(item)?;
        kernel.classes[index] = members.class;
    }
    Ok(pending)
}

struct Members<'a, 'b> {
    source: &'a Source,
    kernel: &'b Kernel,
    class: Class,
    pending: &'b mut Vec<Pending<'a>>,
}

impl Members<'_, '_> {
    fn add(&mut self, item: &Item) -> Result<()> {
        let is_public = |visibility: &syn::Visibility| !matches!(visibility, syn::Visibility::Inherited);
        match item {
            Item::Struct(it) => {
                for field in &it.fields {
                    self.add_field(field)?;
                }
            }
            // A list of names is for the inspector's rules.
            Item::Const(it) if matches!(*it.expr, syn::Expr::Reference(_)) => {}
            Item::Const(it) => self.add_constant(&it.ident, &it.attrs, &it.ty, &it.expr)?,
            Item::Fn(it) => self.add_function(&it.sig, &it.attrs, is_public(&it.vis), Some(&it.block))?,
            Item::Impl(it) => {
                for member in &it.items {
                    match member {
                        syn::ImplItem::Fn(it) => {
                            self.add_function(&it.sig, &it.attrs, is_public(&it.vis), Some(&it.block))?
                        }
                        syn::ImplItem::Const(it) => self.add_constant(&it.ident, &it.attrs, &it.ty, &it.expr)?,
                        other => return self.source.refuse(other, "this in an `impl`"),
                    }
                }
            }
            Item::Trait(it) => {
                for member in &it.items {
                    let syn::TraitItem::Fn(it) = member else { return self.source.refuse(member, "this in a trait") };
                    self.add_function(&it.sig, &it.attrs, true, None)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_constant(
        &mut self,
        name: &syn::Ident,
        attributes: &[syn::Attribute],
        kind: &syn::Type,
        value: &syn::Expr,
    ) -> Result<()> {
        let constant = plain_field(name.to_string(), docs(attributes), self.read_type(kind)?.0);
        self.defer(&constant.name, Code::Value(value.clone()));
        self.class.constants.push(constant);
        Ok(())
    }

    fn add_field(&mut self, declared: &syn::Field) -> Result<()> {
        let Some(name) = declared.ident.as_ref().map(ToString::to_string) else {
            return self.source.refuse(declared, "a field without a name");
        };
        let optional = option_of(&declared.ty);
        let kind = optional.unwrap_or(&declared.ty);
        if super::is_left_out(kind) {
            return Ok(());
        }
        let mut field = plain_field(name.clone(), docs(&declared.attrs), self.read_type(kind)?.0);
        field.is_optional = optional.is_some();
        field.unit = macros::rule(declared, "unit").unwrap_or_default().concat();
        if macros::rule(declared, "flatten").is_none() {
            field.key = Some(macros::rule(declared, "key").map_or(name.clone(), |key| key.concat()));
        }
        if let Some(default) = macros::attribute(&declared.attrs, "default")
            && !field.is_optional
        {
            self.defer(&name, Code::Value(default));
        }
        self.class.fields.push(field);
        Ok(())
    }

    fn add_function(
        &mut self,
        signature: &syn::Signature,
        attributes: &[syn::Attribute],
        is_public: bool,
        body: Option<&syn::Block>,
    ) -> Result<()> {
        let name = signature.ident.to_string();
        let mut function = Function {
            name: name.clone(),
            docs: docs(attributes),
            is_public,
            receiver: None,
            parameters: Vec::new(),
            result: Type::Unit,
            body: Vec::new(),
        };
        if let ReturnType::Type(_, result) = &signature.output {
            function.result = self.read_type(result)?.0;
        }
        for input in &signature.inputs {
            match input {
                FnArg::Receiver(it) if it.mutability.is_some() => function.receiver = Some(Passing::Mutable),
                FnArg::Receiver(_) => function.receiver = Some(Passing::Shared),
                FnArg::Typed(it) => {
                    let Pat::Ident(pattern) = &*it.pat else {
                        return self.source.refuse(it, "a pattern as a parameter");
                    };
                    let (kind, passing) = self.read_type(&it.ty)?;
                    // C# and GDScript pass objects by reference, and everything else by value.
                    if matches!(kind, Type::Class(_) | Type::List(_)) == (passing == Passing::Value) {
                        return self.source.refuse(it, "a struct by value, or anything else by reference");
                    }
                    function.parameters.push(Variable { name: pattern.ident.to_string(), kind, passing });
                }
            }
        }
        if let Some(body) = body {
            self.defer(&name, Code::Body(body.clone()));
        }
        self.class.functions.push(function);
        Ok(())
    }

    fn defer(&mut self, name: &str, code: Code) {
        self.pending.push(Pending { source: self.source, class: self.class.name.clone(), name: name.to_owned(), code });
    }

    fn read_type(&self, kind: &syn::Type) -> Result<(Type, Passing)> {
        read_type(self.source, self.kernel, &self.class.name, kind)
    }
}

fn plain_field(name: String, docs: String, kind: Type) -> Field {
    Field { name, docs, kind, is_optional: false, value: None, key: None, unit: String::new() }
}

fn option_of(kind: &syn::Type) -> Option<&syn::Type> {
    let syn::Type::Path(path) = kind else { return None };
    let last = path.path.segments.last()?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let GenericArgument::Type(inner) = arguments.args.first()? else { return None };
    (last.ident == "Option").then_some(inner)
}

fn read_type(source: &Source, kernel: &Kernel, own: &str, kind: &syn::Type) -> Result<(Type, Passing)> {
    let path = match kind {
        syn::Type::Reference(reference) => {
            let (inner, _) = read_type(source, kernel, own, &reference.elem)?;
            let passing = if reference.mutability.is_some() { Passing::Mutable } else { Passing::Shared };
            return Ok(if inner == Type::Text { (inner, Passing::Value) } else { (inner, passing) });
        }
        syn::Type::Slice(slice) => {
            return Ok((Type::List(Box::new(read_type(source, kernel, own, &slice.elem)?.0)), Passing::Value));
        }
        syn::Type::ImplTrait(it) => match it.bounds.first() {
            Some(TypeParamBound::Trait(bound)) => &bound.path,
            _ => return source.refuse(kind, "this type"),
        },
        syn::Type::Path(it) => &it.path,
        _ => return source.refuse(kind, "this type"),
    };
    let name = path.get_ident().map_or(String::new(), |name| port_name(&name.to_string()));
    let found = match name.as_str() {
        "bool" => Type::Bool,
        "i64" => Type::Int,
        "f64" => Type::Float,
        "str" => Type::Text,
        "DVec2" => Type::Vec2,
        "DVec3" => Type::Vec3,
        "Self" => Type::Class(own.to_owned()),
        _ if kernel.class(&name).is_some() => Type::Class(name),
        _ if kernel.enums.iter().any(|it| it.name == name) => Type::Enum(name),
        _ => return source.refuse(kind, "this type"),
    };
    Ok((found, Passing::Value))
}

//! Reads `tunables!`, `choice!` and `buttons!` as the plain items that they stand for.

use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Expr, Ident, Item, LitStr, Token, braced, parse_quote};

/// `None` for any other macro. A tunable's default and rules become the attributes `default` and `rules`.
pub fn expand(call: &syn::Macro) -> Option<syn::Result<Vec<Item>>> {
    let read = match call.path.get_ident()?.to_string().as_str() {
        "tunables" => tunables,
        "choice" => choices,
        "buttons" => buttons,
        _ => return None,
    };
    Some(read.parse2(call.tokens.clone()))
}

fn tunables(input: ParseStream) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let attributes = input.call(Attribute::parse_outer)?;
        let (_, _, name): (Token![pub], Token![struct], Ident) = (input.parse()?, input.parse()?, input.parse()?);
        let lines;
        braced!(lines in input);
        let mut fields: Vec<syn::Field> = Vec::new();
        while !lines.is_empty() {
            let mut field = lines.call(syn::Field::parse_named)?;
            let (_, default): (Token![=], Expr) = (lines.parse()?, lines.parse()?);
            field.attrs.push(parse_quote!(#[default(#default)]));
            if lines.parse::<Option<Token![=>]>>()?.is_some() {
                let rules: Expr = lines.parse()?;
                field.attrs.push(parse_quote!(#[rules(rule.#rules)]));
            }
            lines.parse::<Token![;]>()?;
            fields.push(field);
        }
        items.push(parse_quote!(#(#attributes)* pub struct #name { #(#fields),* }));
    }
    Ok(items)
}

fn choices(input: ParseStream) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(input.parse()?);
    }
    Ok(items)
}

fn buttons(input: ParseStream) -> syn::Result<Vec<Item>> {
    let mut names: Vec<Ident> = Vec::new();
    let mut docs = Vec::new();
    while !input.is_empty() {
        docs.push(input.call(Attribute::parse_outer)?);
        names.push(input.parse()?);
        let _: (Token![:], Ident, Token![=], LitStr) = (input.parse()?, input.parse()?, input.parse()?, input.parse()?);
        let _: (Token![,], Expr, Token![;]) = (input.parse()?, input.parse()?, input.parse()?);
    }
    Ok(vec![
        parse_quote! {
            /// Which buttons are down.
            pub struct Buttons { #(#(#docs)* pub #names: bool),* }
        },
        parse_quote! {
            impl Buttons {
                /// Takes on the buttons that are held `now`, and returns those of them that have just gone down.
                pub fn update(&mut self, now: &Self) -> Self {
                    let pressed = Self { #(#names: now.#names && !self.#names),* };
                    #(self.#names = now.#names;)*
                    pressed
                }
            }
        },
    ])
}

/// The arguments of the rule `name` on a tunable, if it has that rule.
pub fn rule(field: &syn::Field, name: &str) -> Option<Vec<String>> {
    let mut rules: Expr = attribute(&field.attrs, "rules")?;
    while let Expr::MethodCall(call) = rules {
        if call.method == name {
            let text = |argument: &Expr| match argument {
                Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
                _ => None,
            };
            return Some(call.args.iter().filter_map(text).collect());
        }
        rules = *call.receiver;
    }
    None
}

pub fn attribute(attributes: &[Attribute], name: &str) -> Option<Expr> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))?.parse_args().ok()
}

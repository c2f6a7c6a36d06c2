//! This module writes stand-ins for the code of an item that has a mistake, so that uses of the
//! item add no further errors.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::DeriveInput;

use super::parts;
use super::tokens::{self, lex};
use crate::model::Host;
use crate::read::rust::{Definition, Field, Item, Kind, Members, Struct};
use crate::targets::rust::names::{GroupNames, PassNames, member};

pub fn items(
    host: Host,
    item: &Item,
    read: Option<&Definition>,
    error_type: Option<&TokenStream>,
) -> TokenStream {
    let host = tokens::host(host);
    match (item.kind, read, item.parse()) {
        (_, Some(Definition::Group(Members { name: Some(name), .. })), _) => {
            register(&host, &GroupNames::of(name).register)
        }
        (Kind::Enum, _, Ok(input)) if input.generics.lt_token.is_none() => {
            text_traits(&host, &input.ident.to_token_stream())
        }
        (Kind::Set, Some(Definition::Struct(read)), _) => match error_type {
            Some(error_type) => parts::of_lost_set(&host, read, error_type),
            None => parts::of_set(&host, read),
        },
        (Kind::Pass | Kind::Pipeline, Some(Definition::Struct(read)), Ok(input)) => {
            pass(&host, item.kind, &input, Some(read), error_type)
        }
        (Kind::Pass | Kind::Pipeline, _, Ok(input)) => pass(&host, item.kind, &input, None, None),
        _ => TokenStream::new(),
    }
}

fn pass(
    host: &TokenStream,
    kind: Kind,
    DeriveInput { ident: name, generics, .. }: &DeriveInput,
    read: Option<&Struct>,
    error_type: Option<&TokenStream>,
) -> TokenStream {
    let flag = read.and_then(|read| read.flag.clone());
    let flag = flag.filter(|flag| flag.contains(|c: char| c.is_ascii_alphanumeric()));
    let names = PassNames::of(&flag.unwrap_or_else(|| name.to_string()));
    let is_pipeline = kind == Kind::Pipeline;
    let (function, function_with, descriptor) = if is_pipeline {
        (&names.add, &names.add_with, &names.pipeline_descriptor)
    } else {
        (&names.create, &names.create_with, &names.descriptor)
    };
    let [options, function, function_with, descriptor] =
        [&names.options, function, function_with, descriptor].map(|name| lex(name, &[]));
    let mut taken = HashSet::new();
    let leaves = read.iter().flat_map(|read| &read.fields).flat_map(Field::options);
    let types = read.iter().flat_map(|read| parts::option_types(host, read));
    let (members, types): (Vec<_>, Vec<_>) = (leaves.zip(types))
        .filter(|(leaf, _)| taken.insert(member(&leaf.flag)))
        .map(|(leaf, [ty, ..])| (lex(&member(&leaf.flag), &[]), ty))
        .unzip();

    let runtime = quote!(#host::runtime);
    let manager = is_pipeline.then(|| quote!(_: impl #host::Manager,));
    let result = if is_pipeline { quote!(()) } else { quote!(#host::CreatedPass) };
    let result = quote!(::std::result::Result<#result, #runtime::Error>);
    let (register, text_traits) = (register(host, &names.register), text_traits(host, &options));
    let declaration = if let Some(error_type) = error_type {
        // An unreadable set could give the pass any option, so no struct can stand in for the
        // options.
        quote!(#[doc(hidden)] pub type #options = #error_type;)
    } else {
        quote! {
            #[doc(hidden)]
            pub struct #options { #(pub #members: #types),* }
            impl #options { #(#[doc(hidden)] pub fn #members<T>(self, _: T) -> Self { self })* }
            impl ::std::clone::Clone for #options { fn clone(&self) -> Self { loop {} } }
            impl ::std::default::Default for #options { fn default() -> Self { loop {} } }
            impl ::std::cmp::PartialEq for #options { fn eq(&self, _: &Self) -> bool { loop {} } }
            impl ::std::fmt::Debug for #options {
                fn fmt(&self, _: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result { loop {} }
            }
            #text_traits
            impl #runtime::Options for #options {
                fn descriptor() -> &'static #runtime::PassDescriptor { &#descriptor }
            }
        }
    };
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #declaration
        impl #parameters #runtime::Definition for #name #arguments #bounds {
            type Options = #options;
            fn build(_: #options, _: &#runtime::Statistics) -> Self { loop {} }
        }
        #[doc(hidden)]
        pub static #descriptor: #runtime::PassDescriptor = #runtime::PassDescriptor::new("", "");
        #[doc(hidden)]
        pub fn #function(#manager) -> #result { loop {} }
        #[doc(hidden)]
        pub fn #function_with(#manager _: #options) -> #result { loop {} }
        #register
    }
}

fn register(host: &TokenStream, name: &str) -> TokenStream {
    let name = lex(name, &[]);
    quote! {
        #[doc(hidden)]
        pub fn #name(_: &mut #host::Registry) -> ::std::result::Result<(), #host::runtime::Error> {
            loop {}
        }
    }
}

fn text_traits(host: &TokenStream, name: &TokenStream) -> TokenStream {
    quote! {
        impl ::std::str::FromStr for #name {
            type Err = #host::runtime::Error;
            fn from_str(_: &str) -> ::std::result::Result<Self, Self::Err> { loop {} }
        }
        impl ::std::fmt::Display for #name {
            fn fmt(&self, _: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result { loop {} }
        }
    }
}

//! This module expands an item that has no mistake. It takes the Rust emitter's code, and ties that
//! code to the user's types.

use std::slice;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::parts;
use super::tokens::{self, lex, placeholder};
use crate::check::Checked;
use crate::model::{Entry, Host, Implementation, OptionDef, Pass, Pipeline};
use crate::read::rust::{Constant, Definition, Field, Item, Kind, Members, Role, Struct};
use crate::targets::rust::emit::{ALLOW_CONVERSIONS, Inline, UserOption, UserTypes};
use crate::targets::rust::names::{PassNames, member};

struct Expansion<'a> {
    model: &'a Checked,
    emitter: Inline<'a>,
    host: TokenStream,
}

pub fn items(model: &Checked, host: Host, item: &Item, read: &Definition) -> TokenStream {
    let expansion =
        Expansion { model, emitter: Inline::new(model, host), host: tokens::host(host) };
    match read {
        Definition::Struct(set) if item.kind == Kind::Set => expansion.set(set),
        Definition::Struct(pipeline) if item.kind == Kind::Pipeline => {
            expansion.pipeline(pipeline, &model.groups[0].pipelines[0])
        }
        Definition::Struct(pass) => expansion.pass(pass, &model.groups[0].passes[0]),
        Definition::Enum(_) => lex(&expansion.emitter.enumeration(&model.enums[0]), &[]),
        Definition::Group(members) => expansion.group(members),
    }
}

impl Expansion<'_> {
    /// The placeholders that the emitter writes for the user's types, and what each stands for.
    fn user_types(&self, read: &Struct, entry: &Entry) -> (UserTypes, Vec<TokenStream>) {
        let (host, name) = (&self.host, &read.name);
        let mut types = vec![name.to_token_stream()];
        let mut user = UserTypes { pass: Some(placeholder(0)), ..UserTypes::default() };
        for (at, (option, parts)) in
            entry.options.iter().zip(parts::option_types(host, read)).enumerate()
        {
            let [field, item, key] = [0, 1, 2].map(|part| placeholder(types.len() + part));
            let default = format!("{}::{}()", placeholder(0), default_function(at));
            user.options
                .insert(option.flag.value.clone(), UserOption { field, item, key, default });
            types.extend(parts);
        }
        for (flag, path) in &read.uses {
            user.callees.insert(flag.clone(), placeholder(types.len()));
            types.push(path.to_token_stream());
        }
        (user, types)
    }

    fn pipeline(&self, read: &Struct, pipeline: &Pipeline) -> TokenStream {
        let (host, name) = (&self.host, &read.name);
        let (user, types) = self.user_types(read, pipeline);
        let interface = lex(&self.emitter.pipeline(pipeline, &user), &types);
        let (constants, declaration) = (self.constants(read, &pipeline.options), never_built(read));
        let options = lex(&PassNames::of(&pipeline.flag).options, &[]);
        quote! {
            #interface
            #declaration
            #constants
            impl #host::runtime::Part<0> for #name {
                type Type = #options;
            }
        }
    }

    fn pass(&self, read: &Struct, pass: &Pass) -> TokenStream {
        let (host, name) = (&self.host, &read.name);
        let (user, types) = self.user_types(read, pass);
        let constants = self.constants(read, &pass.options);
        let interface = lex(&self.emitter.pass(pass, &user), &types);

        let names = PassNames::of(&pass.flag);
        let [options, create] = [names.options, names.create_with].map(|name| lex(&name, &[]));
        let values = pass
            .options
            .iter()
            .map(|option| lex(&format!("options.{}", member(&option.flag)), &[]));
        let fields = initializers(read, values);
        let build = match pass.implementation {
            Implementation::Rust => quote! {
                impl #host::runtime::Definition for #name {
                    type Options = #options;

                    #[allow(unused_variables)]
                    fn build(options: #options, statistics: &#host::runtime::Statistics) -> Self {
                        Self { #(#fields),* }
                    }
                }
            },
            Implementation::Mlir => never_built(read),
        };
        quote! {
            #interface
            #build
            #constants
            impl #host::runtime::Part<0> for #name {
                type Type = #options;
            }
            impl #name {
                #[doc(hidden)]
                pub const PASSGEN_CREATE: fn(#options) -> ::std::result::Result<
                    #host::CreatedPass,
                    #host::runtime::Error,
                > = #create;
            }
        }
    }

    /// Lets a pass in any module build the set, and name the types of its options.
    fn set(&self, read: &Struct) -> TokenStream {
        let (host, name) = (&self.host, &read.name);
        let types = parts::option_types(&self.host, read);
        let parameters: Vec<_> = (0..types.len()).map(|at| format_ident!("option_{at}")).collect();
        let fields = initializers(read, parameters.iter().map(ToTokens::to_token_stream));
        let field_types = types.iter().map(|[field, ..]| field);
        let parts = parts::of_set(host, read);
        let declared = self.model.option_sets.iter().find(|set| name.unraw() == *set.name);
        let constants = declared.map(|set| self.constants(read, &set.options));
        // A pipeline reads the options of a set by their flags, and never through its fields.
        let uses = never_built(read);
        quote! {
            impl #name {
                #[doc(hidden)]
                pub fn __passgen_build(#(#parameters: #field_types),*) -> Self {
                    Self { #(#fields),* }
                }
            }
            #parts
            #constants
            #uses
        }
    }

    /// A function for each default that is a constant, which only its own module may be able to name.
    fn constants(&self, read: &Struct, options: &[OptionDef]) -> TokenStream {
        let leaves = read.fields.iter().flat_map(Field::options);
        let all = leaves.zip(options).zip(parts::option_types(&self.host, read)).enumerate();
        let functions = all.filter_map(|(at, ((leaf, option), [ty, ..]))| {
            let value = match leaf.constant.as_ref()? {
                Constant::Own(code) => {
                    lex(&self.emitter.constant(option, &placeholder(0)), slice::from_ref(code))
                }
                Constant::Shared(set, position) => {
                    let function = default_function(*position);
                    quote!(<#set>::#function())
                }
            };
            let (name, function, allowance) =
                (&read.name, default_function(at), lex(ALLOW_CONVERSIONS, &[]));
            Some(quote! {
                impl #name {
                    #[doc(hidden)]
                    #allowance
                    pub fn #function() -> #ty { #value }
                }
            })
        });
        functions.collect()
    }

    fn group(&self, members: &Members) -> TokenStream {
        let (host, group) = (&self.host, &self.model.groups[0]);
        let structs: Vec<_> = members
            .passes
            .iter()
            .chain(&members.pipelines)
            .map(ToTokens::to_token_stream)
            .collect();
        let register = |at| match placeholder(at) {
            pass if at < members.passes.len() => format!("group.register({pass}::PASSGEN_CREATE)"),
            pipeline => format!(
                "group.register_pipeline::<<{pipeline} as {host}::runtime::Part<0>>::Type>()"
            ),
        };
        let register = lex(&self.emitter.group(group, register), &structs);
        let Some(prefix) = &members.c_prefix else { return register };
        // The stubs call each pass's items by name, which this module may not have imported.
        let aliases = group.passes.iter().zip(&structs).map(|(pass, path)| {
            let PassNames { options, create, create_with, register, .. } =
                PassNames::of(&pass.flag);
            let [options, create, create_with, register] =
                [options, create, create_with, register].map(|name| lex(&name, &[]));
            let result = |ty| quote!(::std::result::Result<#ty, #host::runtime::Error>);
            let (created, done) = (result(quote!(#host::CreatedPass)), result(quote!(())));
            quote! {
                type #options = <#path as #host::runtime::Part<0>>::Type;
                fn #create_with(options: #options) -> #created {
                    #path::PASSGEN_CREATE(options)
                }
                fn #create() -> #created {
                    #create_with(#host::runtime::Options::try_default()?)
                }
                fn #register(registry: &mut #host::Registry) -> #done {
                    registry.register(#create_with)
                }
            }
        });
        let pipelines = group.pipelines.iter().zip(&members.pipelines);
        let pipelines =
            pipelines.filter(|(pipeline, _)| !pipeline.is_private).map(|(pipeline, path)| {
                let PassNames { options, add, add_with, register, .. } =
                    PassNames::of(&pipeline.flag);
                let [options, add, add_with, register] =
                    [options, add, add_with, register].map(|name| lex(&name, &[]));
                let done = quote!(::std::result::Result<(), #host::runtime::Error>);
                quote! {
                    type #options = <#path as #host::runtime::Part<0>>::Type;
                    fn #add_with(manager: impl #host::Manager, options: #options) -> #done {
                        #host::Manager::append(manager, #host::Steps::of(options)?)
                    }
                    fn #add(manager: impl #host::Manager) -> #done {
                        #add_with(manager, #host::runtime::Options::try_default()?)
                    }
                    fn #register(registry: &mut #host::Registry) -> #done {
                        registry.register_pipeline::<#options>()
                    }
                }
            });
        let stubs = lex(&self.emitter.c_stubs(group, prefix), &[]);
        quote! {
            #register
            #[allow(unsafe_code)]
            const _: () = { #(#aliases)* #(#pipelines)* #stubs };
        }
    }
}

/// The struct of a pipeline or of an MLIR pass only declares options. Reading its fields avoids
/// dead-code warnings.
fn never_built(read: &Struct) -> TokenStream {
    let (name, fields) = (&read.name, read.fields.iter().map(|field| &field.name));
    let conditions = read.fields.iter().map(|field| &field.conditions);
    quote! {
        impl #name {
            fn __passgen_declare(&self) {
                #(#(#conditions)* let _ = &self.#fields;)*
            }
        }
    }
}

/// The function that gives the constant default of the option at `position`.
fn default_function(position: usize) -> Ident {
    format_ident!("__passgen_default_{position}")
}

/// `name: value` for each field, given the value of each option.
fn initializers(read: &Struct, mut values: impl Iterator<Item = TokenStream>) -> Vec<TokenStream> {
    let mut counters = (0..).map(Literal::usize_unsuffixed);
    let each = |field: &Field| {
        let Field { name, ty, conditions, .. } = field;
        let values = values.by_ref().take(field.options().len());
        let value = match field.role {
            Role::Option(_) => quote!(#(#values)*),
            Role::Set(_) => quote!(<#ty>::__passgen_build(#(#values),*)),
            Role::Statistic => {
                let position = counters.next();
                let counter = quote!(statistics.counter(#position));
                quote_spanned!(ty.span()=> { let statistic = #counter; statistic })
            }
            Role::State => quote_spanned!(ty.span()=> <#ty as ::std::default::Default>::default()),
        };
        quote!(#(#conditions)* #name: #value)
    };
    read.fields.iter().map(each).collect()
}

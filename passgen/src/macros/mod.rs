//! This module implements the macros that `passgen-macros` exports.

mod expand;
mod members;
mod parts;
mod relay;
mod report;
mod stubs;
mod tokens;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::diagnostic::Severity;
use crate::model::{Host, Model};
use crate::read::rust::{Definition, Item, Kind, Members, Reader};
use crate::session::Session;
use crate::targets::{Selection, Settings, kind};
use relay::{OWN, Relayed};

/// `#[pass]`.
#[must_use]
pub fn pass(host: Host, arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute(host, Kind::Pass, arguments, item)
}

/// `#[pipeline]`.
#[must_use]
pub fn pipeline(host: Host, arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute(host, Kind::Pipeline, arguments, item)
}

fn attribute(host: Host, kind: Kind, arguments: TokenStream, item: TokenStream) -> TokenStream {
    let structure = tokens::without_markers(item.clone());
    let rest = start(host, kind, arguments, item);
    quote!(#structure #rest)
}

/// `#[derive(PassOptions)]`.
#[must_use]
pub fn pass_options(host: Host, item: TokenStream) -> TokenStream {
    start(host, Kind::Set, TokenStream::new(), item)
}

/// `#[derive(OptionEnum)]`.
#[must_use]
pub fn option_enum(host: Host, item: TokenStream) -> TokenStream {
    start(host, Kind::Enum, TokenStream::new(), item)
}

/// `pass_group!`.
#[must_use]
pub fn pass_group(host: Host, body: TokenStream) -> TokenStream {
    members::alternatives(host, &body)
        .unwrap_or_else(|| start(host, Kind::Group, body, TokenStream::new()))
}

/// Continues expanding an item, once the items that it names have handed over their tokens.
#[must_use]
pub fn resume(host: Host, tokens: TokenStream) -> TokenStream {
    match Relayed::parse(tokens) {
        // `give_up` expands a lost item, and may have done so already.
        Ok(world) if world.is_lost => TokenStream::new(),
        Ok(world) => [world.receipt(host), finish(host, world)].into_iter().collect(),
        Err(error) => error.into_compile_error(),
    }
}

/// Expands an item whose named items never answered. Empty input gives empty output.
#[must_use]
pub fn give_up(host: Host, tokens: TokenStream) -> TokenStream {
    let Ok(mut world) = Relayed::parse(tokens) else { return TokenStream::new() };
    world.is_lost = true;
    [world.receipt(host), finish(host, world)].into_iter().collect()
}

fn start(host: Host, kind: Kind, arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut world = Relayed::alone(Item { kind, span: Span::call_site(), arguments, tokens });
    // This first reading only collects the paths that the item names.
    Reader::new(&mut world, &mut Session::default().diagnostics).read(OWN);
    world.request(host).unwrap_or_else(|| finish(host, world))
}

fn finish(host: Host, mut world: Relayed) -> TokenStream {
    let (mut session, mut model) = (Session::default(), Model::default());
    let mut reader = Reader::new(&mut world, &mut session.diagnostics);
    let definition = reader.read(OWN);
    reader.group_the_rest("Ungrouped", reader.items_read());
    reader.lower_into(&mut model);
    if world.own().kind == Kind::Pipeline {
        model.advice_on_steps =
            Some("for a pass or pipeline of your own, list its struct in `uses(…)`");
    }

    // The program may read these definitions for C++ and its C header too, so C++ has its say here.
    let has_c_api =
        matches!(definition.as_deref(), Some(Definition::Group(Members { c_prefix: Some(_), .. })));
    let kinds = [if has_c_api { kind::C } else { kind::RUST }, kind::CPP];
    let settings = Settings { host, ..Settings::of(Selection::named(kinds)) };
    // An item that it names is broken, which that item's macro reports.
    let checked = session.check(model, &settings).filter(|checked| !checked.incomplete);
    let code = if let Some((model, definition)) = checked.as_ref().zip(definition.as_deref()) {
        expand::items(model, host, world.own(), definition)
    } else {
        // Stand-ins have the options of broken sets too.
        world.reveal_broken();
        let definition = Reader::new(&mut world, &mut Session::default().diagnostics).read(OWN);
        stubs::items(host, world.own(), definition.as_deref(), world.error_type().as_ref())
    };
    let code = tokens::with_allowances(code);
    let export = world.export(host, checked.is_some());
    let diagnostics = session.diagnostics.sorted().into_iter();
    // A warning about another item has been given there.
    let diagnostics = diagnostics
        .filter(|diagnostic| diagnostic.severity == Severity::Error || world.owns(diagnostic.span));
    let reports = diagnostics.map(|diagnostic| report::diagnostic(diagnostic, &world));
    quote!(#(#reports)* #code #export)
}

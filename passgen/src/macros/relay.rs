//! The relay lets a macro see the items that its own item names.
//!
//! Each pass, option set and enum exports a `macro_rules!` under its type's name, so the two are
//! imported together. It appends the item's bundle to its input and calls the next macro:
//!
//! ```text
//! Mode! { {Target} {resume} own }  →  Target! { {resume} own {mode} }  →  resume! { own {mode} {target} }
//! ```
//!
//! A bundle is `id kind (arguments) (item) [(path)…]`, then the bundle of each path in braces.
//!
//! If a type has no such macro, rustc reports that and drops the call. So beside the call stands
//! an item under two attributes. `resume!` defines the first, which deletes the item. If it never
//! runs, rustc passes over that attribute and runs the second, which makes stand-ins.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{DeriveInput, Path, Visibility};

use super::{parts, tokens};
use crate::model::Host;
use crate::read::rust::{Item, ItemId, Kind, World};
use crate::source;

/// The item that is being expanded.
pub const OWN: ItemId = 0;
/// Starts the bundle of an item that has an error.
const BROKEN: &str = "broken";
/// The whole bundle of a type of the runtime.
const BUILTIN: &str = "builtin";
/// The whole bundle of an item whose call never came back.
const LOST: &str = "lost";

#[derive(Default)]
pub struct Relayed {
    /// Each item, with the unique name of its `macro_rules!`.
    items: Vec<(Ident, Item)>,
    /// The item that each path names inside an item. `None` if the named item has not been handed
    /// over.
    links: HashMap<(ItemId, String), Option<ItemId>>,
    /// Items whose own macro already reported an error. Look-ups skip them to avoid a second
    /// report.
    broken: Vec<ItemId>,
    /// The paths in the item being expanded whose items have not been handed over.
    wanted: Vec<Path>,
    bundle: TokenStream,
    /// Whether the item is lost: it names a type with no macro, directly or through another item.
    pub is_lost: bool,
    /// What each `source::Span` stands for.
    places: Vec<(ItemId, Span)>,
}

impl Relayed {
    pub fn alone(item: Item) -> Self {
        // The span tells equal items apart, also those from two calls of one `macro_rules!`.
        let mut hasher = DefaultHasher::new();
        let package = std::env::var_os("CARGO_PKG_NAME");
        (package, format!("{:?} {}", item.span, item.tokens)).hash(&mut hasher);
        let id = format_ident!("__passgen_{:016x}", hasher.finish());
        let mut world = Self { items: vec![(id, item)], ..Self::default() };
        world.bundle = world.head(&[]);
        world
    }

    pub fn parse(bundle: TokenStream) -> syn::Result<Self> {
        let mut world = Self { bundle: bundle.clone(), ..Self::default() };
        (|input: ParseStream| world.add(input)).parse2(bundle)?;
        Ok(world)
    }

    fn add(&mut self, input: ParseStream) -> syn::Result<Option<ItemId>> {
        let id: Ident = input.parse()?;
        if id == BROKEN {
            let item = self.add(input)?;
            self.broken.extend(item);
            return Ok(item);
        }
        if id == BUILTIN {
            return Ok(None);
        }
        let known = self.items.iter().position(|(seen, _)| *seen == id);
        self.is_lost |= id == LOST;
        if id == LOST || known.is_some() {
            input.parse::<TokenStream>()?;
            return Ok(known);
        }
        let name: Ident = input.parse()?;
        let kind = Kind::ALL.into_iter().find(|kind| name == kind.name());
        let kind =
            kind.ok_or_else(|| input.error("this item is from another version of passgen"))?;
        let next = || input.parse::<Group>().map(|group| group.stream());
        let position = self.items.len();
        self.items
            .push((id, Item { kind, span: name.span(), arguments: next()?, tokens: next()? }));
        for path in next()? {
            let path: Path = syn::parse2(syn::parse2::<Group>(path.into())?.stream())?;
            let found = (|input: ParseStream| self.add(input)).parse2(next()?)?;
            self.links.insert((position, key(&path)), found);
        }
        Ok(Some(position))
    }

    /// Lets look-ups find the items that have errors too.
    pub fn reveal_broken(&mut self) {
        self.broken.clear();
    }

    pub fn own(&self) -> &Item {
        &self.items[OWN].1
    }

    /// The bundle of the item being expanded, without the bundles of its paths.
    fn head(&self, paths: &[Path]) -> TokenStream {
        let (id, Item { kind, span, arguments, tokens }) = &self.items[OWN];
        let kind = Ident::new(kind.name(), *span);
        quote!(#id #kind (#arguments) (#tokens) [#((#paths))*])
    }

    /// The macro call that collects the named items. `None` if the item being expanded names none.
    pub fn request(&self, host: Host) -> Option<TokenStream> {
        let (first, rest) = self.wanted.split_first()?;
        let (host, receipt) = (tokens::host(host), self.receipt_name());
        let (paths, head, alone) = (&self.wanted, self.head(&self.wanted), &self.bundle);
        // The empty calls make rustc report every missing macro. They stand at both ends because
        // rustc abandons waiting calls from either end, and blames the first call that it abandons.
        Some(quote! {
            #(#paths! {})*
            #[#receipt]
            #[#host::__give_up(#alone)]
            const _: () = ();
            #first! { #({#rest})* {#host::__resume} #head }
            #(#paths! {})*
        })
    }

    /// Defines the first attribute of the request.
    pub fn receipt(&self, host: Host) -> TokenStream {
        let (host, name) = (tokens::host(host), self.receipt_name());
        quote! {
            #[allow(unused_imports)]
            use #host::__give_up as #name;
        }
    }

    /// For a lost item, a type that holds rustc's error about the missing macro, here or in a set
    /// that it names. rustc shows that error once, and finds no fault with any use of the type.
    pub fn error_type(&self) -> Option<TokenStream> {
        let paths = &self.wanted;
        // A missing macro is an error as an array's length, but `()` as a type.
        self.is_lost.then(|| quote!((#([(); #paths! { size #paths }],)*)))
    }

    fn receipt_name(&self) -> Ident {
        format_ident!("{}_receipt", self.items[OWN].0, span = Span::call_site())
    }

    /// The macro that hands the item being expanded to the items that name it.
    pub fn export(&self, host: Host, is_sound: bool) -> Option<TokenStream> {
        let (id, item) = &self.items[OWN];
        let DeriveInput { vis: visibility, ident: mut name, .. } = item.parse().ok()?;
        let bundle = if self.is_lost {
            format_ident!("{LOST}").into_token_stream()
        } else {
            let (mark, bundle) = ((!is_sound).then(|| format_ident!("{BROKEN}")), &self.bundle);
            quote!(#mark #bundle)
        };
        let error_type = if self.is_lost && item.kind == Kind::Set {
            parts::error_type(&tokens::host(host), &quote!($own))
        } else {
            quote!(())
        };
        let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
        name.set_span(Span::call_site());
        Some(quote! {
            #[doc(hidden)]
            #[allow(non_local_definitions, unused_macros, clippy::crate_in_macro_def)]
            #export
            macro_rules! #id {
                () => {};
                (size $own:ty) => { ::std::mem::size_of::<#error_type>() };
                ({ $($next:tt)* } $($rest:tt)*) => { $($next)*! { $($rest)* { #bundle } } };
            }
            #[doc(hidden)]
            #[allow(unreachable_pub, unused_imports)]
            #visibility use #id as #name;
        })
    }

    pub fn token_span(&self, span: source::Span) -> Span {
        self.places[span.bytes().start].1
    }

    /// Whether `span` lies in the item being expanded.
    pub fn owns(&self, span: Option<source::Span>) -> bool {
        span.is_none_or(|span| self.places[span.bytes().start].0 == OWN)
    }
}

impl World for Relayed {
    fn item(&self, id: ItemId) -> Item {
        self.items[id].1.clone()
    }

    fn place(&mut self, item: ItemId, span: Span) -> source::Span {
        self.places.push((item, span));
        source::Span::handle(self.places.len() - 1)
    }

    fn find(&mut self, item: ItemId, path: &Path) -> Result<ItemId, Option<String>> {
        let link = self.links.entry((item, key(path))).or_insert_with(|| {
            self.wanted.push(path.clone());
            None
        });
        link.filter(|id| !self.broken.contains(id)).ok_or(None)
    }
}

fn key(path: &Path) -> String {
    let segments: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    segments.join("::")
}

//! These macros define a compiler pass on its Rust struct. `docs/attributes.md` is the manual.
//!
//! Use these macros through a host, `passgen-mlir` or `passgen-pliron`, which exports its own
//! flavour of each under the plain name. Here, the plain names are MLIR's.

use passgen::{Host, macros};
use proc_macro::TokenStream;

macro_rules! flavour {
    ($host:expr, $pass:ident, $pipeline:ident, $set:ident $set_fn:ident, $enum:ident $enum_fn:ident, $group:ident, $resume:ident, $give_up:ident) => {
        /// Makes a struct a pass, and generates its options struct and its `create_…` and
        /// `register_…` functions, all named after `flag`.
        ///
        /// It takes the keys of a pass in TOML, such as `flag = "…"`, `anchor = "…"` and
        /// `dialects("…")`. A field is an `#[option]`, a `#[statistic]`, or else state, which
        /// starts as its `Default`. Doc comments are the summary, description and help.
        #[proc_macro_attribute]
        pub fn $pass(arguments: TokenStream, item: TokenStream) -> TokenStream {
            macros::pass($host, arguments.into(), item.into()).into()
        }

        /// Declares a pipeline whose options are the fields of a struct, and generates its options
        /// struct and its `add_…` and `register_…` functions, all named after `flag`.
        ///
        /// It takes the keys of a pipeline in TOML, such as `flag = "…"` and `steps = "…"`.
        /// `uses(First, Second)` lists the structs of your own passes and pipelines among the steps.
        #[proc_macro_attribute]
        pub fn $pipeline(arguments: TokenStream, item: TokenStream) -> TokenStream {
            macros::pipeline($host, arguments.into(), item.into()).into()
        }

        /// Makes the fields of a struct a set of options, which a pass takes whole with
        /// `#[option(flatten)]` or one at a time with `#[option(from = Set)]`.
        #[proc_macro_derive($set, attributes(option, statistic))]
        pub fn $set_fn(item: TokenStream) -> TokenStream {
            macros::pass_options($host, item.into()).into()
        }

        /// Lets options have an enum as their type, and implements `FromStr` and `Display` for it.
        /// The enum also needs `Clone`, `Copy`, `Debug` and `PartialEq`.
        #[proc_macro_derive($enum, attributes(option))]
        pub fn $enum_fn(item: TokenStream) -> TokenStream {
            macros::option_enum($host, item.into()).into()
        }

        /// Gathers passes: `pass_group! { name = "Demo", passes(First, Second) }` generates
        /// `register_demo_passes`, and with `c_api` the functions behind the C header. It takes
        /// `pipelines(…)` too.
        #[proc_macro]
        pub fn $group(body: TokenStream) -> TokenStream {
            macros::pass_group($host, body.into()).into()
        }

        #[doc(hidden)]
        #[proc_macro]
        pub fn $resume(tokens: TokenStream) -> TokenStream {
            macros::resume($host, tokens.into()).into()
        }

        #[doc(hidden)]
        #[proc_macro_attribute]
        pub fn $give_up(arguments: TokenStream, _: TokenStream) -> TokenStream {
            macros::give_up($host, arguments.into()).into()
        }
    };
}

flavour!(
    Host::Mlir,
    pass,
    pipeline,
    PassOptions pass_options,
    OptionEnum option_enum,
    pass_group,
    __resume,
    __give_up
);
flavour!(
    Host::Pliron,
    pliron_pass,
    pliron_pipeline,
    PlironPassOptions pliron_pass_options,
    PlironOptionEnum pliron_option_enum,
    pliron_pass_group,
    __pliron_resume,
    __pliron_give_up
);

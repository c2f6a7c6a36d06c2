//! This module turns passgen's diagnostics into tokens that make rustc report them.

use std::fmt::Write;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::relay::Relayed;
use crate::diagnostic::{Diagnostic, Severity};

pub fn diagnostic(diagnostic: &Diagnostic, world: &Relayed) -> TokenStream {
    let span = diagnostic.span.map_or_else(Span::call_site, |span| world.token_span(span));
    let mut message = diagnostic.message.clone();
    // A stable macro cannot label a second place, and a second error would read as a second mistake.
    for (related, label) in &diagnostic.related {
        let related = world.token_span(*related).unwrap();
        let _ = write!(message, "\nnote: {label}: {}:{}", related.file(), related.line());
    }
    if let Some(help) = diagnostic.advice(true) {
        let _ = write!(message, "\nhelp: {help}");
    }
    match diagnostic.severity {
        Severity::Error => syn::Error::new(span, message).into_compile_error(),
        // A stable macro can warn only by using something deprecated.
        Severity::Warning(lint) => {
            let message = format!("warning[{}]: {message}", lint.name());
            let name = quote_spanned!(span=> PASSGEN_WARNING);
            quote! {
                const _: () = {
                    #[deprecated = #message]
                    const #name: () = ();
                    #name
                };
            }
        }
    }
}

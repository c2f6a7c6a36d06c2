//! These `Part` implementations let one module name the types of options that another module
//! declares.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::read::rust::{Field, Role, Struct};

/// The `Part` number of a lost set's error type. No option has this number.
const ERROR_TYPE: usize = u32::MAX as usize;

/// Numbers the types of the options of a set.
pub fn of_set(host: &TokenStream, set: &Struct) -> TokenStream {
    let (name, parts) = (&set.name, option_types(host, set).into_iter().flatten());
    let positions = (0..).map(Literal::usize_unsuffixed);
    quote! {
        #(impl #host::runtime::Part<#positions> for #name {
            type Type = #parts;
        })*
    }
}

/// Lets a pass name the `error_type` of a lost set, which is a set that names an item with no
/// macro.
pub fn of_lost_set(host: &TokenStream, set: &Struct, error_type: &TokenStream) -> TokenStream {
    let name = &set.name;
    quote! {
        impl #host::runtime::Part<#ERROR_TYPE> for #name {
            type Type = #error_type;
        }
    }
}

/// What [`of_lost_set`] gave `set`.
pub fn error_type(host: &TokenStream, set: &TokenStream) -> TokenStream {
    quote!(<#set as #host::runtime::Part<#ERROR_TYPE>>::Type)
}

/// The type of each option, of one of its items and of a key, as the module of `read` can write them.
pub fn option_types(host: &TokenStream, read: &Struct) -> Vec<[TokenStream; 3]> {
    let of_field = |field: &Field| match (&field.role, &field.ty) {
        (Role::Option(leaf), ty) => {
            vec![
                [ty, leaf.item.as_ref().unwrap_or(ty), leaf.key.as_ref().unwrap_or(ty)]
                    .map(ToTokens::to_token_stream),
            ]
        }
        (_, set) => {
            let part = |at| {
                let at = Literal::usize_unsuffixed(at);
                quote!(<#set as #host::runtime::Part<#at>>::Type)
            };
            (0..field.options().len()).map(|at| [0, 1, 2].map(|kind| part(3 * at + kind))).collect()
        }
    };
    read.fields.iter().flat_map(of_field).collect()
}

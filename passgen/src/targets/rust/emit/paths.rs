//! How generated code names what it did not declare.

use crate::model::Host;

pub fn host_crate(host: Host) -> &'static str {
    match host {
        Host::Mlir => "passgen_mlir",
        Host::Pliron => "passgen_pliron",
    }
}

macro_rules! paths {
    ($($field:ident: $parent:literal $name:literal,)*) => {
        pub struct Paths {
            pub host: String,
            pub runtime: String,
            $(pub $field: &'static str,)*
        }

        impl Paths {
            /// For a generated module, which has the prelude and imports the lower-case names.
            pub fn imported() -> Self {
                Self { host: "host".into(), runtime: "runtime".into(), $($field: $name,)* }
            }

            /// For items among a user's own, which may shadow any name. `host` is a crate's path.
            pub fn absolute(host: &str) -> Self {
                let runtime = format!("{host}::runtime");
                Self { host: host.into(), runtime, $($field: concat!($parent, "::", $name),)* }
            }
        }
    };
}

paths! {
    boxed: "::std::boxed" "Box",
    default: "::std::default" "Default",
    err: "::std::result::Result" "Err",
    ffi: "::std" "ffi",
    fmt: "::std" "fmt",
    into: "::std::convert" "Into",
    into_iterator: "::std::iter" "IntoIterator",
    none: "::std::option::Option" "None",
    ok: "::std::result::Result" "Ok",
    option: "::std::option" "Option",
    result: "::std::result" "Result",
    some: "::std::option::Option" "Some",
    str_module: "::std" "str",
    string: "::std::string" "String",
    vec: "::std::vec" "Vec",
    vec_macro: "::std" "vec!",
}

impl Paths {
    /// The result of a function that gives `value` or the runtime's error.
    pub fn fallible(&self, value: &str) -> String {
        format!("{}<{value}, {}::Error>", self.result, self.runtime)
    }
}

//! The built-in types of options, as one table that holds all that is known of each.
//!
//! Readers, checks and targets look at a type's [`Row`], and never list the types themselves. A new
//! type is therefore a row here, and a row of the same name in the runtime's `scalar.rs`.

use std::ops::RangeInclusive;

use passgen_runtime::Scalar;

/// What sort of value a built-in type holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Integer,
    Float,
    Text,
}

/// The facts about one built-in type.
#[derive(Debug)]
pub struct Row {
    pub kind: Kind,
    /// What people write by mistake for the type's name in a definition.
    pub synonyms: &'static [&'static str],
    /// The type of a field in Rust.
    pub rust: &'static str,
    /// Rust types that no option can have, for which an error advises this one.
    pub rust_lookalikes: &'static [&'static str],
    /// The type of a setter's parameter in C.
    pub c: &'static str,
    /// The type of a field in C++.
    pub cpp: &'static str,
    /// Other spellings that mean the same C++ type on every target.
    pub cpp_aliases: &'static [&'static str],
    /// Distinct C++ types that are read as this type, which holds their values on a 64-bit target.
    pub cpp_relatives: &'static [&'static str],
    /// The C library's macros for the ends of the range, without `_MIN` or `_MAX`.
    pub c_limits: &'static [&'static str],
}

/// Declares [`Builtin`] from its rows. A variant has the name of the runtime's [`Scalar`].
macro_rules! builtins {
    ($($variant:ident => $row:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn row(self) -> &'static Row {
                match self {
                    $(Self::$variant => &$row,)*
                }
            }

            /// The runtime's half of the type, which parses and prints its values.
            pub fn runtime(self) -> Scalar {
                match self {
                    $(Self::$variant => Scalar::$variant,)*
                }
            }
        }
    };
}

builtins! {
    Bool => Row {
        kind: Kind::Bool,
        synonyms: &["boolean"],
        rust: "bool",
        rust_lookalikes: &[],
        c: "bool",
        cpp: "bool",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    I32 => Row {
        kind: Kind::Integer,
        synonyms: &["int", "integer", "int32", "int32_t"],
        rust: "i32",
        rust_lookalikes: &[],
        c: "int32_t",
        cpp: "int",
        cpp_aliases: &["int32_t", "signed", "signed int"],
        cpp_relatives: &[],
        c_limits: &["INT", "INT32"],
    },
    I64 => Row {
        kind: Kind::Integer,
        synonyms: &["long", "int64", "int64_t", "isize"],
        rust: "i64",
        rust_lookalikes: &["isize", "i128"],
        c: "int64_t",
        cpp: "int64_t",
        cpp_aliases: &[],
        cpp_relatives: &["long", "long int", "long long", "long long int"],
        c_limits: &["INT64", "LLONG"],
    },
    U32 => Row {
        kind: Kind::Integer,
        synonyms: &["unsigned", "uint", "uint32", "uint32_t"],
        rust: "u32",
        rust_lookalikes: &[],
        c: "uint32_t",
        cpp: "unsigned",
        cpp_aliases: &["uint32_t", "unsigned int"],
        cpp_relatives: &[],
        c_limits: &["UINT", "UINT32"],
    },
    U64 => Row {
        kind: Kind::Integer,
        synonyms: &["uint64", "uint64_t"],
        rust: "u64",
        rust_lookalikes: &["u128"],
        c: "uint64_t",
        cpp: "uint64_t",
        cpp_aliases: &[],
        cpp_relatives: &["size_t", "unsigned long", "unsigned long long"],
        c_limits: &["UINT64", "ULLONG", "SIZE"],
    },
    F64 => Row {
        kind: Kind::Float,
        synonyms: &["float", "double"],
        rust: "f64",
        rust_lookalikes: &[],
        c: "double",
        cpp: "double",
        cpp_aliases: &[],
        cpp_relatives: &["float"],
        c_limits: &[],
    },
    String => Row {
        kind: Kind::Text,
        synonyms: &["str", "text", "std::string"],
        rust: "String",
        rust_lookalikes: &[],
        c: "const char *",
        cpp: "std::string",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    I8 => Row {
        kind: Kind::Integer,
        synonyms: &["int8", "int8_t"],
        rust: "i8",
        rust_lookalikes: &[],
        c: "int8_t",
        cpp: "int8_t",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    I16 => Row {
        kind: Kind::Integer,
        synonyms: &["int16", "int16_t"],
        rust: "i16",
        rust_lookalikes: &[],
        c: "int16_t",
        cpp: "int16_t",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    U8 => Row {
        kind: Kind::Integer,
        synonyms: &["uint8", "uint8_t"],
        rust: "u8",
        rust_lookalikes: &[],
        c: "uint8_t",
        cpp: "uint8_t",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    U16 => Row {
        kind: Kind::Integer,
        synonyms: &["uint16", "uint16_t"],
        rust: "u16",
        rust_lookalikes: &[],
        c: "uint16_t",
        cpp: "uint16_t",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    Usize => Row {
        kind: Kind::Integer,
        synonyms: &["size_t"],
        rust: "usize",
        rust_lookalikes: &[],
        c: "size_t",
        cpp: "size_t",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    F32 => Row {
        kind: Kind::Float,
        synonyms: &[],
        rust: "f32",
        rust_lookalikes: &[],
        c: "float",
        cpp: "float",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    Char => Row {
        kind: Kind::Text,
        synonyms: &["character"],
        rust: "char",
        rust_lookalikes: &[],
        c: "char",
        cpp: "char",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    Path => Row {
        kind: Kind::Text,
        synonyms: &["PathBuf", "file"],
        rust: "PathBuf",
        rust_lookalikes: &[],
        c: "const char *",
        cpp: "std::string",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
    Pipeline => Row {
        kind: Kind::Text,
        synonyms: &["OpPassManager"],
        rust: "Pipeline",
        rust_lookalikes: &[],
        c: "const char *",
        cpp: "::mlir::OpPassManager",
        cpp_aliases: &[],
        cpp_relatives: &[],
        c_limits: &[],
    },
}

impl Builtin {
    /// Whether no definition may declare a type of this name. The other names were once free, so a
    /// type that a definition declares under one of them hides the built-in type.
    pub fn is_reserved(self) -> bool {
        use Builtin::{Bool, F64, I32, I64, String, U32, U64};
        matches!(self, Bool | I32 | I64 | U32 | U64 | F64 | String)
    }

    /// The first type whose row `is_wanted`.
    pub fn find(is_wanted: impl Fn(&Row) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|builtin| is_wanted(builtin.row()))
    }

    /// Every type as `spelling` gives it, for a sentence: "`bool`, `i32`, …".
    pub fn listed(spelling: impl Fn(Self) -> &'static str) -> String {
        let quoted = Self::ALL.iter().map(|&builtin| format!("`{}`", spelling(builtin)));
        quoted.collect::<Vec<_>>().join(", ")
    }

    /// The type's name in a definition.
    pub fn name(self) -> &'static str {
        self.runtime().name()
    }

    pub fn kind(self) -> Kind {
        self.row().kind
    }

    /// The values of an integer type.
    pub fn range(self) -> Option<RangeInclusive<i128>> {
        self.runtime().integer_range()
    }

    /// Whether this type has every value of `other`, and is of the same kind.
    pub fn holds(self, other: Self) -> bool {
        match self.range().zip(other.range()) {
            Some((wide, narrow)) => wide.contains(narrow.start()) && wide.contains(narrow.end()),
            None => self == other || (self, other) == (Self::F64, Self::F32),
        }
    }
}

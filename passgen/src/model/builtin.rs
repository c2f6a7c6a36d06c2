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

impl Row {
    /// A type that has no other spellings than these in Rust, C and C++.
    const fn new(kind: Kind, rust: &'static str, c: &'static str, cpp: &'static str) -> Self {
        let none = &[];
        Self {
            kind,
            rust,
            c,
            cpp,
            synonyms: none,
            rust_lookalikes: none,
            cpp_aliases: none,
            cpp_relatives: none,
            c_limits: none,
        }
    }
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
                    $(Self::$variant => &const { $row },)*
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
    Bool => Row { synonyms: &["boolean"], ..Row::new(Kind::Bool, "bool", "bool", "bool") },
    I32 => Row {
        synonyms: &["int", "integer", "int32", "int32_t"],
        cpp_aliases: &["int32_t", "signed", "signed int"],
        c_limits: &["INT", "INT32"],
        ..Row::new(Kind::Integer, "i32", "int32_t", "int")
    },
    I64 => Row {
        synonyms: &["long", "int64", "int64_t", "isize"],
        rust_lookalikes: &["isize", "i128"],
        cpp_relatives: &["long", "long int", "long long", "long long int"],
        c_limits: &["INT64", "LLONG"],
        ..Row::new(Kind::Integer, "i64", "int64_t", "int64_t")
    },
    U32 => Row {
        synonyms: &["unsigned", "uint", "uint32", "uint32_t"],
        cpp_aliases: &["uint32_t", "unsigned int"],
        c_limits: &["UINT", "UINT32"],
        ..Row::new(Kind::Integer, "u32", "uint32_t", "unsigned")
    },
    U64 => Row {
        synonyms: &["uint64", "uint64_t"],
        rust_lookalikes: &["u128"],
        cpp_relatives: &["size_t", "unsigned long", "unsigned long long"],
        c_limits: &["UINT64", "ULLONG", "SIZE"],
        ..Row::new(Kind::Integer, "u64", "uint64_t", "uint64_t")
    },
    F64 => Row {
        synonyms: &["float", "double"],
        cpp_relatives: &["float"],
        ..Row::new(Kind::Float, "f64", "double", "double")
    },
    String => Row {
        synonyms: &["str", "text", "std::string"],
        ..Row::new(Kind::Text, "String", "const char *", "std::string")
    },
    I8 => Row {
        synonyms: &["int8", "int8_t"],
        ..Row::new(Kind::Integer, "i8", "int8_t", "int8_t")
    },
    I16 => Row {
        synonyms: &["int16", "int16_t"],
        ..Row::new(Kind::Integer, "i16", "int16_t", "int16_t")
    },
    U8 => Row {
        synonyms: &["uint8", "uint8_t"],
        ..Row::new(Kind::Integer, "u8", "uint8_t", "uint8_t")
    },
    U16 => Row {
        synonyms: &["uint16", "uint16_t"],
        ..Row::new(Kind::Integer, "u16", "uint16_t", "uint16_t")
    },
    Usize => Row { synonyms: &["size_t"], ..Row::new(Kind::Integer, "usize", "size_t", "size_t") },
    F32 => Row::new(Kind::Float, "f32", "float", "float"),
    Char => Row { synonyms: &["character"], ..Row::new(Kind::Text, "char", "char", "char") },
    Path => Row {
        synonyms: &["PathBuf", "file"],
        ..Row::new(Kind::Text, "PathBuf", "const char *", "std::string")
    },
    Pipeline => Row {
        synonyms: &["OpPassManager"],
        ..Row::new(Kind::Text, "Pipeline", "const char *", "::mlir::OpPassManager")
    },
}

impl Builtin {
    /// Whether no definition may declare a type of this name. Format 1 leaves the other names free,
    /// so a type that a definition declares under one of them hides the built-in type.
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

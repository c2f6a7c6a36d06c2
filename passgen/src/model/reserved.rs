//! The words that a derived name avoids, because some language has another use for them.
//!
//! These lists are frozen, as the rules in [`names`](super::names) are. A target that cannot use
//! some further word refuses it in its own check.

use std::collections::HashSet;
use std::sync::LazyLock;

/// A set of words that is written as one text, with spaces between them.
pub type Words = LazyLock<HashSet<&'static str>>;

/// Declares a [`Words`] from its text.
macro_rules! words {
    ($text:literal) => {
        std::sync::LazyLock::new(|| $text.split(' ').collect())
    };
}
pub(crate) use words;

/// The keywords of C++, and macros of the C library that someone might choose as a name.
static KEYWORDS: Words = words!(
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    errno linux unix stdin stdout stderr NULL EOF NAN SNAN INFINITY HUGE_VAL NDEBUG BIG_ENDIAN \
    LITTLE_ENDIAN BYTE_ORDER CHAR_BIT INT_MAX INT_MIN UINT_MAX SIZE_MAX EINVAL ERANGE EDOM"
);

/// What the C++ base class of a pass, or `mlir::Pass` under it, declares.
static MEMBERS: Words = words!(
    "options addDependentDialects Base DerivedT Option ListOption Statistic classof clone \
    clonePass getArgument getArgumentName getContext getDependentDialects getDescription getName \
    getOperation getPassName getTypeID initialize resolveTypeID runOnOperation signalPassFailure \
    initializeOptions int64_t uint64_t size_t"
);

/// The types of Rust's prelude that generated code names without a path.
static TYPES: Words = words!(
    "Box Clone Copy Debug Default Eq Err From Hash Into IntoIterator None Ok Option PartialEq \
    Result Self Some String Vec"
);

pub fn is_keyword(name: &str) -> bool {
    let belongs_to_the_compiler = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]);
    belongs_to_the_compiler || KEYWORDS.contains(name)
}

pub fn is_member(name: &str) -> bool {
    MEMBERS.contains(name) || name.starts_with("passgenFlagOf_")
}

pub fn is_type(name: &str) -> bool {
    TYPES.contains(name)
}

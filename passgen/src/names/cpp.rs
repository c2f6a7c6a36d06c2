//! C++ names, which are those that mlir-tblgen gives.

use super::{camel, is_among, starting_with_letter};

/// With the lower-case macros of the C library, which are as unusable.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    errno linux unix stdin stdout stderr NULL EOF";

/// What the generated base class, or `mlir::Pass` under it, already declares.
const TAKEN_MEMBERS: &str = "options Base DerivedT Option ListOption Statistic classof clone \
    clonePass getArgument getArgumentName getContext getDependentDialects getDescription getName \
    getOperation getPassName getTypeID initialize resolveTypeID runOnOperation signalPassFailure";

/// The items of one pass, or of one of its former names.
pub struct PassNames {
    pub options: String,
    pub create: String,
    /// In the namespace `impl`.
    pub base: String,
    pub register: String,
    /// MLIR keeps this older spelling beside `register`.
    pub register_pass: String,
    /// What follows `GEN_PASS_DECL_`, `GEN_PASS_DEF_` and `GEN_PASS_REGISTRATION_`.
    pub macro_suffix: String,
}

impl PassNames {
    pub fn of(name: &str) -> Self {
        Self {
            options: format!("{name}Options"),
            create: format!("create{name}"),
            base: format!("{name}Base"),
            register: format!("register{name}"),
            register_pass: format!("register{name}Pass"),
            macro_suffix: name.to_ascii_uppercase(),
        }
    }
}

pub fn register_group(group: &str) -> String {
    format!("register{group}Passes")
}

/// The member for an option or statistic that gives only its flag.
pub fn member(flag: &str) -> String {
    match starting_with_letter("value", camel(flag)) {
        name if is_keyword(&name) || is_taken_member(&name) => name + "_",
        name => name,
    }
}

pub fn is_keyword(name: &str) -> bool {
    is_among(name, KEYWORDS)
}

pub fn is_taken_member(name: &str) -> bool {
    is_among(name, TAKEN_MEMBERS)
}

//! C++ names, which are those that mlir-tblgen gives.

use super::cpp_classes::Classes;
use super::{camel, is_among, starting_with_letter};
use crate::model::{Anchor, Model, Pass};
use crate::source::Text;

/// The header that the C functions of all groups share. No group's own has a `-` in its name.
pub const C_API_SUPPORT: &str = "passgen-c-api.h";

/// With the macros of the C library that one might choose as a name, which are as unusable.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    errno linux unix stdin stdout stderr NULL EOF NAN SNAN INFINITY HUGE_VAL NDEBUG BIG_ENDIAN \
    LITTLE_ENDIAN BYTE_ORDER CHAR_BIT INT_MAX INT_MIN UINT_MAX SIZE_MAX EINVAL ERANGE EDOM";

/// What the generated base class, or `mlir::Pass` under it, already declares.
const TAKEN_MEMBERS: &str = "options Base DerivedT Option ListOption Statistic classof clone \
    clonePass getArgument getArgumentName getContext getDependentDialects getDescription getName \
    getOperation getPassName getTypeID initialize resolveTypeID runOnOperation signalPassFailure \
    initializeOptions int64_t uint64_t size_t PassgenBool PassgenEnumList PassgenOldFlag \
    PassgenOptional PassgenOptionalOption PassgenOptionalParser passgenUpdate";

/// The types that a pass's class or the C functions see in place of an enum with the same name.
const TAKEN_TYPES: &str = "Pass OperationPass InterfacePass FILE";

/// The items of one pass, or of one of its former names.
pub struct PassNames {
    pub options: String,
    pub create: String,
    /// In the namespace `impl`.
    pub base: String,
    pub register: String,
    /// MLIR keeps this older spelling beside `register`.
    pub register_pass: String,
}

impl PassNames {
    pub fn of(name: &str) -> Self {
        Self {
            options: options_type(name),
            create: create(name),
            base: [name, "Base"].concat(),
            register: register(name),
            register_pass: ["register", name, "Pass"].concat(),
        }
    }
}

pub fn options_type(pass: &str) -> String {
    [pass, "Options"].concat()
}

pub fn create(pass: &str) -> String {
    ["create", pass].concat()
}

pub fn register(pass: &str) -> String {
    ["register", pass].concat()
}

/// A part of the generated file, which a source asks for by defining a macro.
#[derive(Clone, Copy)]
pub enum Section {
    Declaration,
    Definition,
    Registration,
}

impl Section {
    /// The macro for all passes at once. Definitions have none.
    pub fn of_group(self) -> &'static str {
        match self {
            Self::Declaration => "GEN_PASS_DECL",
            Self::Definition => "GEN_PASS_DEF",
            Self::Registration => "GEN_PASS_REGISTRATION",
        }
    }

    /// The macro for the pass called `name`.
    pub fn of(self, name: &str) -> String {
        [self.of_group(), "_", &name.to_ascii_uppercase()].concat()
    }
}

/// The files of one group.
#[derive(Clone, Copy)]
pub struct FileNames<'a> {
    pub group: &'a str,
}

impl FileNames<'_> {
    pub fn passes(self) -> String {
        format!("{}Passes.h.inc", self.group)
    }

    pub fn c_api(self) -> String {
        format!("{}Passes.capi.cpp.inc", self.group)
    }

    /// The base class of the pass called `name`, where each has a file.
    pub fn definition(self, name: &str) -> String {
        format!("{}Passes/{name}.h.inc", self.group)
    }
}

/// Names the values too, so that two projects can each have a `Mode`.
pub fn enum_guard<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> String {
    values.fold(format!("PASSGEN_ENUM_{name}"), |guard, value| guard + "_" + value)
}

/// The class from which the base class of `pass` derives. Fails with an anchor that has no class.
pub fn parent_class<'a>(model: &Model, pass: &'a Pass) -> Result<String, &'a Text> {
    let class = |name: &'a Text| Classes::of_anchors(model).class(name).ok_or(name);
    Ok(match (&pass.cpp.base, &pass.anchor) {
        (Some(written), _) => written.value.clone(),
        (None, Anchor::Any) => "::mlir::OperationPass<>".to_owned(),
        (None, Anchor::Operation(name)) => format!("::mlir::OperationPass<{}>", class(name)?),
        (None, Anchor::Interface(name)) => format!("::mlir::InterfacePass<{}>", class(name)?),
    })
}

/// The class of each dialect that `pass` may create, or else the dialect that has none.
pub fn dialect_classes<'a>(model: &Model, pass: &'a Pass) -> Vec<Result<String, &'a Text>> {
    let class = |name: &'a Text| Classes::of_dialects(model).class(name).ok_or(name);
    match &pass.cpp.dialects {
        Some(written) => written.iter().map(|class| Ok(class.value.clone())).collect(),
        None => pass.dialects.iter().map(class).collect(),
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
    let is_the_compilers = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]);
    is_the_compilers || is_among(name, KEYWORDS)
}

pub fn is_taken_member(name: &str) -> bool {
    is_among(name, TAKEN_MEMBERS) || name.starts_with("passgenFlagOf_")
}

/// Whether an enum that generated code declares cannot be called `name`.
pub fn is_taken_type(name: &str) -> bool {
    // MLIR's C types are global, and the C functions see them beside the enum.
    is_taken_member(name) || is_among(name, TAKEN_TYPES) || name.starts_with("Mlir")
}

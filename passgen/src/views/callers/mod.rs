//! What callers write in each language, for `passgen diff` to say whom a change breaks, and for
//! the site to show and to search.

mod c;
mod cpp;
mod nanobind;
mod python;
mod rust;
mod usage;

pub use cpp::Cpp;
pub use usage::{Call, Sample, Samples, Source, Usage};

use crate::check::Checked;
use crate::model::{Callee, Enum, Group, Host, OptionDef};

/// Every language that has callers, in the order in which reports and the site show them.
pub const LANGUAGES: &[&dyn Language] =
    &[&rust::Rust, &c::C, &Cpp, &python::Python, &nanobind::Nanobind];

/// The languages that reach a pass of any compiler, since they need only its flag.
pub const BY_FLAG: &[&dyn Language] = &[&python::Python];

/// Each language that can make the call `usage`, with its statements for that.
pub fn calls(usage: Usage) -> impl Iterator<Item = (&'static dyn Language, Call)> {
    let languages: &[&dyn Language] = match usage.job.settings.host {
        Host::Mlir if usage.callee.entry().is_from_tool => BY_FLAG,
        Host::Mlir => LANGUAGES,
        Host::Pliron => &[&rust::Rust],
    };
    languages.iter().filter_map(move |&language| Some((language, language.call(usage)?)))
}

/// The interface that the callers of one language see.
pub trait Language {
    /// Its name in a report, such as `C++`.
    fn name(&self) -> &'static str;

    /// What callers write for `subject`, or `None` if the language has no such thing. C names start
    /// with `prefix`.
    fn symbol(&self, subject: Subject, prefix: &str) -> Option<String>;

    /// The type that callers give for `option`.
    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType;

    /// Whether callers can say just what pipeline text can: they add a pass and a pipeline alike,
    /// set no code-only option, and have a value refused that the option's text no longer takes.
    fn follows_text(&self) -> bool {
        false
    }

    /// The statements that add a pass or pipeline to a `manager`, if the language can.
    fn call(&self, usage: Usage) -> Option<Call>;

    /// The part of such a call that sets one option, if the language can set it.
    fn setting(&self, usage: Usage, sample: &Sample) -> Option<String>;
}

/// A part of the interface that a language may have a symbol for.
///
/// A subject holds names and not definitions, because the name may be a former one.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// The function that registers the group with this name.
    Group(&'a str),
    /// The function that creates a pass, or adds a pipeline.
    Create(EntryNames<'a>),
    /// The function that registers an entry.
    Register(EntryNames<'a>),
    /// The setter or field by which callers set an option.
    Option { entry: EntryNames<'a>, flag: &'a str, name: &'a str },
    /// A field that is named after this option flag, and for which a former flag gives no alias.
    FieldWithoutAlias(&'a str),
    /// The type of an entry's options, if callers may initialize its fields by position.
    PositionalOptions(EntryNames<'a>),
    /// The type of an enum.
    Enum(EnumUse<'a>),
    /// The type of the enum with this name, if it is declared even when no option uses it.
    UnusedEnum(&'a str),
    /// The value of an enum that has this name.
    Value(EnumUse<'a>, &'a str),
    /// The same value, if its position in the enum is compiled into callers.
    NumberedValue(EnumUse<'a>, &'a str),
}

/// Everything from which the symbols of an entry can come.
#[derive(Clone, Copy)]
pub struct EntryNames<'a> {
    pub group: &'a str,
    pub flag: &'a str,
    pub name: &'a str,
    pub is_pipeline: bool,
    /// The hand-written C++ call that creates the entry.
    pub constructor: Option<&'a str>,
}

impl<'a> EntryNames<'a> {
    pub fn of(group: &'a Group, callee: Callee<'a>) -> Self {
        let constructor = callee.as_pass().and_then(|pass| pass.cpp.constructor.as_ref());
        Self {
            group: &group.name,
            flag: &callee.entry().flag,
            name: &callee.entry().name,
            is_pipeline: callee.as_pipeline().is_some(),
            constructor: constructor.map(|call| call.as_str()),
        }
    }
}

/// An enum, with the group of an option that uses it, if there is one.
#[derive(Clone, Copy)]
pub struct EnumUse<'a> {
    pub declared: &'a Enum,
    pub group: Option<&'a str>,
}

/// An option's type in one language. It is only ever compared, so `item` need not be valid code.
#[derive(PartialEq)]
pub struct OptionType {
    pub shape: passgen_runtime::Shape,
    pub item: String,
}

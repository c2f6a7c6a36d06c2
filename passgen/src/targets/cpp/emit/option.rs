//! How an option's type and values are spelled in C++.

use std::fmt::{self, Display};

use super::{owned_string, string};
use crate::check::{Checked, Item};
use crate::cpp_text::{self, Flag};
use crate::model::{Builtin, CustomType, Entry, Enum, EnumValue, OptionDef, Shape, Value};
use crate::source::Text;
use crate::targets::c::syntax::{constant, literal};

#[derive(Clone, Copy)]
pub struct CppOption<'a> {
    pub option: &'a OptionDef,
    pub item: Item<'a>,
    pub shape: Shape<Item<'a>>,
    /// Whether `item` is a map's key, of which the option's own C++ says nothing.
    is_key: bool,
}

impl<'a> CppOption<'a> {
    pub fn new(model: &'a Checked, option: &'a OptionDef) -> Self {
        let in_cpp = |item| match item {
            Item::Custom(CustomType { cpp_type: None, .. }) if option.cpp.ty.is_none() => {
                Item::Builtin(Builtin::String)
            }
            Item::PassManager => Item::Builtin(Builtin::Pipeline),
            item => item,
        };
        Self { option, item: in_cpp(model.item(option)), shape: model.shape(option), is_key: false }
    }

    /// Each option of `entry`.
    pub fn all(model: &'a Checked, entry: &'a Entry) -> Vec<Self> {
        entry.options.iter().map(|option| Self::new(model, option)).collect()
    }

    /// The same option, seen as one whose items are its keys, if it is a map.
    pub fn keys(self) -> Option<Self> {
        self.shape.key().map(|&key| self.of_key(key))
    }

    pub fn of_key(self, key: Item<'a>) -> Self {
        Self { item: key, is_key: true, ..self }
    }

    pub fn written_type(self) -> Option<&'a Text> {
        self.option.cpp.ty.as_ref().filter(|_| !self.is_key)
    }

    /// Whether only an `llvm::cl::parser` can read an item.
    pub fn is_foreign(self) -> bool {
        match (self.item, self.written_type()) {
            (Item::Builtin(_), None) => false,
            (Item::Builtin(_), Some(written)) => {
                cpp_text::exact_type(written).or(cpp_text::builtin_type(written)).is_none()
            }
            (Item::Enum(declared), written) => {
                declared.incomplete || written.is_some() || self.may_list_values()
            }
            (Item::Custom(_) | Item::PassManager | Item::Cpp, _) => true,
        }
    }

    /// Whether code can make an item that text cannot make again: a pass manager, whose passes need
    /// not be registered, or a value of a user's type.
    pub fn is_object(self) -> bool {
        match self.item {
            Item::Builtin(Builtin::Pipeline) => true,
            Item::Enum(_) => false,
            _ => self.is_foreign(),
        }
    }

    /// Whether the option's `cpp.flags` may give its parser a table of values.
    pub fn may_list_values(self) -> bool {
        let lists = |(flag, _): &(Flag, _)| matches!(flag, Flag::Values(_) | Flag::Unknown);
        self.flags().is_some_and(|flags| Flag::all(flags).is_none_or(|all| all.iter().any(lists)))
    }

    /// Whether the field is a `std::optional` only to tell that a required option is missing. One
    /// that is required by `cl::Required` has the type that mlir-tblgen gives it.
    pub fn is_wrapped(self) -> bool {
        let OptionDef { required, code_only, ty, .. } = self.option;
        *required
            && !code_only
            && ty.shape == Shape::One
            && !self.flags().is_some_and(Flag::requires)
    }

    /// The condition under which the struct `options` sets a required option, if its field can tell.
    pub fn is_set(self, options: &str) -> Option<String> {
        let field = format!("{options}.{}", self.option.name);
        let is_text = matches!(self.item, Item::Builtin(Builtin::String | Builtin::Path));
        match self.shape {
            Shape::One if !self.is_wrapped() => is_text.then(|| format!("!{field}.empty()")),
            Shape::One | Shape::Optional => Some(format!("{field}.has_value()")),
            Shape::List | Shape::Map(_) => Some(format!("!{field}.empty()")),
        }
    }

    /// The statement that moves the field of the struct `options` to the member.
    pub fn assignment(self, options: &str) -> impl Display {
        let (name, star) = (&self.option.name, if self.is_wrapped() { "*" } else { "" });
        fmt::from_fn(move |f| {
            let field = format_args!("std::move({star}{options}.{name})");
            write!(f, "this->{name} = {};", self.for_member(field))
        })
    }

    /// The type of the whole value.
    pub fn value_type(self) -> String {
        let item = self.item_type();
        match self.shape {
            Shape::Map(key) => format!("std::map<{}, {item}>", self.of_key(key).item_type()),
            Shape::One => item.to_owned(),
            Shape::Optional => format!("std::optional<{item}>"),
            Shape::List => format!("::llvm::SmallVector<{item}>"),
        }
    }

    pub fn is_list(self) -> bool {
        self.shape == Shape::List
    }

    pub fn item_type(self) -> &'a str {
        match (self.written_type(), self.item) {
            (Some(written), _)
            | (None, Item::Custom(CustomType { cpp_type: Some(written), .. })) => written,
            (None, Item::Enum(declared)) => declared.cpp_type.as_ref().unwrap_or(&declared.name),
            (None, item) => item.in_text().row().cpp,
        }
    }

    /// Its declaration in the options struct, which always gives it a value.
    pub fn field(self) -> String {
        let (item, name) = (self.item_type(), &self.option.name);
        let ty = self.value_type();
        let ty = if self.is_wrapped() { format!("std::optional<{ty}>") } else { ty };
        match self.default() {
            None => format!("{ty} {name}{{}};"),
            // The expression may be anything that converts to an `ArrayRef`.
            Some(list) if self.is_list() && !list.starts_with('{') => {
                format!("{ty} {name} = {ty}(::llvm::ArrayRef<{item}>({list}));")
            }
            Some(value) => format!("{ty} {name} = {value};"),
        }
    }

    /// An expression for the value that its field starts with.
    pub fn starting_value(self) -> String {
        format!("[] {{ {} return {}; }}()", self.field(), self.option.name)
    }

    /// Whether its member holds items of the type `BoolItem`.
    pub fn is_bool_list(self) -> bool {
        self.is_list() && !self.option.code_only && self.item_type() == "bool"
    }

    /// `value`, which has the type of the field, in a form that the member takes.
    fn for_member(self, value: impl Display) -> impl Display {
        let list = "::llvm::SmallVector<PASSGEN_SUPPORT::BoolItem>";
        fmt::from_fn(move |f| {
            if self.is_bool_list() {
                write!(f, "{list}(::llvm::ArrayRef<bool>({value}))")
            } else {
                value.fmt(f)
            }
        })
    }

    /// What follows the flag and the help among the arguments of its member in the base class.
    pub fn modifiers(self) -> impl Iterator<Item = String> {
        let item = self.item_type();
        let default = self.default().map(|default| match self.shape {
            Shape::Map(_) => {
                format!("::llvm::cl::init({}({default}))", self.value_type())
            }
            Shape::One => format!("::llvm::cl::init({default})"),
            Shape::Optional => format!("::llvm::cl::init(std::optional<{item}>({default}))"),
            Shape::List => {
                let item = if self.is_bool_list() { "PASSGEN_SUPPORT::BoolItem" } else { item };
                format!("::llvm::cl::list_init<{item}>({})", self.for_member(default))
            }
        });
        let values = match (self.item, self.shape.key()) {
            (Item::Enum(declared), None) => {
                Some(values_modifier(declared, |_, value| self.enumerator(value)))
            }
            _ => None,
        };
        [default, values, self.flags().map(str::to_owned)].into_iter().flatten()
    }

    pub fn enumerator(self, value: &EnumValue) -> String {
        let ty = match self.item {
            Item::Enum(declared) if let Some(ty) = &declared.cpp_type => ty,
            _ => self.item_type(),
        };
        value
            .cpp_value
            .as_ref()
            .map_or_else(|| format!("{ty}::{}", value.name), ToString::to_string)
    }

    /// The same as an item of this option, whose C++ type may be other than the enum's.
    pub fn enumerator_as_item(self, value: &EnumValue) -> String {
        let enumerator = self.enumerator(value);
        if value.cpp_value.is_none() && self.written_type().is_none() {
            return enumerator;
        }
        format!("static_cast<{}>({enumerator})", self.item_type().trim_start_matches("enum "))
    }

    /// The condition under which `value`, an item of this enum option, has one of these `flags`.
    pub fn is_among(self, value: &str, flags: &[String]) -> String {
        let all = if let Item::Enum(declared) = self.item { &declared.values[..] } else { &[] };
        let among = all.iter().filter(|known| flags.contains(&known.flag.value));
        let tests: Vec<_> =
            among.map(|known| format!("{value} == {}", self.enumerator(known))).collect();
        if tests.is_empty() { "false".to_owned() } else { tests.join(" || ") }
    }

    /// The expression for one item, or for a list in braces.
    pub fn value(self, value: &Value) -> String {
        match (value, self.item) {
            (Value::List(items), _) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                format!("{{{}}}", items.join(", "))
            }
            (Value::Map(entries), _) if let Some(keys) = self.keys() => {
                let entries: Vec<_> = (entries.iter())
                    .map(|(key, value)| format!("{{{}, {}}}", keys.value(key), self.value(value)))
                    .collect();
                let pair = format!("std::pair<const {}, {}>", keys.item_type(), self.item_type());
                format!("std::initializer_list<{pair}>{{{}}}", entries.join(", "))
            }
            (Value::Text(text), Item::Builtin(Builtin::Char)) => {
                let code = text.bytes().next().unwrap_or_default();
                format!("'{}'", code.escape_ascii())
            }
            (Value::Text(text), Item::Builtin(Builtin::Pipeline)) => pipeline(text),
            (Value::Integer(_) | Value::Float(_), Item::Builtin(Builtin::F32))
                if self.written_type().is_none() =>
            {
                format!("float({})", constant(value))
            }
            _ if let Some((_, known)) = self.item.enum_value(value) => self.enumerator(known),
            (Value::Text(text), Item::Custom(_) | Item::Cpp) => self.parsed(text),
            (Value::Text(text), _) => owned_string(text),
            _ => constant(value),
        }
    }

    /// `None` where a value-initialized member is right already.
    pub fn default(self) -> Option<String> {
        match (&self.option.cpp.default, self.option.default.as_deref()) {
            (Some(written), _) => Some(written.value.clone()),
            (None, Some(Value::List(items))) if items.is_empty() => None,
            (None, Some(Value::Map(entries))) if entries.is_empty() => None,
            (None, default) => default.map(|value| self.value(value)),
        }
    }

    fn flags(self) -> Option<&'a str> {
        let written = self.option.cpp.flags.as_ref()?;
        Some(written.trim().trim_end_matches(',')).filter(|flags| !flags.is_empty())
    }

    /// A value of a user's type, which only its `llvm::cl::parser` can make from `text`.
    fn parsed(self, text: &str) -> String {
        let (ty, flag) = (self.item_type(), literal(&self.option.flag));
        // A table of values may be among them.
        let flags = self.flags().map(|flags| format!(", {flags}")).unwrap_or_default();
        let failure =
            literal(&format!("the default of the option `{}` is not valid", self.option.flag));
        format!(
            "[]() -> {ty} {{
        ::mlir::detail::PassOptions owner;
        ::mlir::detail::PassOptions::Option<{ty}> parsed(owner, {flag}{flags});
        if (parsed.addOccurrence(0, {flag}, {}))
          ::llvm::report_fatal_error({failure});
        return parsed.getValue();
      }}()",
            string(text),
        )
    }
}

/// The modifier that gives an option the values of an enum. `spell` takes each with its position.
pub fn values_modifier(declared: &Enum, spell: impl Fn(usize, &EnumValue) -> String) -> String {
    let entries = declared.values.iter().enumerate().map(|(position, value)| {
        let (flag, help) = (literal(&value.flag), string(&value.help));
        format!("\n          clEnumValN({}, {flag}, {help})", spell(position, value))
    });
    format!("::llvm::cl::values({})", entries.collect::<Vec<_>>().join(","))
}

/// A pass manager with the steps in `text`. It stays empty if one of them is not registered, as
/// happens when MLIR creates a pass in order to register it.
fn pipeline(text: &str) -> String {
    format!(
        "[] {{
        ::mlir::OpPassManager steps;
        if (::llvm::failed(::mlir::parsePassPipeline({}, steps, ::llvm::nulls())))
          steps.clear();
        return steps;
      }}()",
        string(text),
    )
}

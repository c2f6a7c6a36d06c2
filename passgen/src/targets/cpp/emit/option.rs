//! How an option's type and values are spelled in C++.

use super::string;
use crate::check::{Checked, Item};
use crate::model::{Builtin, CustomType, EnumValue, OptionDef, Shape, Value};
use crate::targets::c::syntax::{constant, literal};

#[derive(Clone, Copy)]
pub struct CppOption<'a> {
    pub option: &'a OptionDef,
    pub item: Item<'a>,
}

impl<'a> CppOption<'a> {
    pub fn new(model: &'a Checked, option: &'a OptionDef) -> Self {
        let item = match model.item(option) {
            Item::Custom(CustomType { cpp_type: None, .. }) if option.cpp.ty.is_none() => {
                Item::Builtin(Builtin::String)
            }
            item => item,
        };
        Self { option, item }
    }

    pub fn item_type(self) -> &'a str {
        match (&self.option.cpp.ty, self.item) {
            (Some(written), _)
            | (None, Item::Custom(CustomType { cpp_type: Some(written), .. })) => written,
            (None, Item::Enum(declared)) => declared.cpp_type.as_ref().unwrap_or(&declared.name),
            (None, item) => item.in_text().row().cpp,
        }
    }

    /// Its declaration in the options struct, which always gives it a value.
    pub fn field(self) -> String {
        let (item, name) = (self.item_type(), &self.option.name);
        let ty = match self.option.ty.shape {
            Shape::One => item.to_owned(),
            Shape::Optional => format!("std::optional<{item}>"),
            Shape::List => format!("::llvm::SmallVector<{item}>"),
        };
        match self.default() {
            None => format!("{ty} {name}{{}};"),
            // The expression may be anything that converts to an `ArrayRef`.
            Some(list) if self.option.ty.shape == Shape::List && !list.starts_with('{') => {
                format!("{ty} {name} = {ty}(::llvm::ArrayRef<{item}>({list}));")
            }
            Some(value) => format!("{ty} {name} = {value};"),
        }
    }

    /// Whether its member holds `PassgenBool` items.
    pub fn is_bool_list(self) -> bool {
        self.option.ty.shape == Shape::List && self.item_type() == "bool"
    }

    /// `value`, which has the type of the field, in a form that the member takes.
    pub fn for_member(self, value: &str) -> String {
        if self.is_bool_list() {
            format!("::llvm::SmallVector<PassgenBool>(::llvm::ArrayRef<bool>({value}))")
        } else {
            value.to_owned()
        }
    }

    /// What follows the flag among the arguments of its member in the base class.
    pub fn modifiers(self) -> Vec<String> {
        let item = self.item_type();
        let mut modifiers = vec![format!("::llvm::cl::desc({})", string(&self.option.help))];
        modifiers.extend(self.default().map(|default| match self.option.ty.shape {
            Shape::One => format!("::llvm::cl::init({default})"),
            Shape::Optional => format!("::llvm::cl::init(std::optional<{item}>({default}))"),
            Shape::List if self.is_bool_list() => {
                format!("::llvm::cl::list_init<PassgenBool>({})", self.for_member(&default))
            }
            Shape::List => format!("::llvm::cl::list_init<{item}>({default})"),
        }));
        if let Item::Enum(declared) = self.item {
            let entries = declared.values.iter().map(|value| {
                let (flag, help) = (literal(&value.flag), string(&value.help));
                format!("\n          clEnumValN({}, {flag}, {help})", self.enumerator(value))
            });
            modifiers
                .push(format!("::llvm::cl::values({})", entries.collect::<Vec<_>>().join(",")));
        }
        modifiers.extend(self.flags().map(str::to_owned));
        modifiers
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

    /// The expression for one item, or for a list in braces.
    pub fn value(self, value: &Value) -> String {
        match (value, self.item) {
            (Value::List(items), _) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                format!("{{{}}}", items.join(", "))
            }
            (Value::Text(flag), Item::Enum(declared))
                if let Some(value) =
                    declared.values.iter().find(|known| known.flag.value == *flag) =>
            {
                self.enumerator(value)
            }
            (Value::Text(text), Item::Custom(_) | Item::Cpp) => self.parsed(text),
            (Value::Text(text), _) if text.contains('\0') => format!("{}.str()", string(text)),
            _ => constant(value),
        }
    }

    /// `None` where a value-initialized member is right already.
    fn default(self) -> Option<String> {
        match (&self.option.cpp.default, self.option.default.as_deref()) {
            (Some(written), _) => Some(written.value.clone()),
            (None, Some(Value::List(items))) if items.is_empty() => None,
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

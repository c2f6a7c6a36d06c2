//! One option as a field of Rust: its type, its default, and how it is set, printed and parsed.

use super::syntax::literal;
use super::{Context, Paths, UserOption};
use crate::check::Item;
use crate::model::names::type_name;
use crate::model::{Builtin, CustomType, OptionDef, Shape, Value};
use crate::targets::rust::names::member;

/// Goes on a function that converts a constant, whose type passgen does not know.
pub const ALLOW_CONVERSIONS: &str =
    "#[allow(unused_parens, clippy::complexity, clippy::pedantic, clippy::style)]";

/// An option as Rust sees it.
pub struct Field<'a> {
    pub option: &'a OptionDef,
    pub name: String,
    shape: Shape<Element<'a>>,
    pub item: Element<'a>,
    user: Option<&'a UserOption>,
    paths: &'a Paths,
}

/// The type of an option's items, or of its keys.
pub struct Element<'a> {
    /// A foreign item is a string here.
    item: Item<'a>,
    pub ty: String,
    paths: &'a Paths,
}

impl<'a> Element<'a> {
    fn new(paths: &'a Paths, item: Item<'a>, user_type: Option<&String>) -> Self {
        let item = if item.is_foreign() { Item::Builtin(Builtin::String) } else { item };
        let ty = match (item, user_type) {
            (Item::Enum(_) | Item::Custom(_), Some(ty)) => ty.clone(),
            (Item::Enum(declared), _) => type_name(&declared.name),
            (Item::Custom(CustomType { rust_type: Some(path), .. }), _) => path.value.clone(),
            (Item::Builtin(Builtin::Path), _) => "::std::path::PathBuf".to_owned(),
            (Item::Builtin(Builtin::Pipeline), _) => format!("{}::Pipeline", paths.runtime),
            (Item::Builtin(builtin), _) if builtin != Builtin::String => {
                builtin.row().rust.to_owned()
            }
            _ => paths.string.to_owned(),
        };
        Self { item, ty, paths }
    }

    /// Whether a setter takes whatever converts into the type, such as a `&str`.
    fn converts(&self) -> bool {
        matches!(self.item, Item::Builtin(Builtin::String | Builtin::Path))
    }

    fn is_path(&self) -> bool {
        matches!(self.item, Item::Builtin(Builtin::Path))
    }

    /// The type that a setter takes.
    fn parameter(&self) -> String {
        if self.converts() {
            format!("impl {}<{}>", self.paths.into, self.ty)
        } else {
            self.ty.clone()
        }
    }

    /// Turns the `value` that a setter takes into the type.
    fn stored(&self, value: &str) -> String {
        if self.converts() { format!("{value}.into()") } else { value.to_owned() }
    }

    /// Makes `value` printable.
    fn shown(&self, value: &str) -> String {
        if self.is_path() { format!("{value}.display()") } else { value.to_owned() }
    }

    /// The expression for one item of the declared default of the option `flag`.
    pub fn literal(&self, flag: &str, value: &Value) -> String {
        let (ty, text) = (&self.ty, value.to_string());
        match self.item {
            _ if self.converts() && text.is_empty() => format!("{ty}::new()"),
            _ if self.converts() => format!("{ty}::from({})", literal(&text)),
            Item::Builtin(Builtin::Char) => format!("'{}'", text.escape_default()),
            Item::Builtin(builtin) if builtin != Builtin::Pipeline => text,
            item if let Some((_, value)) = item.enum_value(value) => {
                format!("{ty}::{}", type_name(&value.name))
            }
            _ => self.parsed(flag, &literal(&text)),
        }
    }

    /// The item that the expression `constant` gives. No constant can be a pipeline, but its text.
    fn constant(&self, flag: &str, constant: &str) -> String {
        match self.item {
            Item::Builtin(Builtin::Pipeline) => self.parsed(flag, constant),
            _ if self.converts() => format!("{}::into({constant})", self.paths.into),
            _ => constant.to_owned(),
        }
    }

    fn parsed(&self, flag: &str, text: &str) -> String {
        format!("{}::custom_default({}, {text})", self.paths.runtime, literal(flag))
    }

    /// What a field with no default starts as. A user's enum need not have a `Default`.
    fn blank(&self) -> String {
        match self.item {
            Item::Enum(declared) if let Some(first) = declared.values.first() => {
                format!("{}::{}", self.ty, type_name(&first.name))
            }
            _ => format!("<{} as {}>::default()", self.ty, self.paths.default),
        }
    }
}

impl<'a> Field<'a> {
    pub fn new(cx: Context<'a>, option: &'a OptionDef) -> Self {
        let Context { model, paths, user } = cx;
        let user = user.options.get(&*option.flag);
        let (shape, item) = model.storage(option);
        let item = Element::new(paths, item, user.map(|user| &user.item));
        let shape = shape.with_key(|&key| Element::new(paths, key, user.map(|user| &user.key)));
        Self { option, name: member(&option.flag), shape, item, user, paths }
    }

    pub fn ty(&self) -> String {
        let item = &self.item.ty;
        match &self.shape {
            Shape::Map(_) if let Some(user) = self.user => user.field.clone(),
            Shape::Map(key) => format!("::std::collections::BTreeMap<{}, {item}>", key.ty),
            Shape::One => item.clone(),
            Shape::Optional => format!("{}<{item}>", self.paths.option),
            Shape::List => format!("{}<{item}>", self.paths.vec),
        }
    }

    /// The field's type, without the `Option` around an optional.
    pub fn value_type(&self) -> String {
        if let Shape::Optional = self.shape { self.item.ty.clone() } else { self.ty() }
    }

    /// The items of the declared default, if they are of the user's own type.
    pub fn custom_defaults(&self) -> impl Iterator<Item = &Value> {
        let is_parsed =
            matches!(self.item.item, Item::Custom(_)) && self.option.rust_default.is_none();
        let default = self.option.default.iter().filter(move |_| is_parsed);
        default.flat_map(|value| self.option.ty.without_keys(value.items()))
    }

    /// The default, as what comes before its items, the items, and what comes after.
    pub fn default(&self) -> (String, Vec<String>, &'static str) {
        let Self { option, item, paths, .. } = self;
        let spell = |value: &Value| item.literal(&option.flag, value);
        let whole = match (option.default.as_deref(), &self.shape) {
            _ if let Some(code) = &option.rust_default => {
                self.user.map_or_else(|| self.constant(code), |user| user.default.clone())
            }
            (Some(Value::Map(entries)), Shape::Map(key)) if !entries.is_empty() => {
                let entries = entries.iter().map(|(name, value)| {
                    format!("({}, {})", key.literal(&option.flag, name), spell(value))
                });
                return ("[".to_owned(), entries.collect(), "].into_iter().collect()");
            }
            (_, Shape::Map(_)) => format!("<{} as {}>::default()", self.ty(), paths.default),
            (Some(Value::List(items)), _) if !items.is_empty() => {
                let items = items.iter().map(|item| spell(item));
                return (format!("{}[", paths.vec_macro), items.collect(), "]");
            }
            (_, Shape::List) => format!("{}::new()", paths.vec),
            (Some(value), Shape::One) => spell(value),
            (None, Shape::One) => item.blank(),
            (Some(value), Shape::Optional) => format!("{}({})", paths.some, spell(value)),
            (None, Shape::Optional) => paths.none.to_owned(),
        };
        (whole, Vec::new(), "")
    }

    /// The field's value for the expression `constant`. A list or a map takes an array or a slice.
    pub fn constant(&self, constant: &str) -> String {
        let Self { item, paths, .. } = self;
        let flag = &self.option.flag;
        let each = |from: &str, to: String| {
            let conversion =
                if from == to { String::new() } else { format!(".map(|{from}| {to})") };
            format!("({constant}).iter().cloned(){conversion}.collect()")
        };
        match &self.shape {
            Shape::Map(key) => {
                let (key, value) = (key.constant(flag, "key"), item.constant(flag, "value"));
                each("(key, value)", format!("({key}, {value})"))
            }
            Shape::List => each("item", item.constant(flag, "item")),
            Shape::Optional => match item.constant(flag, constant) {
                // `Into` takes both a value and an `Option`.
                same if same == constant => format!("{}::into({constant})", paths.into),
                converted => format!("{}({converted})", paths.some),
            },
            Shape::One => item.constant(flag, constant),
        }
    }

    /// The name and the type of the setter's parameter, and what the setter stores.
    pub fn setter(&self) -> (&'static str, String, String) {
        let Self { item, paths: Paths { into, into_iterator, some, .. }, .. } = self;
        let iterator = |item: String| format!("impl {into_iterator}<Item = {item}>");
        match &self.shape {
            Shape::Map(key) => {
                let pair = format!("({}, {})", key.stored("key"), item.stored("value"));
                let each = (key.converts() || item.converts())
                    .then(|| format!(".map(|(key, value)| {pair})"));
                let ty = iterator(format!("({}, {})", key.parameter(), item.parameter()));
                (
                    "entries",
                    ty,
                    format!("entries.into_iter(){}.collect()", each.unwrap_or_default()),
                )
            }
            Shape::One => ("value", item.parameter(), item.stored("value")),
            Shape::Optional => {
                ("value", item.parameter(), format!("{some}({})", item.stored("value")))
            }
            Shape::List => {
                let each =
                    if item.converts() { format!(".map({into}::into)") } else { String::new() };
                (
                    "values",
                    iterator(item.parameter()),
                    format!("values.into_iter(){each}.collect()"),
                )
            }
        }
    }

    /// The expression for the runtime's `Value` of the field.
    pub fn value(&self) -> String {
        let function = match self.shape {
            Shape::One => "one",
            Shape::Optional | Shape::List => "all",
            Shape::Map(_) => "map",
        };
        format!("{}::Value::{function}({})", self.paths.runtime, self.printable())
    }

    /// The method call that hands the field to the runtime's `Call`, for the option `target`.
    pub fn argument(&self, target: &str) -> String {
        let method = match self.shape {
            Shape::One => "one",
            Shape::Optional => "optional",
            Shape::List => "list",
            Shape::Map(_) => "map",
        };
        format!(".{method}({target}, {})", self.printable())
    }

    /// The items of the field, as something to iterate over.
    pub fn items(&self) -> String {
        if matches!(self.shape, Shape::One) {
            format!("[{}]", self.printable())
        } else {
            self.printable()
        }
    }

    /// Borrows the field as items that have `Display`, which a path lacks.
    pub fn printable(&self) -> String {
        let (own, item) = (format!("self.{}", self.name), &self.item);
        let displayed = if item.is_path() { ".map(|path| path.display())" } else { "" };
        match &self.shape {
            Shape::One => format!("&{}", item.shown(&own)),
            Shape::Optional => format!("{own}.as_ref(){displayed}"),
            Shape::List if item.is_path() => format!("{own}.iter(){displayed}"),
            Shape::Map(key) if key.is_path() || item.is_path() => {
                let (key, value) = (key.shown("key"), item.shown("value"));
                format!("{own}.iter().map(|(key, value)| ({key}, {value}))")
            }
            Shape::List | Shape::Map(_) => format!("&{own}"),
        }
    }

    /// The statement that stores the runtime's `value` in the field.
    pub fn assignment(&self) -> String {
        let conversion = match self.shape {
            Shape::Map(_) => "to_map",
            Shape::One => "to_one",
            Shape::Optional => "to_optional",
            Shape::List => "to_list",
        };
        format!("self.{} = value.{conversion}()?", self.name)
    }
}

//! Lifts an option's type, default and flags.

use super::Lifter;
use crate::cpp_text::{self, Code, Constant, Flag, Row};
use crate::model::{Builtin, OptionDef, Scalar, Shape, Type, Value};
use crate::read::tablegen::OptionRecord;
use crate::source::{Span, Text};

/// What the expressions of one option are read as.
#[derive(Clone, Copy)]
enum Item<'a> {
    Builtin(Builtin),
    Enum(&'a [Row<'a>]),
    Cpp,
}

impl Lifter<'_> {
    pub(super) fn option(&mut self, record: OptionRecord, pass: &str) -> OptionDef {
        let OptionRecord { cpp_name, argument, ty, default, description, flags, is_list } = record;
        let ty = trimmed(&ty);
        let all = Flag::all(&flags).unwrap_or_default();
        // An argument that is not understood may add values, or set the default again.
        let is_clear = !all.iter().any(|(flag, _)| matches!(flag, Flag::Unknown));
        let sole = |wanted: fn(&Flag) -> bool| {
            let mut found = all.iter().enumerate().filter(|(_, (flag, _))| wanted(flag));
            let (at, (flag, _)) = found.next().filter(|_| is_clear && found.next().is_none())?;
            Some((at, flag))
        };
        let mut lifted = Vec::new();

        let table = sole(|flag| matches!(flag, Flag::Values(_)));
        let (item, scalar, cpp_type) = match (cpp_text::builtin_type(&ty), table) {
            (Some(builtin), _) => {
                let written = (*ty != builtin.row().cpp).then(|| ty.clone());
                (Item::Builtin(builtin), Scalar::Builtin(builtin), written)
            }
            (None, Some((at, Flag::Values(rows)))) if !rows.is_empty() && is_name(&ty) => {
                lifted.push(at);
                (Item::Enum(rows), Scalar::Named(self.enumeration(&ty, rows, &flags, pass)), None)
            }
            _ => (Item::Cpp, Scalar::Cpp, Some(ty.clone())),
        };
        let shape = if is_list { Shape::List } else { Shape::One };
        let mut option =
            OptionDef::new(argument, cpp_name, ty.span.holding(Type::new(shape, scalar)));
        description.trim().clone_into(&mut option.help);
        option.cpp.ty = cpp_type;

        match sole(|flag| matches!(flag, Flag::Init(_) | Flag::ListInit(_))) {
            _ if !default.trim().is_empty() => set_default(&mut option, item, trimmed(&default)),
            // Anything but a literal may name what is not yet declared where the options struct is.
            Some((at, Flag::Init(code)))
                if !is_list && matches!(value(item, code), Some((_, true))) =>
            {
                lifted.push(at);
                let text = self.part(&flags, code).holding(code.text().to_owned());
                set_default(&mut option, item, text);
            }
            Some((at, Flag::ListInit(codes))) if is_list => {
                let literal = |code: &Code| match value(item, code)? {
                    (value, true) => Some(self.part(&flags, code).holding(value)),
                    _ => None,
                };
                if let Some(items) = codes.iter().map(literal).collect() {
                    lifted.push(at);
                    option.default = Some(flags.span.holding(Value::List(items)));
                }
            }
            // C++ starts it at the enumerator that is zero, which the table does not tell.
            _ if matches!(item, Item::Enum(_)) && !is_list => {
                let name = ty.strip_prefix("enum ").unwrap_or(&ty);
                option.cpp.default = Some(default.span.holding(format!("{name}{{}}")));
            }
            _ => {}
        }

        // The flag stays among the others, as the C++ of mlir-tblgen has it.
        option.required = Flag::requires(&flags);

        let kept = all.iter().enumerate().filter(|(at, _)| !lifted.contains(at));
        let kept: Vec<_> = kept.map(|(_, (_, code))| code.text()).collect();
        let rest = if lifted.is_empty() { flags.value.clone() } else { kept.join(", ") };
        option.cpp.flags = Some(flags.span.holding(rest)).filter(|rest| !rest.trim().is_empty());
        option
    }

    /// The place of `code` within `whole`, or of all of `whole` if that was escaped or computed.
    pub(super) fn part(&self, whole: &Text, code: &Code) -> Span {
        let (file, bytes) = (whole.span.file, whole.span.bytes());
        let written = self.sources.get(file).text.get(bytes.clone());
        // The text stands after `"` or `[{`, unless it is part of a larger expression.
        let find = |source: &str| {
            let is_at =
                |at: &usize| source.get(*at..).is_some_and(|rest| rest.starts_with(whole.as_str()));
            (0..=2).find(is_at).or_else(|| source.find(whole.as_str()))
        };
        written.and_then(find).map_or(whole.span, |offset| {
            let start = bytes.start + offset;
            Span::new(file, start + code.bytes().start..start + code.bytes().end)
        })
    }
}

fn set_default(option: &mut OptionDef, item: Item, text: Text) {
    let code = Code::new(&text).filter(|_| option.ty.shape == Shape::One);
    let known = code.and_then(|code| value(item, &code));
    let is_literal = matches!(known, Some((_, true)));
    option.default = known.map(|(value, _)| text.span.holding(value));
    option.cpp.default = (!is_literal).then_some(text);
}

/// The value that `code` gives an item, and whether that value says all that `code` does.
fn value(item: Item, code: &Code) -> Option<(Value, bool)> {
    match item {
        Item::Builtin(builtin) => {
            let constant = Constant::of(code)?;
            Some((constant.converted(builtin)?, constant.is_literal && constant.suits(builtin)))
        }
        Item::Enum(rows) => {
            let row = rows.iter().find(|row| row.value.is_same_value(code))?;
            // A repeated flag would stand for its first row.
            let is_clear = rows.iter().filter(|other| other.flag == row.flag).count() == 1;
            Some((Value::Text(row.flag.clone()), is_clear))
        }
        Item::Cpp => None,
    }
}

/// Whether `ty` names a type and no more, unlike `Mode, ModeParser`.
fn is_name(ty: &str) -> bool {
    Code::new(ty.strip_prefix("enum ").unwrap_or(ty)).and_then(|code| code.path()).is_some()
}

/// A comment or a directive needs its line end.
fn trimmed(text: &Text) -> Text {
    let needs_lines = text.contains("//") || text.contains('#');
    text.span.holding(if needs_lines { text.as_str() } else { text.trim() }.to_owned())
}

//! This module prints values and types, for `!repr`, `dump` and messages.

use super::Evaluator;
use super::value::{RecordId, Value};
use crate::read::tablegen::Result;
use crate::read::tablegen::limits::VALUE;
use crate::read::tablegen::syntax::tree::Type;
use crate::source::Span;

/// A message quotes this many bytes of a value.
const LONGEST_QUOTE: usize = 60;

impl Evaluator<'_> {
    pub fn type_text(&self, ty: &Type) -> String {
        match ty {
            Type::Bit => "bit".to_owned(),
            Type::Bits(width) => format!("bits<{width}>"),
            Type::Int => "int".to_owned(),
            Type::String => "string".to_owned(),
            Type::Dag => "dag".to_owned(),
            Type::List(element) => format!("list<{}>", self.type_text(element)),
            Type::Named(name) => self.names[**name].to_owned(),
        }
    }

    /// Describes `value` for a message, as in "the integer `3`".
    pub fn describe(&self, value: &Value) -> String {
        let kind = match value {
            Value::Unset => "the unset value",
            Value::Int(_) => "the integer",
            Value::Bits(_) => "the bits",
            Value::String(_) => "the string",
            Value::List(_) => "the list",
            Value::Dag(_) => "the dag",
            Value::Record(_) => "the record",
        };
        let mut text = String::new();
        self.print(value, Style::Message, &mut text);
        if text.len() > LONGEST_QUOTE {
            text.truncate(text.floor_char_boundary(LONGEST_QUOTE));
            text.push('…');
        }
        format!("{kind} `{text}`")
    }

    /// What `!repr` gives: a record with its fields, and any other value as it is written.
    pub fn repr(&mut self, value: &Value, at: Span) -> Result<String> {
        let mut text = String::new();
        self.budget.work(value.weight(), at)?;
        self.print(value, Style::Repr, &mut text);
        if let Value::Record(record) = value {
            self.print_body(*record, at, &mut text)?;
        }
        Ok(text)
    }

    fn print_body(&mut self, record: RecordId, at: Span, text: &mut String) -> Result<()> {
        let layout = self.record(record).layout.clone();
        self.budget.work(layout.parts.len(), at)?;
        let classes = layout.ancestors().into_iter().map(|class| &self.names[class]);
        let classes = classes.collect::<Vec<_>>().join(" ");
        text.extend([if classes.is_empty() { " {" } else { " {\t// " }, &classes, "\n"]);
        for (index, field) in layout.fields.iter().enumerate() {
            let value = self.field_at(record, index, at)?;
            self.budget.work(value.weight(), at)?;
            let ty = if value.is_code() { "code".to_owned() } else { self.type_text(field.ty) };
            text.extend(["  ", &ty, " ", &self.names[field.name], " = "]);
            self.print(&value, Style::Repr, text);
            text.push_str(";\n");
            VALUE.check(text.len(), at)?;
        }
        text.push_str("}\n");
        Ok(())
    }

    /// Stops soon after the text is too long for its `style`.
    fn print(&self, value: &Value, style: Style, text: &mut String) {
        let (open, sequence, close) = match value {
            Value::Unset => return text.push('?'),
            Value::Int(number) => return text.push_str(&number.to_string()),
            Value::String(string) if string.is_code => {
                return text.extend(["[{", &string.text, "}]"]);
            }
            Value::String(string) => return text.extend(["\"", &string.text, "\""]),
            Value::Record(record)
                if style == Style::Message
                    && let Some(class) = self.record(*record).layout.parts[0].class =>
            {
                return text.extend([&self.names[class], "<…>"]);
            }
            Value::Record(record) => return text.push_str(self.record_name(*record)),
            Value::Bits(bits) => ("{ ", bits, " }"),
            Value::List(list) => ("[", list, "]"),
            Value::Dag(dag) => ("(", dag, ")"),
        };
        text.push_str(open);
        let count = sequence.items.len();
        for index in 0..count {
            if text.len() > if style == Style::Message { LONGEST_QUOTE } else { VALUE.most } {
                return;
            }
            text.push_str(match (index, value) {
                (0, _) => "",
                (1, Value::Dag(_)) => " ",
                _ => ", ",
            });
            let index = if let Value::Bits(_) = value { count - 1 - index } else { index };
            self.print(&sequence.items[index], style, text);
            if let Some(Some(label)) = sequence.labels.get(index) {
                text.extend([":$", &label.text]);
            }
        }
        text.push_str(close);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Repr,
    Message,
}

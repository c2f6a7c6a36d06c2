//! This module finds the pass records, and reads the fields that mlir-tblgen reads from them.

use std::cmp::Ordering;

use super::Evaluator;
use super::value::{RecordId, Value};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::{Error, OptionRecord, PassRecord, Result, StatisticRecord};
use crate::source::{Span, Text};

impl Evaluator<'_> {
    pub fn passes(&mut self) -> Result<Vec<PassRecord>> {
        let mut passes = Vec::new();
        // Reading a pass can add records.
        let mut next = 0;
        while let Some(id) = self.records.get(next).map(|record| record.id) {
            next += 1;
            if id.index == id.original && self.derives_from(id, Name::PASS_BASE) {
                match self.pass(id) {
                    Ok(pass) => passes.push(pass),
                    Err(error) => self.recover::<()>(Err(self.within(error, id)))?,
                }
                self.forget_values(id);
            }
        }
        passes.sort_unstable_by(|a, b| record_order(&a.name, &b.name));
        Ok(passes)
    }

    fn pass(&mut self, id: RecordId) -> Result<PassRecord> {
        self.budget.allocate::<PassRecord>(2, self.record(id).span)?;
        Ok(PassRecord {
            name: self.record(id).span.holding(self.record_name(id).to_owned()),
            argument: self.text_field(id, "argument")?,
            base_class: self.text_field(id, "baseClass")?,
            summary: self.text_field(id, "summary")?,
            description: self.text_field(id, "description")?,
            constructor: self.text_field(id, "constructor")?,
            dependent_dialects: self.list_field(
                id,
                "dependentDialects",
                |evaluator, dialect, at| evaluator.owned_text(dialect, id, at),
            )?,
            options: self.list_field(id, "options", Self::option)?,
            statistics: self.list_field(id, "statistics", Self::statistic)?,
        })
    }

    fn option(&mut self, value: &Value, at: Span) -> Result<OptionRecord> {
        let &Value::Record(id) = value else { return Err(self.mismatch("an option", value, at)) };
        Ok(OptionRecord {
            cpp_name: self.text_field(id, "cppName")?,
            argument: self.text_field(id, "argument")?,
            ty: self.text_field(id, "type")?,
            default: self.text_field(id, "defaultValue")?,
            description: self.text_field(id, "description")?,
            flags: self.text_field(id, "additionalOptFlags")?,
            is_list: self.derives_from(id, Name::LIST_OPTION),
        })
    }

    fn statistic(&mut self, value: &Value, at: Span) -> Result<StatisticRecord> {
        let &Value::Record(id) = value else { return Err(self.mismatch("a statistic", value, at)) };
        Ok(StatisticRecord {
            cpp_name: self.text_field(id, "cppName")?,
            name: self.text_field(id, "name")?,
            description: self.text_field(id, "description")?,
        })
    }

    fn list_field<T>(
        &mut self,
        id: RecordId,
        name: &str,
        read: impl Fn(&mut Self, &Value, Span) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (value, at) = self.named_field(id, name)?;
        let items = self.expect_list(&value, at)?;
        self.budget.allocate::<T>(items.len(), at)?;
        items.iter().map(|item| read(self, item, at)).collect()
    }

    fn text_field(&mut self, id: RecordId, name: &str) -> Result<Text> {
        match self.named_field(id, name)? {
            // These fields may be unset, because only some of mlir-tblgen's back ends read them.
            (Value::Unset, at) if matches!(name, "summary" | "description") => {
                Ok(at.holding(String::new()))
            }
            (Value::Unset, at) => Err(Error::new(at, format!("`{name}` needs a value, not `?`"))),
            (value, at) => self.owned_text(&value, id, at),
        }
    }

    fn owned_text(&mut self, value: &Value, id: RecordId, at: Span) -> Result<Text> {
        let Value::String(string) = value else { return Err(self.mismatch("a string", value, at)) };
        self.budget.allocate::<u8>(string.text.len(), at)?;
        Ok(self.users_place(string.span, id).holding(String::from(&*string.text)))
    }

    pub fn field_position(&self, id: RecordId, name: &str) -> Option<usize> {
        self.record(id).layout.fields.iter().position(|field| &self.names[field.name] == name)
    }

    /// The value of a field, and where it is set.
    pub fn named_field(&mut self, id: RecordId, name: &str) -> Result<(Value, Span)> {
        let record = self.record(id);
        let Some(index) = self.field_position(id, name) else {
            return Err(Error::new(record.span, format!("this record has no field `{name}`")));
        };
        let source = record.layout.fields[index].source;
        let at = source.map_or(record.span, |source| self.users_place(source.expr.span, id));
        self.budget.scan(index, at)?;
        Ok((self.field_at(id, index, at)?, at))
    }

    /// Returns `span`, or the record's span if `span` lies in `PassBase.td`, which the user did not
    /// write.
    fn users_place(&self, span: Span, id: RecordId) -> Span {
        let record = self.record(id).span;
        let is_in_base = || {
            let base = self.tables.classes.get(&Name::PASS_BASE);
            base.is_some_and(|(class, _)| class.name.span.file == span.file)
        };
        if span.file != record.file && is_in_base() { record } else { span }
    }
}

/// Orders record names as TableGen does: by bytes, except that a longer run of digits comes later.
pub fn record_order(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let (Some(first), Some(other)) = (a.first(), b.first()) {
        let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_number = first.is_ascii_digit() && other.is_ascii_digit();
        let (length, other_length) = if is_number { (digits(a), digits(b)) } else { (1, 1) };
        let order = length.cmp(&other_length).then_with(|| a[..length].cmp(&b[..length]));
        if order.is_ne() {
            return order;
        }
        (a, b) = (&a[length..], &b[length..]);
    }
    a.len().cmp(&b.len())
}

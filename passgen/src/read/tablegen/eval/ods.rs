//! Reads the ODS records of operations and dialects, for their names in IR and their C++ classes.

use super::Evaluator;
use super::value::{RecordId, Value};
use crate::cpp_text;
use crate::model::{CppSpelling, Operation};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::{Ods, OperationRecord, is_own};

impl Evaluator<'_> {
    /// Adds the records that `ods` lacks. One that does not evaluate is left out without an error,
    /// because mlir-tblgen needs none of them to generate passes.
    pub fn ods(&mut self, ods: &mut Ods) {
        let reported = self.diagnostics.len();
        for at in 0..self.records.len() {
            let (id, span) = (self.records[at].id, self.records[at].span);
            let is_operation = self.derives_from(id, Name::OP);
            let is_new = id.index == id.original
                && (is_operation || self.derives_from(id, Name::DIALECT))
                && (ods.takes_libraries || is_own(span.file, self.input, self.sources))
                && ods.seen.insert((self.record_name(id).to_owned(), span.bytes()));
            if is_new && is_operation {
                ods.operations.extend(self.ods_operation(id));
            } else if is_new {
                ods.dialects.extend(self.ods_dialect(id));
            }
        }
        self.diagnostics.truncate(reported);
    }

    /// The class of `Demo_Dialect` is `DemoDialect`.
    fn ods_dialect(&mut self, id: RecordId) -> Option<CppSpelling> {
        let (name, class) = (self.ods_text(id, "name")?, self.record_name(id));
        self.ods_spelling(id, name, &class.replace('_', ""))
    }

    /// The class of `Demo_KernelOp` is `KernelOp`.
    fn ods_operation(&mut self, id: RecordId) -> Option<OperationRecord> {
        let (Value::Record(dialect), _) = self.named_field(id, "opDialect").ok()? else {
            return None;
        };
        let parts = [self.ods_text(dialect, "name")?, self.ods_text(id, "opName")?];
        let name = parts.join(".").trim_start_matches('.').to_owned();
        let record = self.record_name(id).to_owned();
        let class = match record.split_once('_') {
            Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
            _ => &record,
        };

        let traits = self.ods_traits(id)?;
        let has = |wanted: &str| traits.iter().any(|name| name == wanted);
        let parents =
            traits.iter().filter_map(|name| name.strip_prefix("HasParent<")?.split('>').next());
        Some(OperationRecord {
            spelling: self.ods_spelling(id, name.clone(), class)?,
            parent_classes: parents.flat_map(cpp_text::classes).map(str::to_owned).collect(),
            operation: Operation {
                name,
                is_isolated: has("IsIsolatedFromAbove"),
                is_function: has("FunctionOpInterface"),
                is_symbol_table: has("SymbolTable"),
                ..Operation::default()
            },
        })
    }

    /// The C++ name of each trait and interface, through lists of traits and base interfaces.
    fn ods_traits(&mut self, operation: RecordId) -> Option<Vec<String>> {
        let (mut names, mut records, mut next) = (Vec::new(), vec![operation], 0);
        while let Some(&id) = records.get(next) {
            next += 1;
            let name = self.ods_text(id, "cppInterfaceName");
            names.extend(name.or_else(|| self.ods_text(id, "trait")));
            for list in ["traits", "baseInterfaces"] {
                if self.field_position(id, list).is_none() {
                    continue;
                }
                let (value, at) = self.named_field(id, list).ok()?;
                for item in self.expect_list(&value, at).ok()? {
                    if let Value::Record(inner) = item
                        && records.iter().all(|seen| seen.index != inner.index)
                    {
                        records.push(*inner);
                    }
                }
            }
        }
        Some(names)
    }

    fn ods_spelling(&mut self, id: RecordId, name: String, class: &str) -> Option<CppSpelling> {
        let class = format!("{}::{class}", self.ods_text(id, "cppNamespace")?);
        let span = self.record(id).span;
        Some(CppSpelling { name: span.holding(name), class: span.holding(class) })
    }

    fn ods_text(&mut self, id: RecordId, field: &str) -> Option<String> {
        self.field_position(id, field)?;
        let (value, at) = self.named_field(id, field).ok()?;
        self.expect_string(&value, at).ok().map(str::to_owned)
    }
}

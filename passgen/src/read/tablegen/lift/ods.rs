//! Adds the operations and dialects of ODS records to a model's catalog.

use crate::model::{Model, Operation};
use crate::read::tablegen::{Ods, OperationRecord};
use crate::upstream::classes::Classes;

pub fn lift(ods: Ods, model: &mut Model) {
    model.catalog.dialects.extend(ods.dialects);
    model.catalog.anchors.extend(ods.operations.iter().map(|record| record.spelling.clone()));
    for record in ods.operations {
        let operation = Operation { parents: parents(&record, model), ..record.operation };
        model.catalog.operations.entry(operation.name.clone()).or_insert(operation);
    }
}

/// Empty unless every parent has a known name, since the operation may stand in the others too.
fn parents(record: &OperationRecord, model: &Model) -> Vec<String> {
    let class = record.spelling.class.as_str();
    let name = |parent: &String| {
        // C++ looks in the operation's own namespace first, and then further out.
        let mut scopes = class.rmatch_indices("::").map(|(end, _)| &class[..end]);
        let near = scopes.find_map(|scope| {
            let full = format!("{scope}::{parent}");
            model.catalog.anchors.iter().find(|known| known.class.value == full)
        });
        let near = near.map(|known| known.name.as_str());
        near.or_else(|| Classes::of_anchors(model).name(parent)).map(str::to_owned)
    };
    record.parent_classes.iter().map(name).collect::<Option<_>>().unwrap_or_default()
}

//! The passes of `defs/values.toml`.

use std::sync::Arc;

use passgen_mlir::melior::ir::attribute::StringAttribute;
use passgen_mlir::melior::ir::operation::{OperationMutLike, OperationRefMut};
use passgen_mlir::{Failure, Pass, context};

use crate::{ShowName, ShowValues};

/// The type of an option that only code can set.
pub type Rewrite = Arc<dyn Fn(&str) -> String + Send + Sync>;

/// Stores `text` in the attribute `values.shown`.
pub fn show(mut operation: OperationRefMut, text: &str) {
    let shown = StringAttribute::new(context(&operation), text);
    operation.set_attribute("values.shown", shown.into());
}

impl Pass for ShowValues {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        show(operation, &self.options.to_string().replace('"', "'"));
        Ok(())
    }
}

impl Pass for ShowName {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let name = self.options.name.repeat(self.options.times.into());
        show(
            operation,
            &self.options.rewrite.as_ref().map_or(name.clone(), |rewrite| rewrite(&name)),
        );
        Ok(())
    }
}

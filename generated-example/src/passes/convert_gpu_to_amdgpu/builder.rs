//! This module builds the new operations that replace a matrix operation.

use passgen_mlir::melior::ir::attribute::IntegerAttribute;
use passgen_mlir::melior::ir::operation::{OperationBuilder, OperationLike};
use passgen_mlir::melior::ir::{Attribute, BlockLike, Identifier, OperationRef, Type, Value};
use passgen_mlir::melior::{Context, IrRewriter};

/// Inserts new operations before the operation being replaced, and gives them its location.
pub struct Builder<'c, 'a> {
    pub context: &'c Context,
    old: OperationRef<'c, 'a>,
}

impl<'c: 'a, 'a> Builder<'c, 'a> {
    pub fn replacing(old: OperationRef<'c, 'a>) -> Self {
        Self { context: passgen_mlir::context(&old), old }
    }

    /// Erases the old operation, whose users get `results` instead.
    pub fn finish(self, results: &[Value<'c, 'a>]) {
        IrRewriter::new(self.context).as_rewriter_base().replace_op_with_values(self.old, results);
    }

    /// Inserts an operation, and returns its results.
    pub fn insert(
        &self,
        name: &str,
        operands: &[Value<'c, 'a>],
        attributes: &[(&str, Attribute<'c>)],
        results: &[Type<'c>],
    ) -> Vec<Value<'c, 'a>> {
        let named = |&(name, value)| (Identifier::new(self.context, name), value);
        let operation = OperationBuilder::new(name, self.old.location())
            .add_operands(operands)
            .add_attributes(&attributes.iter().map(named).collect::<Vec<_>>())
            .add_results(results)
            .build()
            .expect("only type inference can fail");
        let block = self.old.block().expect("the old operation is inside a module");
        block.insert_operation_before(self.old, operation).results().map(Value::from).collect()
    }

    /// Inserts an operation that has one result.
    pub fn value(
        &self,
        name: &str,
        operands: &[Value<'c, 'a>],
        attributes: &[(&str, Attribute<'c>)],
        result: Type<'c>,
    ) -> Value<'c, 'a> {
        self.insert(name, operands, attributes, &[result])[0]
    }

    pub fn index(&self, value: i64) -> Value<'c, 'a> {
        let index = Type::index(self.context);
        let value = IntegerAttribute::new(index, value).into();
        self.value("arith.constant", &[], &[("value", value)], index)
    }

    /// Inserts an `arith` operation on two indices.
    pub fn on_indices(&self, name: &str, operands: [Value<'c, 'a>; 2]) -> Value<'c, 'a> {
        self.value(name, &operands, &[], Type::index(self.context))
    }

    /// `sum + count * stride`
    pub fn advance(
        &self,
        sum: Value<'c, 'a>,
        count: Value<'c, 'a>,
        stride: Value<'c, 'a>,
    ) -> Value<'c, 'a> {
        self.on_indices("arith.addi", [sum, self.on_indices("arith.muli", [count, stride])])
    }
}

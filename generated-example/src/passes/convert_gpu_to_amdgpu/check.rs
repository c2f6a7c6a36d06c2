//! This module reads the IR into a [`Plan`], or refuses it. Nothing here changes the IR.

use std::iter::successors;

use passgen_mlir::melior::ir::attribute::IntegerAttribute;
use passgen_mlir::melior::ir::operation::{OperationLike, OperationRefMut};
use passgen_mlir::melior::ir::r#type::MemRefType;
use passgen_mlir::melior::ir::{
    BlockLike, BlockRef, OperationRef, RegionLike, ShapedTypeLike, Type, TypeLike, Value, ValueLike,
};
use passgen_mlir::{Failure, context};

use super::layout::{Matrix, Strides};
use super::plan::{Access, Plan, Step};

/// Why an operation cannot be lowered, and what can.
type Refusal = Box<dyn std::error::Error>;

const CHIPS: [&str; 8] =
    ["gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153"];

const SUPPORTED_TYPES: &str =
    "matrices must be 16x16, of f16 for \"AOp\" and \"BOp\", and of f16 or f32 for \"COp\"";
const SUPPORTED_USES: &str = "matrices may only be used by gpu.subgroup_mma_load_matrix, \
    store_matrix, constant_matrix, compute and elementwise, and carried by scf.for and scf.if";
const SUPPORTED_KINDS: &str = "the supported kinds are addf, subf, mulf, divf, maxf, minf, \
    negatef and extf";

pub fn plan<'c: 'a, 'a>(
    module: OperationRefMut<'c, 'a>,
    chip: &str,
) -> Result<Plan<'c, 'a>, Failure<'c>> {
    let types = Matrix::ALL.map(|matrix| (matrix.gpu_type(context(&module)), matrix));
    let mut checker = Checker { chip, types, plan: Plan::default() };
    blocks(&module).try_for_each(|block| checker.block(block))?;
    Ok(checker.plan)
}

struct Checker<'c, 'a, 'o> {
    chip: &'o str,
    types: [(Type<'c>, Matrix); 4],
    plan: Plan<'c, 'a>,
}

impl<'c: 'a, 'a> Checker<'c, 'a, '_> {
    /// Goes from the outside in, so that a function or loop is blamed and not its terminator.
    fn block(&mut self, block: BlockRef<'c, 'a>) -> Result<(), Failure<'c>> {
        for operation in successors(block.first_operation(), OperationLike::next_in_block) {
            self.operation(operation).map_err(|refusal| {
                let message = format!("cannot lower '{}': {refusal}", name(operation));
                Failure::at(operation.location(), message)
            })?;
            blocks(&operation).try_for_each(|nested| self.block(nested))?;
        }
        Ok(())
    }

    fn operation(&mut self, operation: OperationRef<'c, 'a>) -> Result<(), Refusal> {
        let used = self.matrices(operation.operands())?;
        let defined = self.matrices(definitions(operation))?;
        if used.is_empty() && defined.is_empty() {
            return Ok(());
        }
        if !CHIPS.contains(&self.chip) {
            let (chip, chips) = (self.chip, CHIPS.join(", "));
            return Err(format!("the chipset is `{chip}`, but must be one of {chips}").into());
        }
        self.plan.values.extend(&defined);

        let step = match name(operation).as_str() {
            "scf.for" | "scf.if" | "scf.yield" => return Ok(()),
            "gpu.subgroup_mma_load_matrix" => Step::Load(access(operation, 0, defined[0].1)?),
            "gpu.subgroup_mma_store_matrix" => Step::Store(access(operation, 1, used[0].1)?),
            "gpu.subgroup_mma_constant_matrix" => Step::Constant(defined[0].1),
            // `a_transpose` and `b_transpose` only record how the operands were loaded.
            "gpu.subgroup_mma_compute" => Step::Compute { accumulator: defined[0].1 },
            "gpu.subgroup_mma_elementwise" => {
                let operands: Vec<_> = used.iter().map(|&(_, matrix)| matrix).collect();
                elementwise(operation, &operands, defined[0].1)?
            }
            _ => return Err(SUPPORTED_USES.into()),
        };
        self.plan.steps.push((operation, step));
        Ok(())
    }

    /// The matrices among `values`.
    fn matrices(
        &self,
        values: impl Iterator<Item = Value<'c, 'a>>,
    ) -> Result<Vec<(Value<'c, 'a>, Matrix)>, Refusal> {
        let any_matrix = self.types[0].0.id();
        let classify = |value: Value<'c, 'a>| {
            let found = value.r#type();
            match self.types.iter().find(|(supported, _)| *supported == found) {
                Some(&(_, matrix)) => Ok((value, matrix)),
                None => Err(format!("it has a {found}, but {SUPPORTED_TYPES}").into()),
            }
        };
        values.filter(|value| value.r#type().id() == any_matrix).map(classify).collect()
    }
}

/// Reads a load or store. MLIR has verified that the memref is strided, and little else.
fn access<'c: 'a, 'a>(
    operation: OperationRef<'c, 'a>,
    memref_operand: usize,
    matrix: Matrix,
) -> Result<Access<'c, 'a>, Refusal> {
    let memref = operation.operand(memref_operand)?;
    let memref_type = MemRefType::try_from(memref.r#type())?;
    let (held, element) = (memref_type.element(), matrix.element_type(context(&operation)));
    if held != element {
        return Err(format!("the memref holds {held}, but must hold the matrix's {element}").into());
    }

    let indices: Vec<_> = operation.operands().skip(memref_operand + 1).collect();
    let (count, rank) = (indices.len(), memref_type.rank());
    if count != rank {
        return Err(format!("the memref needs {rank} indices, not {count}").into());
    }

    let lead = IntegerAttribute::try_from(operation.attribute("leadDimension")?)?.value();
    if !(0..=i32::MAX.into()).contains(&lead) {
        return Err(format!("leadDimension is {lead}, but must be from 0 to {}", i32::MAX).into());
    }
    let (row, column) = if operation.has_attribute("transpose") { (1, lead) } else { (lead, 1) };
    Ok(Access { matrix, memref, memref_type, indices, strides: Strides { row, column } })
}

/// Reads an elementwise operation. MLIR verifies neither its operands' count nor their types.
fn elementwise<'c, 'a>(
    operation: OperationRef<'c, 'a>,
    operands: &[Matrix],
    result: Matrix,
) -> Result<Step<'c, 'a>, Refusal> {
    let attribute = operation.attribute("opType")?.to_string();
    let kind = attribute.trim_start_matches("#gpu<mma_element_wise ").trim_end_matches('>');
    let (arithmetic, count) = match kind {
        "addf" => ("arith.addf", 2),
        "subf" => ("arith.subf", 2),
        "mulf" => ("arith.mulf", 2),
        "divf" => ("arith.divf", 2),
        // These two pass a NaN on, as MLIR's lowering for NVIDIA does.
        "maxf" => ("arith.maximumf", 2),
        "minf" => ("arith.minimumf", 2),
        "negatef" => ("arith.negf", 1),
        "extf" if operands == [Matrix::AccumulatorF16] && result == Matrix::AccumulatorF32 => {
            return Ok(Step::Extend);
        }
        "extf" => return Err("extf must take one \"COp\" of f16 to a \"COp\" of f32".into()),
        _ => return Err(format!("its kind is {kind}, but {SUPPORTED_KINDS}").into()),
    };
    if operands != vec![result; count] {
        let wanted = if count == 1 { "one operand" } else { "two operands" };
        return Err(format!("{kind} must have {wanted} of its result's type").into());
    }
    Ok(Step::Arithmetic(arithmetic, result))
}

fn name(operation: OperationRef) -> String {
    operation.name().as_string_ref().as_str().unwrap_or_default().to_owned()
}

fn blocks<'c: 'a, 'a>(
    operation: &impl OperationLike<'c, 'a>,
) -> impl Iterator<Item = BlockRef<'c, 'a>> {
    let regions = operation.regions();
    regions.flat_map(|region| successors(region.first_block(), BlockLike::next_in_region))
}

/// The results of `operation`, and the arguments of its blocks.
fn definitions<'c: 'a, 'a>(operation: OperationRef<'c, 'a>) -> impl Iterator<Item = Value<'c, 'a>> {
    let mut values: Vec<_> = operation.results().map(Value::from).collect();
    for block in blocks(&operation) {
        let arguments = (0..block.argument_count()).flat_map(|index| block.argument(index));
        values.extend(arguments.map(Value::from));
    }
    values.into_iter()
}

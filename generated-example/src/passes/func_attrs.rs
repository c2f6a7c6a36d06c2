//! This module defines and implements the pass `gpu-lower-func-attrs`, which makes the `llvm.*`
//! attributes of functions reach LLVM IR.

use passgen_mlir::melior::ir::operation::{
    OperationBuilder, OperationLike, OperationMutLike, OperationRefMut,
};
use passgen_mlir::melior::ir::{Attribute, Operation};
use passgen_mlir::runtime::Statistic;
use passgen_mlir::{
    Failure, Pass, WalkOrder, WalkResult, error, is_a, pass, pass_group, walk, warn,
};

pass_group! {
    /// Passes for every GPU target that MLIR lacks.
    name = "GPUExtras", passes(LowerFuncAttrs), c_api
}

/// Attributes that callers and launches rely on, so a function keeps the value that it has.
const FIXED: [(&str, &str); 4] = [
    ("sym_name", "name"),
    ("function_type", "type"),
    ("CConv", "calling convention"),
    ("reqd_work_group_size", "block size"),
];

/// Attributes that make a function a symbol. On `gpu.func`, MLIR stores them as discardable.
const SYMBOL: [&str; 2] = ["sym_name", "sym_visibility"];

/// Bare names that `convert-gpu-to-llvm-spv` reads: the subgroup size of a function that shuffles,
/// and the calling convention of a built-in that the module already declares.
const READ_BY_CONVERSION: [&str; 2] = ["intel_reqd_sub_group_size", "CConv"];

/// Bare names that MLIR's own passes leave on a `func.func` for conversion to carry over:
/// `async-to-async-runtime` marks coroutines with the first, and `enable-arm-streaming` sets the rest.
const WRITTEN_BY_MLIR: [&str; 9] = [
    "passthrough",
    "arm_streaming",
    "arm_locally_streaming",
    "arm_streaming_compatible",
    "arm_new_za",
    "arm_in_za",
    "arm_out_za",
    "arm_inout_za",
    "arm_preserves_za",
];

/// Makes the `llvm.*` attributes of functions reach LLVM IR.
///
/// Conversion leaves `llvm.section` or `llvm.no_inline` on a function as a discardable attribute,
/// which translation to LLVM IR ignores.
///
/// After conversion, `llvm.X` on an `llvm.func` becomes its inherent attribute `X`, if MLIR knows
/// one of that name. Other attributes stay. A value that MLIR refuses is an error on that function,
/// which is left unchanged. So is one that would change its name, type, calling convention or
/// block size.
///
/// Before conversion, a `gpu.func` or `func.func` loses, with a warning, each discardable attribute
/// that has such a name without the prefix. Names that MLIR itself relies on stay, such as
/// `intel_reqd_sub_group_size`.
#[pass(
    flag = "gpu-lower-func-attrs",
    dialects("llvm"),
    example(
        input = r#"llvm.func @hot() attributes {llvm.no_inline, llvm.section = ".hot", demo.tag} {
  llvm.return
}"#,
        expect(r#"attributes {demo.tag, no_inline, section = ".hot"}"#),
    )
)]
pub struct LowerFuncAttrs {
    /// Keep attributes such as `no_unwind` on functions that are not yet converted.
    #[option]
    keep_bare_names: bool,
    /// Attributes that became inherent.
    #[statistic]
    lowered: Statistic,
    /// Attributes dropped for lack of the prefix.
    #[statistic]
    dropped: Statistic,
}

impl Pass for LowerFuncAttrs {
    fn run<'c>(&mut self, root: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        // Any `llvm.func` can tell which names are inherent, but the IR may hold none yet.
        let llvm_func = OperationBuilder::new("llvm.func", root.location()).build()?;
        let mut refused = 0;
        walk(&root, WalkOrder::PostOrder, |operation, rewriter| {
            let unconverted = is_a(&operation, "gpu.func") || is_a(&operation, "func.func");
            if unconverted && !self.keep_bare_names {
                rewriter
                    .modify(operation, |function| self.drop_bare_names(function, &llvm_func))?;
            } else if is_a(&operation, "llvm.func")
                && let Err(reason) = rewriter.modify(operation, |function| self.lower(function))
            {
                error(operation.location(), reason);
                refused += 1;
            }
            Ok(WalkResult::Advance)
        })?;
        match refused {
            0 => Ok(()),
            1 => Err("1 function was left unchanged".into()),
            _ => Err(format!("{refused} functions were left unchanged").into()),
        }
    }
}

impl LowerFuncAttrs {
    fn drop_bare_names<'c>(
        &self,
        mut function: OperationRefMut<'c, '_>,
        llvm_func: &Operation<'c>,
    ) -> Result<(), Failure<'c>> {
        for (name, _) in discardable_attributes(&function) {
            if llvm_func.has_inherent_attribute(&name) && !mlir_relies_on(&function, &name) {
                warn(function.location(), format!("dropped `{name}`; did you mean `llvm.{name}`?"));
                function.remove_discardable_attribute(&name)?;
                self.dropped.increment();
            }
        }
        Ok(())
    }

    /// Makes every `llvm.X` of the function inherent, or none.
    fn lower<'c>(&self, mut function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let changes: Vec<_> = (discardable_attributes(&function).into_iter())
            .filter_map(|(name, new)| Change::of(&function, name.strip_prefix("llvm.")?, new))
            .collect();
        if changes.is_empty() {
            return Ok(());
        }
        // Change the function itself and not a copy, because MLIR verifies some values against the
        // symbols around the function.
        if let Err(refusal) = apply(&changes, function) {
            for change in &changes {
                change.undo(function);
            }
            return Err(refusal.into());
        }
        for Change { name, .. } in &changes {
            function.remove_discardable_attribute(&format!("llvm.{name}"))?;
            self.lowered.increment();
        }
        Ok(())
    }
}

/// Whether MLIR needs the attribute under its bare `name`, where `llvm.name` would not do.
fn mlir_relies_on(function: &Operation, name: &str) -> bool {
    SYMBOL.contains(&name)
        || READ_BY_CONVERSION.contains(&name)
        || (is_a(function, "func.func") && WRITTEN_BY_MLIR.contains(&name))
}

fn apply<'c>(changes: &[Change<'c>], function: OperationRefMut<'c, '_>) -> Result<(), String> {
    changes.iter().try_for_each(|change| change.apply(function))?;
    if function.verify() {
        return Ok(());
    }
    let names: Vec<_> = changes.iter().map(|change| format!("`llvm.{}`", change.name)).collect();
    Err(format!("the function would be invalid with {}", names.join(", ")))
}

/// A new value for an inherent attribute.
struct Change<'c> {
    name: String,
    old: Option<Attribute<'c>>,
    new: Attribute<'c>,
}

impl<'c> Change<'c> {
    /// `None` if `name` is not inherent.
    fn of(function: &Operation<'c>, name: &str, new: Attribute<'c>) -> Option<Self> {
        let old = function.inherent_attribute(name).ok();
        function.has_inherent_attribute(name).then(|| Self { name: name.to_owned(), old, new })
    }

    fn apply(&self, mut function: OperationRefMut<'c, '_>) -> Result<(), String> {
        let Self { name, old, new } = self;
        if let Some((_, what)) = FIXED.iter().find(|(fixed, _)| fixed == name)
            && old.is_some_and(|old| old != *new)
        {
            return Err(format!("`llvm.{name}` would change the function's {what}"));
        }
        function.set_inherent_attribute(name, *new);
        // Given the wrong kind of value, MLIR silently clears the attribute.
        if function.inherent_attribute(name) != Ok(*new) {
            return Err(format!("`{new}` is the wrong kind of value for `llvm.{name}`"));
        }
        Ok(())
    }

    fn undo(&self, mut function: OperationRefMut<'c, '_>) {
        match self.old {
            Some(old) => function.set_inherent_attribute(&self.name, old),
            // This fails only if the attribute was never set.
            None => drop(function.remove_attribute(&self.name)),
        }
    }
}

/// A name that is not UTF-8 is left out: no inherent attribute has one.
fn discardable_attributes<'c>(operation: &Operation<'c>) -> Vec<(String, Attribute<'c>)> {
    (0..operation.discardable_attribute_count())
        .filter_map(|index| {
            let (name, value) = operation.discardable_attribute_at(index).ok()?;
            Some((name.as_string_ref().as_str().ok()?.to_owned(), value))
        })
        .collect()
}

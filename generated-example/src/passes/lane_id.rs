//! This module defines and implements the pass `rocdl-annotate-lane-id`, which tells LLVM the range
//! of each lane ID.

use std::collections::BTreeMap;
use std::ops::Range;

use passgen_mlir::melior::ir::attribute::{ArrayAttribute, DictionaryAttribute, IntegerAttribute};
use passgen_mlir::melior::ir::operation::{
    OperationLike, OperationMutLike, OperationRef, OperationRefMut, OperationResult,
};
use passgen_mlir::melior::ir::{Attribute, Identifier, Operation};
use passgen_mlir::runtime::Statistic;
use passgen_mlir::{Failure, Pass, WalkOrder, WalkResult, context, is_a, pass, pass_group, walk};

pass_group! {
    /// Passes for AMD that MLIR lacks.
    name = "ROCDLExtras", passes(AnnotateLaneId), c_api
}

/// Marks lane IDs as defined and bounded by the wave size.
///
/// A lane finds its ID by counting the lanes below it: `rocdl.mbcnt.lo` with a mask of all ones
/// and a start of zero, then `rocdl.mbcnt.hi` with the same mask on that result. Both gain
/// `llvm.noundef` and an `llvm.range`. The ID lies in `[0, wave-size)`. The first count lies in
/// `[0, 32)` for 32 lanes, and in `[0, 33)` for 64, where each upper lane counts 32.
///
/// Run it after `convert-gpu-to-rocdl`, which gives `[0, 32)` and `[0, 64)` on every chip. For 64
/// lanes that `[0, 32)` is wrong, and is replaced. Any other range only narrows, and other result
/// attributes stay.
#[pass(
    flag = "rocdl-annotate-lane-id",
    anchor = "gpu.module",
    runs_after("convert-gpu-to-rocdl"),
    dialects("llvm"),
    example(
        input = "gpu.module @kernels {
  llvm.func @lane_id() -> i32 {
    %all = llvm.mlir.constant(-1 : i32) : i32
    %zero = llvm.mlir.constant(0 : i32) : i32
    %low = rocdl.mbcnt.lo %all, %zero : (i32, i32) -> i32
    %id = rocdl.mbcnt.hi %all, %low : (i32, i32) -> i32
    llvm.return %id : i32
  }
}",
        options = "wave-size=32",
        expect(
            "rocdl.mbcnt.hi %0, %2 {res_attrs = [{llvm.noundef, llvm.range = #llvm.constant_range<i32, 0, 32>}]}"
        ),
    )
)]
pub struct AnnotateLaneId {
    /// Lanes in one wavefront.
    #[option(default = 64, one_of(32, 64))]
    wave_size: u32,
    /// Intrinsic calls whose result attributes changed.
    #[statistic]
    annotated: Statistic,
}

/// The range that `convert-gpu-to-rocdl` gives `rocdl.mbcnt.lo` whatever the wave size.
const CONVERTED_LOW_RANGE: &str = "#llvm.constant_range<i32, 0, 32>";

impl Pass for AnnotateLaneId {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        // `mbcnt.lo` counts the lower lanes among the first 32, so it gives 32 for lane 32 and
        // above.
        let highest_low_count = (self.wave_size - 1).min(32);
        walk(&module, WalkOrder::PostOrder, |call, rewriter| {
            if counts_low_lanes(&call) {
                rewriter.modify(call, |call| self.annotate(call, 0..highest_low_count + 1))?;
            } else if counts_all_lanes(&call) {
                rewriter.modify(call, |call| self.annotate(call, 0..self.wave_size))?;
            }
            Ok(WalkResult::Advance)
        })
    }
}

impl AnnotateLaneId {
    fn annotate<'c>(
        &self,
        mut call: OperationRefMut<'c, '_>,
        lanes: Range<u32>,
    ) -> Result<(), Failure<'c>> {
        let context = context(&call);
        let mut attributes = result_attributes(&call)?;
        let is_low_count = is_a(&call, "rocdl.mbcnt.lo");
        let range = match attributes.get("llvm.range") {
            Some(known) if is_low_count && known.to_string() == CONVERTED_LOW_RANGE => Some(lanes),
            Some(&known) => narrowed(known, lanes),
            None => Some(lanes),
        };
        if let Some(Range { start, end }) = range {
            let range = format!("#llvm.constant_range<i32, {start}, {end}>");
            let range = Attribute::parse(context, &range).ok_or("MLIR refuses the range")?;
            attributes.insert("llvm.range".into(), range);
        }
        attributes.insert("llvm.noundef".into(), Attribute::unit(context));

        let entries: Vec<_> = attributes
            .iter()
            .map(|(name, &value)| (Identifier::new(context, name), value))
            .collect();
        let results = [DictionaryAttribute::new(context, &entries).into()];
        let results = ArrayAttribute::new(context, &results).into();
        if call.attribute("res_attrs") != Ok(results) {
            call.set_attribute("res_attrs", results);
            self.annotated.increment();
        }
        Ok(())
    }
}

/// `rocdl.mbcnt.lo(-1, 0)`
fn counts_low_lanes(call: &Operation) -> bool {
    is_a(call, "rocdl.mbcnt.lo") && constant(call, 0) == Some(-1) && constant(call, 1) == Some(0)
}

/// `rocdl.mbcnt.hi(-1, rocdl.mbcnt.lo(-1, 0))`
fn counts_all_lanes(call: &Operation) -> bool {
    is_a(call, "rocdl.mbcnt.hi")
        && constant(call, 0) == Some(-1)
        && producer(call, 1).is_some_and(|start| counts_low_lanes(&start))
}

fn producer<'c, 'a>(user: &'a Operation<'c>, operand: usize) -> Option<OperationRef<'c, 'a>> {
    Some(OperationResult::try_from(user.operand(operand).ok()?).ok()?.owner())
}

/// The value of an `i32` operand, if it is a constant.
fn constant(user: &Operation, operand: usize) -> Option<i64> {
    let producer = producer(user, operand)?;
    if is_a(&producer, "llvm.mlir.zero") {
        Some(0)
    } else if is_a(&producer, "llvm.mlir.constant") || is_a(&producer, "arith.constant") {
        Some(IntegerAttribute::try_from(producer.attribute("value").ok()?).ok()?.value())
    } else {
        None
    }
}

/// The attributes of the call's one result.
fn result_attributes<'c>(
    call: &Operation<'c>,
) -> Result<BTreeMap<String, Attribute<'c>>, Failure<'c>> {
    let results = call.attribute("res_attrs").and_then(ArrayAttribute::try_from);
    let Ok(first) = results.and_then(|results| results.element(0)) else {
        return Ok(BTreeMap::new());
    };
    let attributes = DictionaryAttribute::try_from(first)?;
    (0..attributes.len())
        .map(|index| {
            let (name, value) = attributes.element(index)?;
            Ok((name.as_string_ref().as_str()?.to_owned(), value))
        })
        .collect()
}

/// The `lanes` that a known range also allows, if they form one range.
fn narrowed(known: Attribute, lanes: Range<u32>) -> Option<Range<u32>> {
    // MLIR's C API cannot take this attribute apart.
    let text = known.to_string();
    let bounds = text.strip_prefix("#llvm.constant_range<i32, ")?.strip_suffix('>')?;
    let (start, end) = bounds.split_once(", ")?;
    let (start, end) = (start.parse::<i32>().ok()?, end.parse::<i32>().ok()?);
    let (start, end) = (start.cast_unsigned(), end.cast_unsigned());

    // LLVM's ranges wrap around, and the full one is written with both bounds at the maximum.
    let is_full = start == u32::MAX && end == u32::MAX;
    let allows = |lane: &u32| is_full || lane.wrapping_sub(start) < end.wrapping_sub(start);
    let mut allowed = lanes.filter(allows);
    let hull = allowed.clone().next()?..allowed.next_back()? + 1;
    hull.clone().all(|lane| allows(&lane)).then_some(hull)
}

//! Walks whose visitor changes the IR.

use std::env;

use passgen_mlir::melior::ir::operation::{
    OperationBuilder, OperationLike, OperationMutLike, OperationRef, OperationRefMut,
};
use passgen_mlir::melior::ir::{BlockLike, Module};
use passgen_mlir::melior::{Context, IrRewriter};
use passgen_mlir::{OwnedPass, context, is_a, walk};
use passgen_test_mlir_host::{create_cse, create_probe_stamp};
use passgen_test_support::{Run, assert_contains, valgrind};

const SOURCE: &str = r#"
    "t.outer"() ({
      "t.a"() : () -> ()
      "t.b"() ({ "t.inner"() : () -> () }) : () -> ()
      "t.c"() : () -> ()
    ^second:
      "t.d"() : () -> ()
    }) : () -> ()
    "t.last"() : () -> ()"#;

/// The operations that a walk visits, if it makes `change` at `t.a`.
fn visited(change: fn(OperationRefMut)) -> String {
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    let mut module = Module::parse(&context, SOURCE).unwrap();
    let mut names = Vec::new();
    let walked = walk(module.as_operation_mut(), |operation| {
        let name = operation.name();
        names.push(name.as_string_ref().as_str()?.split_once('.').unwrap().1.to_owned());
        if is_a(&operation, "t.a") {
            change(operation);
        }
        Ok(())
    });
    walked.unwrap();
    names.join(" ")
}

fn erase(operation: OperationRef) {
    IrRewriter::new(context(&operation)).as_rewriter_base().erase_op(operation);
}

#[test]
fn what_a_visitor_erases_is_passed_over() {
    assert_eq!(visited(|_| {}), "a inner b c d outer last module");
    assert_eq!(visited(|a| erase(a.next_in_block().unwrap())), "a c d outer last module");
    assert_eq!(visited(|a| erase(a.parent_operation().unwrap())), "a last module");
    let pair = |a: OperationRefMut| {
        let b = a.next_in_block().unwrap();
        erase(a.block().unwrap().first_operation().unwrap());
        erase(b);
    };
    assert_eq!(visited(pair), "a c d outer last module");
    let uncle = |a: OperationRefMut| erase(a.parent_operation().unwrap().next_in_block().unwrap());
    assert_eq!(visited(uncle), "a inner b c d outer module");
    let block = |a: OperationRefMut| {
        let second = a.block().unwrap().next_in_region().unwrap();
        IrRewriter::new(context(&a)).as_rewriter_base().erase_block(second);
    };
    assert_eq!(visited(block), "a inner b c outer last module");
}

#[test]
fn what_a_visitor_moves_or_adds_ahead_is_visited() {
    let moved = |a: OperationRefMut| {
        let d = a.block().unwrap().next_in_region().unwrap().first_operation().unwrap();
        a.next_in_block_mut().unwrap().move_before(d);
    };
    assert_eq!(visited(moved), "a inner b c d outer last module");
    let added = |a: OperationRefMut| {
        let new = OperationBuilder::new("t.new", a.location()).build().unwrap();
        a.block().unwrap().append_operation(new);
    };
    assert_eq!(visited(added), "a inner b c new d outer last module");
}

/// How many of the 600 steps in `body` a walk visits, if it makes `change` at each.
fn steps_visited(body: &str, change: fn(OperationRefMut)) -> usize {
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    let source = format!(r#""t.outer"() ({{ {body} }}) : () -> ()"#);
    let mut module = Module::parse(&context, &source).unwrap();
    let mut count = 0;
    let walked = walk(module.as_operation_mut(), |operation| {
        if is_a(&operation, "t.step") {
            count += 1;
            change(operation);
        }
        Ok(())
    });
    walked.unwrap();
    count
}

#[test]
fn what_a_visitor_changes_in_a_long_list_is_noticed() {
    const STEP: &str = r#""t.step"() : () -> ()"#;
    let block = STEP.repeat(600);
    assert_eq!(steps_visited(&block, |_| {}), 600);
    assert_eq!(steps_visited(&block, |step| erase(step.next_in_block().unwrap())), 300);
    // A new operation is likely to get the address of the one that was erased.
    let replace = |step: OperationRefMut| {
        erase(step.next_in_block().unwrap());
        let new = OperationBuilder::new("t.new", step.location()).build().unwrap();
        step.block().unwrap().append_operation(new);
    };
    assert_eq!(steps_visited(&block, replace), 300);
    let move_out = |step: OperationRefMut| {
        step.next_in_block_mut().unwrap().move_before(step.parent_operation().unwrap());
    };
    assert_eq!(steps_visited(&block, move_out), 300);

    let blocks = (0..600).map(|number| format!("^b{number}: {STEP}")).collect::<Vec<_>>().concat();
    assert_eq!(steps_visited(&blocks, |_| {}), 600);
    let erase_block = |step: OperationRefMut| {
        let next = step.block().unwrap().next_in_region().unwrap();
        IrRewriter::new(context(&step)).as_rewriter_base().erase_block(next);
    };
    assert_eq!(steps_visited(&blocks, erase_block), 300);
    let merge = |step: OperationRefMut| {
        let block = step.block().unwrap();
        if let Some(next) = block.next_in_region() {
            IrRewriter::new(context(&step)).as_rewriter_base().merge_blocks(next, block, &[]);
        }
    };
    assert_eq!(steps_visited(&blocks, merge), 600);
}

#[test]
fn an_owned_pass_can_be_dropped() {
    drop([create_cse(), create_probe_stamp()].map(|pass| OwnedPass::from(pass.unwrap())));
}

#[test]
fn erasing_and_dropping_are_clean_under_valgrind() {
    let mut tests = valgrind(&env::current_exe().unwrap());
    tests.args(["what_a_visitor", "an_owned_pass_can_be_dropped"]);
    assert_contains(&tests.succeeds().stdout, " 4 passed");
}

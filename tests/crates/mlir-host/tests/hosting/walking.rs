//! Walks, and what their visitors may do to the IR.

use std::env;

use passgen_mlir::melior::ir::operation::{OperationBuilder, OperationLike, OperationRef};
use passgen_mlir::melior::ir::{BlockLike, Module};
use passgen_mlir::melior::{Context, GreedyRewriteDriverConfig};
use passgen_mlir::{OwnedPass, Patterns, Rewriter, WalkOrder, WalkResult, is_a, walk};
use passgen_test_mlir_host::{create_cse, create_probe_stamp};
use passgen_test_support::{Run, assert_contains, assert_lacks, valgrind};

use WalkOrder::{PostOrder, PreOrder};

const SOURCE: &str = r#"
    "t.outer"() ({
      "t.a"() : () -> ()
      "t.b"() ({ "t.inner"() : () -> () }) : () -> ()
      "t.c"() : () -> ()
    ^second:
      "t.d"() : () -> ()
    }) : () -> ()
    "t.last"() : () -> ()"#;

type Change = for<'c, 'a> fn(OperationRef<'c, 'a>, Rewriter<'c, 'a>);

fn lenient() -> Context {
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    context
}

/// The operations that a walk visits, if at the operation `at` it makes `change` and gives `answer`.
fn walked(order: WalkOrder, at: &str, answer: WalkResult, change: Change) -> String {
    let context = lenient();
    let module = Module::parse(&context, SOURCE).unwrap();
    let mut names = Vec::new();
    let walked = walk(&module.as_operation(), order, |operation, rewriter| {
        let name = operation.name();
        names.push(name.as_string_ref().as_str()?.split_once('.').unwrap().1.to_owned());
        if !is_a(&operation, at) {
            return Ok(WalkResult::Advance);
        }
        change(operation, rewriter);
        Ok(answer)
    });
    walked.unwrap();
    names.join(" ")
}

fn visited(change: Change) -> String {
    walked(PostOrder, "t.a", WalkResult::Advance, change)
}

#[test]
fn a_walk_has_two_orders_and_can_skip_and_stop() {
    for (order, answer, expected) in [
        (PreOrder, WalkResult::Advance, "module outer a b inner c d last"),
        (PreOrder, WalkResult::Skip, "module outer a b c d last"),
        (PreOrder, WalkResult::Interrupt, "module outer a b"),
        (PostOrder, WalkResult::Advance, "a inner b c d outer last module"),
        (PostOrder, WalkResult::Skip, "a inner b c d outer last module"),
        (PostOrder, WalkResult::Interrupt, "a inner b"),
    ] {
        assert_eq!(walked(order, "t.b", answer, |_, _| {}), expected);
    }
}

#[test]
fn what_a_visitor_erases_is_passed_over() {
    let itself: Change = |operation, rewriter| rewriter.erase(operation).unwrap();
    assert_eq!(visited(itself), "a inner b c d outer last module");
    assert_eq!(walked(PreOrder, "t.b", WalkResult::Advance, itself), "module outer a b c d last");

    let next: Change = |a, rewriter| rewriter.erase_op(a.next_in_block().unwrap());
    assert_eq!(visited(next), "a c d outer last module");
    let parent: Change = |a, rewriter| rewriter.erase_op(a.parent_operation().unwrap());
    assert_eq!(visited(parent), "a last module");
    let pair: Change = |a, rewriter| {
        let b = a.next_in_block().unwrap();
        rewriter.erase_op(a);
        rewriter.erase_op(b);
    };
    assert_eq!(visited(pair), "a c d outer last module");
    let uncle: Change =
        |a, rewriter| rewriter.erase_op(a.parent_operation().unwrap().next_in_block().unwrap());
    assert_eq!(visited(uncle), "a inner b c d outer module");
    let block: Change =
        |a, rewriter| rewriter.erase_block(a.block().unwrap().next_in_region().unwrap());
    assert_eq!(visited(block), "a inner b c outer last module");
    let own_block: Change = |a, rewriter| rewriter.erase_block(a.block().unwrap());
    assert_eq!(visited(own_block), "a d outer last module");
}

#[test]
fn what_a_visitor_moves_hides_nothing_else() {
    let ahead: Change = |a, rewriter| {
        let d = a.block().unwrap().next_in_region().unwrap().first_operation().unwrap();
        rewriter.move_op_before(a.next_in_block().unwrap(), d);
    };
    assert_eq!(visited(ahead), "a c inner b d outer last module");
    let block: Change = |a, rewriter| {
        let first = a.block().unwrap();
        rewriter.move_block_before(first.next_in_region().unwrap(), first);
    };
    assert_eq!(visited(block), "a inner b c outer last module");
}

#[test]
fn what_a_visitor_has_a_walk_or_patterns_erase_is_passed_over() {
    let by_walk: Change = |a, _| {
        let erased = walk(&a.parent_operation().unwrap(), PreOrder, |operation, rewriter| {
            if is_a(&operation, "t.b") {
                rewriter.erase(operation)?;
            }
            Ok(WalkResult::Advance)
        });
        erased.unwrap();
    };
    assert_eq!(visited(by_walk), "a c d outer last module");

    let by_patterns: Change = |a, _| {
        let module = a.parent_operation().unwrap().parent_operation().unwrap();
        let mut patterns = Patterns::new().on("t.outer", |outer, rewriter| {
            rewriter.erase(outer)?;
            Ok(true)
        });
        patterns.apply(&module).unwrap();
    };
    assert_eq!(visited(by_patterns), "a last module");
}

#[test]
fn what_a_visitor_erases_inside_a_pattern_is_offered_to_no_other() {
    let context = lenient();
    let module = Module::parse(&context, SOURCE).unwrap();
    let outermost_first = GreedyRewriteDriverConfig::new();
    outermost_first.set_use_top_down_traversal(true);
    let applied = Patterns::new()
        .on("t.outer", |outer, _| {
            walk(&outer, PostOrder, |operation, rewriter| {
                if is_a(&operation, "t.inner") {
                    rewriter.erase(operation)?;
                }
                Ok(WalkResult::Advance)
            })?;
            Ok(false)
        })
        .on("t.inner", |_, _| Err("it was erased".into()))
        .apply_with(&module.as_operation(), &outermost_first);
    applied.unwrap();
    assert_lacks(&module.as_operation().to_string(), "t.inner");
}

/// How many of the 600 steps in `body` a walk visits, if it makes `change` at each.
fn steps_visited(body: &str, change: Change) -> usize {
    let context = lenient();
    let source = format!(r#""t.outer"() ({{ {body} }}) : () -> ()"#);
    let module = Module::parse(&context, &source).unwrap();
    let mut count = 0;
    let walked = walk(&module.as_operation(), PostOrder, |operation, rewriter| {
        if is_a(&operation, "t.step") {
            count += 1;
            change(operation, rewriter);
        }
        Ok(WalkResult::Advance)
    });
    walked.unwrap();
    count
}

#[test]
fn what_a_visitor_changes_in_a_long_list_is_noticed() {
    const STEP: &str = r#""t.step"() : () -> ()"#;
    let block = STEP.repeat(600);
    assert_eq!(steps_visited(&block, |_, _| {}), 600);
    let erase_next: Change = |step, rewriter| rewriter.erase_op(step.next_in_block().unwrap());
    assert_eq!(steps_visited(&block, erase_next), 300);
    // A new operation is likely to get the address of the one that was erased.
    let replace: Change = |step, rewriter| {
        rewriter.erase_op(step.next_in_block().unwrap());
        let new = OperationBuilder::new("t.new", step.location()).build().unwrap();
        step.block().unwrap().append_operation(new);
    };
    assert_eq!(steps_visited(&block, replace), 300);
    let move_out: Change = |step, rewriter| {
        rewriter.move_op_before(step.next_in_block().unwrap(), step.parent_operation().unwrap());
    };
    assert_eq!(steps_visited(&block, move_out), 300);
    assert_eq!(steps_visited(&block, |step, rewriter| _ = rewriter.clone_op(step)), 600);

    let blocks = (0..600).map(|number| format!("^b{number}: {STEP}")).collect::<Vec<_>>().concat();
    assert_eq!(steps_visited(&blocks, |_, _| {}), 600);
    let erase_block: Change =
        |step, rewriter| rewriter.erase_block(step.block().unwrap().next_in_region().unwrap());
    assert_eq!(steps_visited(&blocks, erase_block), 300);
}

#[test]
fn erase_refuses_what_would_leave_a_dangling_pointer() {
    let context = lenient();
    let source = r#"%x = "t.make"() : () -> i1  "t.use"(%x) : (i1) -> ()"#;
    let module = Module::parse(&context, source).unwrap();
    let before = module.as_operation().to_string();
    let erase_first = |order| {
        let erased = walk(&module.as_operation(), order, |operation, rewriter| {
            rewriter.erase(operation).map(|()| WalkResult::Interrupt)
        });
        erased.unwrap_err().to_string()
    };
    assert_eq!(erase_first(PostOrder), "cannot erase `t.make`: a result of it is in use");
    assert_contains(&erase_first(PreOrder), "cannot erase `builtin.module`: it is not inside");
    assert_eq!(module.as_operation().to_string(), before);
}

#[test]
fn an_owned_pass_can_be_dropped() {
    drop([create_cse(), create_probe_stamp()].map(|pass| OwnedPass::from(pass.unwrap())));
}

#[test]
fn erasing_and_dropping_are_clean_under_valgrind() {
    let mut tests = valgrind(&env::current_exe().unwrap());
    tests.args(["what_a_visitor", "an_owned_pass_can_be_dropped"]);
    assert_contains(&tests.succeeds().stdout, " 6 passed");
}

//! `walk WAY SHAPE COUNT` prints the seconds that one walk over a module of `COUNT` operations
//! takes. Parsing them would take a hundred times as long, so the program times itself.

use std::env;
use std::error::Error;
use std::time::Instant;

use passgen_mlir::melior::Context;
use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::ir::operation::OperationLike;
use passgen_mlir::{WalkOrder, WalkResult, is_a, walk};

const LEAF: &str = r#""t.leaf"() : () -> () "#;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().collect();
    let [_, way, shape, count] = arguments.as_slice() else {
        return Err("give WAY, SHAPE and COUNT".into());
    };
    let count: usize = count.parse()?;
    let (source, leaves) = match shape.as_str() {
        "block" => (LEAF.repeat(count), count),
        _ => (
            format!(r#""t.func"() ({{ {} }}) : () -> () "#, LEAF.repeat(4)).repeat(count / 5),
            count / 5 * 4,
        ),
    };
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    let module = Module::parse(&context, &source).ok_or("bad IR")?;

    let (root, erases, mut found) = (module.as_operation(), way == "erase", 0);
    let start = Instant::now();
    if way == "melior" {
        root.walk(WalkOrder::PostOrder, |operation| {
            found += usize::from(is_a(&operation, "t.leaf"));
            WalkResult::Advance
        });
    } else {
        let walked = walk(&root, WalkOrder::PostOrder, |operation, rewriter| {
            if is_a(&operation, "t.leaf") {
                found += 1;
                if erases {
                    rewriter.erase(operation)?;
                }
            }
            Ok(WalkResult::Advance)
        });
        walked.map_err(|failure| failure.to_string())?;
    }
    println!("{}", start.elapsed().as_secs_f64());
    assert_eq!(found, leaves);
    Ok(())
}

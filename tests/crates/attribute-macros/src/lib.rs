//! The same as `twin.toml`, key for key.

#![deny(warnings, missing_docs)]
#![forbid(unsafe_code)]

mod shape;
pub mod shared;

use std::net::Ipv4Addr;

use passgen_pliron::{Statistic, pass, pass_group};

pub use shape::Shape;
use shared::Mode as Effort;

pass_group! {
    /// Passes that are written twice.
    ///
    /// Once in TOML, and once in Rust.
    name = "Twin",
    passes(Tile, small::Fuse, small::Unroller),
    removed(flag = "unroll", advice = "Use `unroll-loops`."),
    dialect(demo(cpp(type = "demo::DemoDialect"))),
    anchor("demo.unit"(cpp(type = "demo::UnitOp"))),
}

/// How often an instance has run.
pub type Cache = u64;

/// Tiles loops, in a summary
/// of two lines.
///
/// Two
/// lines.
///
/// - And a
///   list.
#[pass(
    flag = "tile",
    name = "TileLoops",
    anchor = "builtin.module",
    dialects("builtin", "demo"),
    former_flags("block"),
    former_names("BlockLoops"),
    former_groups("Old"),
    deprecated = "Use `fuse`.",
    removed(flag = "depth", advice = "It is found by itself."),
    removed(flag = "width", advice = "So is this."),
    example(input = "module {}", options = "ratio=2", expect("module")),
    cpp(base = "demo::Base", dialects("demo::DemoDialect"))
)]
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Tile {
    #[option(flatten, defaults(chip = "gfx942", opt_level = 1))]
    pub target: shared::Target,
    #[option(default = Effort::VerySafe, former_flags("style"), deprecated = "Leave it out.")]
    pub mode: Effort,
    #[option(default = 1, min = 0.5, max = 8, name = "tileRatio")]
    pub ratio: f64,
    #[option(default = 0xffff_ffff_ffff_ffff)]
    pub seed: u64,
    #[option(default = [32], one_of(32, 64))]
    pub lanes: Vec<u32>,
    /// Two
    /// lines.
    ///
    /// And more.
    #[option]
    pub limit: Option<i64>,
    #[option(default = "4x4", custom(help = "Such as 4x4.", cpp(type = "demo::Shape")))]
    pub shape: Shape,
    #[option(custom)]
    pub servers: Vec<Ipv4Addr>,
    #[option]
    pub r#type: bool,
    #[option(flag = "2d", default = -1, cpp(type = "int", default = "-1", flags = "llvm::cl::Hidden"))]
    pub planar: i32,
    /// Loops.
    #[statistic(flag = "loops tiled")]
    pub tiled: Statistic,
    #[statistic(name = "numHits")]
    pub hits: Statistic,
    pub state: Cache,
    #[cfg(any())]
    pub absent: Undeclared,
}

/// Passes in a module that takes the names which generated code might rely on.
pub mod small {
    #![allow(missing_docs)]

    pub struct Result;
    pub struct Option;
    pub struct String;
    pub struct Vec;
    pub struct Box;
    pub struct Default;
    pub struct Into;
    pub struct Ok;
    pub struct Some;
    pub struct None;
    pub mod std {}

    #[passgen_pliron::pass(flag = "fuse", cpp(constructor = "demo::fuse()"))]
    pub struct Fuse;

    /// For rustdoc alone.
    #[passgen_pliron::pass(flag = "unroll-loops", summary = "Unrolls.")]
    pub struct Unroller {
        /// Replaced.
        #[option(from = super::shared::Target, flag = "opt-level", default = 3)]
        pub level: u32,
        #[option(custom)]
        pub shapes: ::std::vec::Vec<crate::Shape>,
    }
}

/// Implements `Pass` with a body that sees the pass and changes no IR.
#[macro_export]
macro_rules! run {
    ($name:ty, |$pass:pat_param| $body:expr) => {
        const _: () = {
            use passgen_pliron::pliron::context::{Context, Ptr};
            use passgen_pliron::pliron::pass::{AnalysisManager, PassResult};
            use passgen_pliron::pliron::{operation::Operation, result::Result};

            impl passgen_pliron::Pass for $name {
                fn run(
                    &mut self,
                    _: Ptr<Operation>,
                    _: &mut Context,
                    _: &mut AnalysisManager,
                ) -> Result<PassResult> {
                    let $pass = self;
                    $body;
                    Ok(passgen_pliron::changed(false))
                }
            }
        };
    };
}

run!(Tile, |pass| {
    pass.state += 1;
    pass.tiled.add(pass.state * u64::from(pass.target.opt_level));
    pass.hits.add(pass.lanes.len() as u64);
});
run!(small::Fuse, |_| {});
run!(small::Unroller, |_| {});

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/attributes.md")]
struct Manual;

//! Generated code that uses every feature of a definition.
//!
//! Building, linting and documenting this crate are tests, and so is running its doctests: each
//! code block in `defs/` fails if it becomes one.

#![deny(warnings, missing_docs, unsafe_code)]

use std::fmt;
use std::str::FromStr;

use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::{Failure, Pass, WalkOrder, WalkResult, walk};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/generated-rust.md")]
struct Manual;

/// Private items that nothing uses give no warning.
mod unused {
    include!(concat!(env!("OUT_DIR"), "/unused/mod.rs"));
}

/// A user's own option type, written `4x8`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile(pub u8, pub u8);

impl FromStr for Tile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once('x').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        sides.map(|(rows, columns)| Self(rows, columns)).ok_or("a tile is ROWSxCOLUMNS")
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

/// State need be neither public nor `Debug`.
#[derive(Default)]
struct Runs(u64);

impl Pass for CountOps {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        self.state.0 += 1;
        self.state_.add(self.state.0);
        walk(&operation, WalkOrder::PostOrder, |_, _| {
            self.ops_seen.add(self.options.weight);
            Ok(WalkResult::Advance)
        })
    }
}

macro_rules! do_nothing {
    ($($pass:ty),*) => {$(
        impl Pass for $pass {
            fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
                Ok(())
            }
        }
    )*};
}

do_nothing!(Idle, Implied, Lists, Loop, Optional, Plain, unused::Loop);

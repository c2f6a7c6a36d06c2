//! The corpus in Rust, as a library for the driver.

use std::fmt;
use std::str::FromStr;

use passgen_mlir::melior::ir::attribute::{ArrayAttribute, StringAttribute};
use passgen_mlir::melior::ir::operation::{OperationLike, OperationMutLike, OperationRefMut};
use passgen_mlir::{Failure, Pass, context};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

/// Rows and columns, such as `2x3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid(u32, u32);

impl FromStr for Grid {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once('x');
        let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
        sides.map(|(rows, columns)| Self(rows, columns)).ok_or("expected a grid")
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

impl Pass for RustProbe {
    fn run<'c>(&mut self, mut operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let RustProbeOptions { count, label, names, limit, pace, coded, .. } = &self.options;
        let names = names.iter().map(|name| format!("<{name}>")).collect::<Vec<_>>().join(",");
        let limit = limit.map(|limit| limit.to_string()).unwrap_or_default();
        let record = format!(
            "rust-probe count={count} label=<{label}> names=[{names}] limit={limit} pace={pace} \
             coded={coded:?}"
        );
        let mut seen = Vec::new();
        if let Ok(earlier) = operation.attribute("corpus.seen") {
            let earlier = ArrayAttribute::try_from(earlier)?;
            seen.extend((0..earlier.len()).flat_map(|at| earlier.element(at)));
        }
        let context = context(&operation);
        seen.push(StringAttribute::new(context, &record).into());
        operation.set_attribute("corpus.seen", ArrayAttribute::new(context, &seen).into());
        Ok(())
    }
}

//! A group whose members depend on features, and come from two crates.

use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::{Failure, Pass, pass, pass_group};

pass_group! {
    /// Passes that a build may lack.
    name = "Featured",
    c_api,
    passes(
        #[cfg(feature = "rare")]
        Rare,
        borrowed::Complain,
        #[cfg(feature = "usual")]
        Usual,
    ),
}

/// Is in a default build.
#[cfg(feature = "usual")]
#[pass(flag = "usual", example(input = "module {}", expect("nowhere")))]
pub struct Usual {}

#[cfg(feature = "usual")]
impl Pass for Usual {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Ok(())
    }
}

/// Is in no default build.
#[cfg(feature = "rare")]
#[pass(flag = "rare")]
pub struct Rare {}

#[cfg(feature = "rare")]
impl Pass for Rare {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Ok(())
    }
}

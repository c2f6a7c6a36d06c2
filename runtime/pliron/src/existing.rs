//! This module gives flags to passes that were written for pliron without passgen, so that pipeline
//! text can name them.

use std::sync::LazyLock;

use pliron::opts::constants::sccp::SCCPPass;
use pliron::opts::dce::DCEPass;
use pliron::opts::mem2reg::Mem2RegPass;
use pliron::opts::simplify_cfg::SimplifyCFGPass;

use crate::runtime::{Error, PassDescriptor};
use crate::{CreatedPass, Registry};

/// The passes that come with pliron, under its names for them.
pub static PLIRON_PASSES: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::new();
    let registered = [
        register_existing(&mut registry, "dce", DCEPass::default),
        register_existing(&mut registry, "mem2reg", Mem2RegPass::default),
        register_existing(&mut registry, "sccp", SCCPPass::default),
        register_existing(&mut registry, "simplify-cfg", SimplifyCFGPass::default),
    ];
    debug_assert!(registered.iter().all(Result::is_ok), "the flags differ");
    registry
});

/// Lets pipeline text name the pliron pass that `create` makes. It has no options and no anchor.
///
/// # Errors
///
/// If `flag` is already registered. The registry is then unchanged.
pub fn register_existing<P: pliron::pass::Pass + 'static>(
    registry: &mut Registry,
    flag: &'static str,
    create: fn() -> P,
) -> Result<(), Error> {
    // The descriptor is leaked because it must be static. A program registers few passes.
    let descriptor = &*Box::leak(Box::new(PassDescriptor::new(flag, flag)));
    registry.register_untyped(descriptor, move |_| {
        Ok(CreatedPass::new(descriptor, move |_| {
            let mut pass = create();
            Box::new(move |op, ctx, analyses| pass.run(op, ctx, analyses))
        }))
    })
}

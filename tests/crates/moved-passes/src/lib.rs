//! The interface that follows MLIR 22, in which the attach-target passes have left the `GPU` group.

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

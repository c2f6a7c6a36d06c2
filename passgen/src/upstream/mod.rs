//! What passgen knows of MLIR 22 with no MLIR installed. Tests hold each table against the
//! installed headers and `.td` files.

pub mod classes;
pub mod flags;
pub mod former;
pub mod libraries;
pub mod lowerings;
pub mod operations;
pub mod passes;
pub mod pliron;

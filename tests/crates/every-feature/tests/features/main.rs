//! Uses the generated code as its callers do.

mod attributes;
mod c;
mod options;
mod passes;
mod random;

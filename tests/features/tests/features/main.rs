//! Uses the generated code as its callers do.

mod c;
mod options;
mod passes;

//! Generates the interface of a compiler pass from its definition.

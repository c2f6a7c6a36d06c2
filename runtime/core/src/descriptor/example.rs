//! This module describes the examples in a definition.

/// One example of a pass or a pipeline, ready to run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExampleDescriptor {
    /// The pipeline that runs only the example's pass, with its options.
    pub pipeline: &'static str,
    /// The IR before the run.
    pub input: &'static str,
    /// Texts that the IR must contain after the run.
    pub expect: &'static [&'static str],
}

impl ExampleDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(pipeline: &'static str, input: &'static str) -> Self {
        Self { pipeline, input, expect: &[] }
    }

    setters! {
        with_expected(texts: &'static [&'static str]) => expect = texts;
    }
}

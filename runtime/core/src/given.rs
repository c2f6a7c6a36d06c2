//! This module remembers which options a caller set.
//!
//! A field cannot tell a value that was set from an equal default. A required option depends on
//! the difference, and so do those passes of MLIR that ask whether an option was given.

/// The hidden field of an options struct. It takes no part in the struct's equality.
#[derive(Clone, Debug, Default)]
pub struct Given {
    flags: Vec<&'static str>,
    /// Whether the options only stand for their pass in a registry, so that none is required yet.
    pub(crate) is_prototype: bool,
}

impl Given {
    /// Notes that the option `flag` was set.
    pub fn mark(&mut self, flag: &'static str) {
        if !self.contains(flag) {
            self.flags.push(flag);
        }
    }

    /// Whether the option `flag` was set.
    #[must_use]
    pub fn contains(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }
}

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

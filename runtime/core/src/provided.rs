//! This module holds the values that a program provides to its passes, such as a cache.

use std::any::Any;
use std::sync::Arc;

use crate::Options;

/// Values that are found by their type. A later value hides an earlier one of the same type.
#[derive(Clone, Debug, Default)]
pub struct Provided(Vec<Arc<dyn Any + Send + Sync>>);

impl Provided {
    pub(crate) fn add(&mut self, value: impl Any + Send + Sync) {
        self.0.push(Arc::new(value));
    }

    /// Sets the option `flag` to the provided `T`, unless there is none or the option was set.
    pub fn fill<T: Any + Clone, O: Options>(
        &self,
        options: O,
        flag: &str,
        set: fn(O, T) -> O,
    ) -> O {
        match self.0.iter().rev().find_map(|value| value.downcast_ref::<T>()) {
            Some(value) if !options.was_given(flag) => set(options, value.clone()),
            _ => options,
        }
    }
}

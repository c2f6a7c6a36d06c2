//! Descriptors are the static facts about passes, options and enums. Generated code builds them
//! as constants, and hosts read them to parse options and print help.

/// Defines `const` setters. Generated code needs them because the structs may gain fields.
macro_rules! setters {
    ($($setter:ident($value:ident: $type:ty) => $($field:ident).+ = $stored:expr;)*) => {$(
        #[doc(hidden)]
        #[must_use]
        pub const fn $setter(mut self, $value: $type) -> Self {
            self.$($field).+ = $stored;
            self
        }
    )*};
}

mod enums;
mod example;
mod history;
mod option;
mod pass;

pub use enums::{EnumDescriptor, EnumValueDescriptor};
pub use example::ExampleDescriptor;
pub use history::{History, Removed};
pub use option::{OptionDescriptor, OptionList, Shape};
pub use pass::{PassDescriptor, StatisticDescriptor};

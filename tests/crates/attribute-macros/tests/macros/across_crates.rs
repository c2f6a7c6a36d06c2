//! Items find each other through any import, from any crate, and inside functions and macros.

#![deny(warnings)]

use passgen_pliron::{Registry, pass, pass_group};
use passgen_test_attribute_macros::run;

mod prelude {
    pub use passgen_test_attribute_macros::shared::*;
}

#[allow(clippy::wildcard_imports)]
use prelude::*;

#[pass(flag = "borrow")]
struct Borrow {
    #[option(flatten, defaults(vendor = "any"))]
    _target: Target,
    #[option(default = [Mode::Quick])]
    _modes: Vec<passgen_test_attribute_macros::shared::Mode>,
}
run!(Borrow, |_| {});

pass_group! { name = "Mixed", passes(Borrow, passgen_test_attribute_macros::Tile) }

#[test]
fn sets_enums_and_passes_come_from_another_crate() {
    assert_eq!(
        BorrowOptions::default().to_string(),
        "chip=gfx000 vendor=any opt-level=2 modes={fast}"
    );
    let mut registry = Registry::new();
    register_mixed_passes(&mut registry).unwrap();
    assert!(passgen_test_attribute_macros::register_tile(&mut registry).is_err());
    assert!(register_borrow(&mut registry).is_err());
}

#[pass(flag = "inside", dialects("ub"))]
struct Inside;
run!(Inside, |_| {});

#[pass(flag = "around", runs(Inside, "convert-scf-to-cf"))]
struct Around;
run!(Around, |_| {});

pass_group! { name = "Wrapping", passes(Around) }

#[test]
fn a_pass_inherits_the_dialects_of_what_it_runs() {
    assert_eq!(AROUND_PASS.dialects, ["ub", "cf"]);
    let mut registry = Registry::new();
    register_wrapping_passes(&mut registry).unwrap();
    register_inside(&mut registry).unwrap();
}

macro_rules! stamp {
    ($module:ident, $ty:ty, $default:expr, $help:expr) => {
        pub mod $module {
            #[derive(Clone, Copy, Debug, PartialEq, passgen_pliron::OptionEnum)]
            pub enum Side {
                Left,
            }

            #[passgen_pliron::pass(flag = "stamped")]
            pub struct Stamped {
                #[doc = $help]
                #[option(default = $default)]
                _size: $ty,
                #[option]
                _side: $crate::across_crates::$module::Side,
            }
            passgen_test_attribute_macros::run!(Stamped, |_| {});
        }
    };
}
stamp!(narrow, i32, -8, "Narrow.");
stamp!(wide, Vec<u64>, [1, 2], "Wide.");

#[test]
fn a_macro_can_write_the_same_items_twice() {
    assert_eq!(narrow::StampedOptions::default().to_string(), "size=-8 side=left");
    assert_eq!(wide::StampedOptions::default().to_string(), "size={1,2} side=left");
}

#[test]
fn a_function_can_hold_its_own_definitions() {
    #[derive(Clone, Copy, Debug, PartialEq, passgen_pliron::OptionEnum)]
    enum Order {
        InnerFirst,
    }

    #[pass(flag = "local")]
    struct Local {
        #[option]
        _order: Order,
    }
    run!(Local, |_| {});

    assert_eq!(LocalOptions::default().to_string(), "order=inner-first");
    assert_eq!("inner-first".parse(), Ok(Order::InnerFirst));
}

//! Options structs and enums.

use std::net::Ipv4Addr;

use passgen_every_feature::*;
use passgen_mlir::runtime::Options;
use passgen_test_support::assert_contains;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

#[test]
fn declared_defaults_arrive_exactly() {
    let options = PlainOptions::default();
    assert_eq!((options.a_bool, options.a_i32, options.a_i64), (true, i32::MIN, i64::MIN));
    assert_eq!(
        (options.a_u32, options.a_u64, options.a_f64.to_string()),
        (u32::MAX, u64::MAX / 2, "3.14159".into())
    );
    assert_eq!(
        (&*options.a_string, options.a_enum, options.a_custom),
        ("gfx942", Rounding::Up, Ipv4Addr::LOCALHOST)
    );

    assert_eq!(
        ListsOptions::default().to_string(),
        "a-bool={true,false} a-i32={-1,2147483647} a-i64={9223372036854775807} a-u32={1,2} \
         a-u64={0} a-f64={1.0,-2.5e-300} a-string={\"a b\",\"\"} a-enum={down,nearest} \
         a-custom={10.0.0.1}"
    );
    assert_eq!(OptionalOptions::default().to_string(), "preset=on");
    assert_eq!(CountOpsOptions::default().level, 3);
}

#[test]
fn a_default_that_is_left_out_is_the_types_own() {
    let options = ImpliedOptions::default();
    assert_eq!(
        options.to_string(),
        "a-bool=false a-u64=0 a-f64=0.0 a-string=\"\" a-enum=nearest a-custom=0x0 a-list={}"
    );
    assert_eq!(options.a_enum, Rounding::default());
}

#[test]
fn what_only_cpp_knows_is_optional_or_text() {
    let options = ForeignOptions::default();
    assert_eq!((&options.layout, options.limit), (&None::<String>, None::<u32>));
    let options = options.layout("row major").layouts(["a"]).limit(4);
    assert_eq!(options.to_string(), "layout=\"row major\" layouts={a} limit=4");
    assert_contains(
        &create_foreign_with(options).err().unwrap().to_string(),
        "no pass called `foreign`",
    );
}

#[test]
fn a_narrow_cpp_type_is_the_type_in_rust_too() {
    let options = NarrowOptions::default();
    assert_eq!((options.byte, options.offset), (7_u8, None::<i16>));
    let options = options.byte(255).offset(-2).ratio(0.5_f64).steps(["func.func(cse)"]);
    assert_eq!(options.to_string().parse(), Ok(options));
    for text in ["byte=256", "offset=x", "ratio=1e300"] {
        assert_contains(&text.parse::<NarrowOptions>().unwrap_err().to_string(), "is not a valid");
    }
    let too_large = NarrowOptions::default().ratio(1e300);
    assert_contains(&create_narrow_with(too_large).err().unwrap().to_string(), "`ratio`");
}

#[test]
fn setters_and_text_agree() {
    let set = ImpliedOptions::default().a_custom(Tile(4, 8)).a_list([1, -2]);
    assert_eq!("a-custom=4x8 a-list=1,-2".parse(), Ok(set));
    let set = OptionalOptions::default().a_u32(7).a_string("x").a_enum(Rounding::Down);
    assert_eq!("a-u32=7 a-string=x a-enum=down".parse(), Ok(set));
    assert_eq!(ListsOptions::default().a_string(["x", "y"]).a_string, ["x", "y"]);
}

#[test]
fn keywords_are_ordinary_options() {
    let set = LoopOptions::default().r#type(Error::Self_).self_(true).default_(true).class(true);
    let set = set.value_2d(5).values([1]);
    assert_eq!("type=self self default class 2d=5 values=1".parse(), Ok(set));
}

#[test]
fn text_stays_text() {
    let options = LoopOptions::default();
    assert_eq!(options.text, "\"q\" 'r' \\ */ /* ??/ {x} \0\r\n\t\u{202e}\u{200b} é");
    assert_eq!(options.to_string().parse(), Ok(options));
    assert_eq!(
        LOOP_PASS.summary,
        "Takes Vec<T> | [x] *a* _b_ `c` &amp; --flag http://example.com \\"
    );
    assert_eq!(LOOP_PASS.statistics[0].flag, "a \"b\" */");
}

#[test]
fn a_constraint_holds_for_setters_and_for_text() {
    let default = CountOpsOptions::default;
    assert_eq!(default().level(1).weight(10).ratios([0.0, 0.5]).check(), Ok(()));
    for (options, flag, allowed) in [
        (default().level(0), "level", "from 1 to 3"),
        (default().level(4), "level", "from 1 to 3"),
        (default().weight(2), "weight", "`1` or `10`"),
        (default().ratios([0.25, 0.75]), "ratios", "to 0.5"),
        (default().ratios([f64::NAN]), "ratios", "to 0.5"),
    ] {
        let parsed = options.to_string().parse::<CountOpsOptions>().unwrap_err();
        for error in [parsed, create_count_ops_with(options).err().unwrap()] {
            for part in ["count-ops", flag, allowed] {
                assert_contains(&error.to_string(), part);
            }
        }
    }
}

#[test]
fn a_users_type_gives_its_own_reason() {
    let error = "a-custom=big".parse::<ImpliedOptions>().unwrap_err();
    assert_contains(&error.to_string(), "a tile is ROWSxCOLUMNS");
}

#[test]
fn enums_parse_and_print_their_flags() {
    assert_eq!(("down".parse(), Rounding::Down.to_string()), (Ok(Rounding::Down), "down".into()));
    assert_eq!("ceiling".parse(), Ok(Rounding::Up));
    assert_contains(&"sideways".parse::<Rounding>().unwrap_err().to_string(), "use `up`");
    assert_contains(&"dawn".parse::<Rounding>().unwrap_err().to_string(), "`down`");
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![r#"[ a,="'{}()\\\n]{0,6}"#, any::<String>()]
}

fn number() -> impl Strategy<Value = f64> {
    any::<f64>() | proptest::num::f64::INFINITE
}

fn rounding() -> impl Strategy<Value = Rounding> {
    proptest::sample::select(&[Rounding::Nearest, Rounding::Up, Rounding::Down][..])
}

fn list<S: Strategy>(item: S) -> impl Strategy<Value = Vec<S::Value>> {
    vec(item, 0..4)
}

/// A strategy for `$options`, each field being an item of its type as `$shape` wraps it.
macro_rules! arbitrary {
    ($options:ty, $shape:expr) => {
        (
            ($shape(any::<bool>()), $shape(any::<i32>()), $shape(any::<i64>())),
            ($shape(any::<u32>()), $shape(any::<u64>()), $shape(number())),
            ($shape(text()), $shape(rounding()), $shape(any::<Ipv4Addr>())),
        )
            .prop_map(|values| {
                let mut options = <$options>::default();
                (options.a_bool, options.a_i32, options.a_i64) = values.0;
                (options.a_u32, options.a_u64, options.a_f64) = values.1;
                (options.a_string, options.a_enum, options.a_custom) = values.2;
                options
            })
    };
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn plain_values_read_back(options in arbitrary!(PlainOptions, std::convert::identity)) {
        prop_assert_eq!(options.to_string().parse(), Ok(options));
    }

    #[test]
    fn optional_values_read_back(
        mut options in arbitrary!(OptionalOptions, option::of),
        preset in option::of(text()),
    ) {
        options.preset = preset;
        prop_assert_eq!(options.to_string().parse(), Ok(options));
    }

    #[test]
    fn lists_read_back(options in arbitrary!(ListsOptions, list)) {
        prop_assert_eq!(options.to_string().parse(), Ok(options));
    }
}

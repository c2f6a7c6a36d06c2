//! Option and pipeline text, and the registry that gives them meaning.

use passgen_runtime::{
    EnumDescriptor, EnumValueDescriptor, Error, OptionDescriptor, PassDescriptor, Pipeline,
    Registry, Removed, Scalar, Settings, Shape, Step, Value, Warning,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static MODE: EnumDescriptor = EnumDescriptor::new(
    "Mode",
    &[
        EnumValueDescriptor::new("fast", "").with_former_flags(&["quick"]),
        EnumValueDescriptor::new("safe", ""),
    ],
)
.with_removed(&[Removed::new("wild", "use `fast`")]);

static DEMO: PassDescriptor = PassDescriptor::new("demo", "Demo")
    .with_anchor("gpu.module")
    .with_former_flags(&["old-demo"])
    .with_options(&[
        OptionDescriptor::new("s", Shape::One, Scalar::String),
        OptionDescriptor::new("ss", Shape::List, Scalar::String),
        OptionDescriptor::new("maybe", Shape::Optional, Scalar::String).with_default("x"),
        OptionDescriptor::new("w", Shape::One, Scalar::I64).with_former_flags(&["width"]),
        OptionDescriptor::new("f", Shape::One, Scalar::F64),
        OptionDescriptor::new("b", Shape::One, Scalar::Bool),
        OptionDescriptor::new("mode", Shape::One, Scalar::Enum(&MODE)),
        OptionDescriptor::new("lanes", Shape::List, Scalar::U32).with_one_of(&["32", "64"]),
        OptionDescriptor::new("level", Shape::One, Scalar::U32).with_min("1").with_max("3"),
    ]);

fn parse(text: &str) -> Result<Settings, Error> {
    Settings::parse(&DEMO, text, &mut Vec::new())
}

fn items(settings: &Settings, flag: &str) -> Vec<String> {
    let (_, value) = settings.iter().find(|(option, _)| option.flag == flag).unwrap();
    value.items.clone()
}

fn registry() -> Registry<Settings> {
    let mut registry = Registry::new();
    registry.register_untyped(&DEMO, |settings| Ok(settings.clone())).unwrap();
    registry.register_removed(Removed::new("gone", "use `demo`")).unwrap();
    registry
}

/// Creates the first pass of `text`.
fn create(text: &str, parent: &str, warnings: &mut Vec<Warning>) -> Result<Settings, Error> {
    let pipeline: Pipeline = text.parse()?;
    let Step::Pass(call) = &pipeline.steps[0] else { panic!("`{text}` starts with a nest") };
    registry().create(call, parent, warnings)
}

#[test]
fn values_read_as_written_and_survive_printing() {
    let cases: &[(&str, &str, &[&str])] = &[
        (r#"ss="a,b",c"#, "ss", &["a,b", "c"]),
        (r#"ss="a","b""#, "ss", &["a", "b"]),
        (r#"ss="a,b""#, "ss", &["a", "b"]),
        (r#"ss={""}"#, "ss", &[""]),
        ("ss={}", "ss", &[]),
        ("ss={a, f(b,c)} ss=d", "ss", &["a", "f(b,c)", "d"]),
        (r#"s="{x}""#, "s", &["{x}"]),
        (r#"s="a}b""#, "s", &["a}b"]),
        (r#"s=" a ""#, "s", &[" a "]),
        (r#"s="it's ""so""""#, "s", &[r#"it's "so""#]),
        (r"s=it's", "s", &["it's"]),
        (r#"s="c:\dir\""#, "s", &[r"c:\dir\"]),
        ("s={a b}", "s", &["a b"]),
        ("s=a\nw=9", "w", &["9"]),
        ("s=a,w=9", "s", &["a,w=9"]),
        ("maybe=", "maybe", &[]),
        (r#"maybe="""#, "maybe", &[""]),
        ("w=1 w=0x10", "w", &["16"]),
        ("w=-010", "w", &["-8"]),
        ("f=0.123456789012", "f", &["0.123456789012"]),
        ("f=-0x1.8p1", "f", &["-3"]),
        ("b", "b", &["true"]),
        ("b=FALSE", "b", &["false"]),
    ];
    for (text, flag, expected) in cases {
        let settings = create(&format!("demo{{{text}}}"), "any", &mut Vec::new()).unwrap();
        assert_eq!(items(&settings, flag), *expected, "{text}");
        assert_eq!(items(&parse(&settings.to_string()).unwrap(), flag), *expected, "{settings}");
    }
}

#[test]
fn mistakes_name_the_place_and_what_is_allowed() {
    let cases = [
        (r#"demo{s="a}"#, "\"", "unclosed quote"),
        ("demo{s=a", "{", "unclosed `{`"),
        (
            "demo{levl=2}",
            "levl",
            "`demo` has no option `levl`; did you mean `level`? (valid options: `s`,",
        ),
        ("demo{mode=Fast}", "Fast", "did you mean `fast`? (valid values: `fast` and `safe`)"),
        ("demo{mode=wild}", "wild", "value `wild` was removed; use `fast`"),
        (
            "demo{lanes=32,48}",
            "32,48",
            "`lanes` of `demo`: `48` is not allowed; it must be `32` or `64`",
        ),
        ("demo{b level=4}", "4", "it must be from 1 to 3"),
        ("demo{level=-0}", "-0", "an integer from 0 to 4294967295"),
        ("demo{w=09}", "09", "`09` is not a valid `i64`"),
        ("demo{w}", "w", "a value is needed"),
        ("demo{b=yes}", "yes", "it must be `true` or `false`"),
        ("dmeo", "dmeo", "did you mean `demo`?"),
        ("gone", "gone", "pass `gone` was removed; use `demo`"),
        ("demo,,demo", ",", "expected a pass"),
        ("demo é", "é", "expected `,`"),
        ("a(demo", "(", "unclosed `(`"),
        ("demo)", ")", "closes nothing"),
    ];
    for (text, place, message) in cases {
        let error = create(text, "gpu.module", &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text}");
    }
}

#[test]
fn a_pass_on_the_wrong_operation_is_told_how_to_nest() {
    let error = create("demo", "builtin.module", &mut Vec::new()).unwrap_err();
    assert_eq!(error.help(), Some("nest it: `gpu.module(demo)`"));
}

#[test]
fn former_flags_and_swallowed_options_warn_once_each() {
    let text = "old-demo{width=3 mode=quick s=a,w=9}";
    let mut warnings = Vec::new();
    let settings = create(text, "any", &mut warnings).unwrap();
    assert_eq!(settings.to_string(), r#"s="a,w=9" w=3 mode=fast"#);
    let places: Vec<_> = warnings.iter().map(|warning| &text[warning.span().unwrap()]).collect();
    assert_eq!(places, ["old-demo", "width", "quick", "a,w=9"]);
}

#[test]
fn a_taken_flag_is_an_error_that_changes_nothing() {
    static RIVAL: PassDescriptor =
        PassDescriptor::new("rival", "Rival").with_former_flags(&["old-demo"]);
    let mut registry = registry();
    for pass in [&DEMO, &RIVAL] {
        let error = registry.register_untyped(pass, |settings| Ok(settings.clone())).unwrap_err();
        assert_eq!(error.message(), "a pass called `old-demo` is already registered");
    }
    assert_eq!(registry.iter().count(), 1);
}

#[test]
fn pipelines_print_without_spaces_and_refuse_deep_nesting() {
    let pipeline: Pipeline = " a ( b{x=1} ,\n c.d( ) ), e ".parse().unwrap();
    assert_eq!(pipeline.to_string(), "a(b{x=1},c.d()),e");
    let error = "a(".repeat(100_000).parse::<Pipeline>().unwrap_err();
    assert_eq!(error.message(), "pipelines nest at most 128 deep");
    assert!(error.help().unwrap().starts_with("remove some levels"));
}

fn awkward_text() -> impl Strategy<Value = String> {
    prop_oneof![r#"[a"'{}()\[\],= \n\\é]{0,8}"#, any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printing_then_parsing_keeps_every_value(
        text in awkward_text(),
        list in prop::collection::vec(awkward_text(), 0..4),
        optional in prop::option::of(awkward_text()),
        integer in any::<i64>(),
        float in prop::num::f64::ANY,
        boolean in any::<bool>(),
    ) {
        let values = [
            Value::one(&text),
            Value::all(&list),
            Value::all(&optional),
            Value::one(&integer),
            Value::one(&float),
            Value::one(&boolean),
        ];
        let assignments = DEMO.options.iter().zip(&values);
        let printed: Vec<_> = assignments.filter_map(|(option, value)| option.assignment(value)).collect();
        let pipeline = format!("demo{{{}}},demo{{s='}}'}}", printed.join(" "));
        let settings = create(&pipeline, "any", &mut Vec::new()).unwrap();
        let read: Vec<_> = settings.iter().map(|(_, value)| value.clone()).collect();
        prop_assert_eq!(read, values);
    }

    #[test]
    fn option_text_that_is_read_prints_as_text_that_reads_the_same(
        text in r#"( ?(s|ss|w|f)=(0x|1e|nan|32|[a1."'{}()\[\],= \n\-é]){0,6}){1,3}"#,
    ) {
        if let Ok(settings) = Settings::parse(&DEMO, &text, &mut Vec::new()) {
            let printed = settings.to_string();
            let again = Settings::parse(&DEMO, &printed, &mut Vec::new()).unwrap();
            prop_assert_eq!(again.to_string(), printed);
        }
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_real_place(
        text in r#"(demo\{|s=|ss=|w=|f=|0x|[a1p."'{}()\[\],= \n\-é]){0,16}"#,
    ) {
        let pipeline = text.parse::<Pipeline>();
        if let Ok(pipeline) = &pipeline {
            let printed = pipeline.to_string();
            prop_assert_eq!(printed.parse::<Pipeline>().unwrap().to_string(), printed);
        }
        for error in [pipeline.err(), parse(&text).err()].into_iter().flatten() {
            prop_assert!(text.get(error.span().unwrap()).is_some());
        }
    }
}

#[test]
fn options_need_no_pass_to_own_them() {
    use passgen_runtime::{OptionList, Removed, mlir_text};

    const OPTIONS: &[OptionDescriptor] = &[OptionDescriptor::new("n", Shape::One, Scalar::U32)];
    const LIST: OptionList = OptionList::new("shrink", OPTIONS, &[Removed::new("old", "use `n`")]);
    let read = |text| Settings::parse(LIST, text, &mut Vec::new());
    assert_eq!(read("n=0x10").unwrap().to_string(), "n=16");
    assert_eq!(read("m=1").unwrap_err().message(), "`shrink` has no option `m`");
    assert_eq!(read("old").unwrap_err().to_string(), "`shrink`: option `old` was removed; use `n`");
    assert!(mlir_text::misread(LIST, "n")[0].message().starts_with("option `n` of `shrink`"));
}

//! The macros, as a crate that uses them sees them.

mod across_crates;
mod twins;

// The generated twin names these from the root of its crate.
use passgen_test_attribute_macros::{Cache, Shape};

/// A line that is marked `//~` has one error or warning, and no other line has any.
#[test]
fn each_mistake_is_reported_once_where_it_is() {
    let folder = std::path::Path::new("tests/macros/mistakes");
    drop({
        let cases = trybuild::TestCases::new();
        cases.compile_fail(folder.join("*.rs"));
        cases
    });
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().unwrap() == "rs") {
        let source = std::fs::read_to_string(&path).unwrap();
        let marks = source.lines().zip(1..).filter(|(line, _)| line.ends_with("//~"));
        let marked: Vec<usize> = marks.map(|(_, number)| number).collect();

        let report =
            "\n".to_owned() + &std::fs::read_to_string(path.with_extension("stderr")).unwrap();
        let diagnostics = report.split("\nerror").flat_map(|part| part.split("\nwarning")).skip(1);
        let line = |text: &str| text.split_once(".rs:")?.1.split(':').next()?.parse().ok();
        let places = diagnostics.map(|diagnostic| diagnostic.split_once("--> ").unwrap().1);
        let places =
            places.filter(|place| !place.starts_with("$OUT_DIR")).map(|place| line(place).unwrap());
        let mut reported: Vec<usize> = places.collect();
        reported.sort_unstable();
        assert_eq!(reported, marked, "{}", path.display());
    }
}

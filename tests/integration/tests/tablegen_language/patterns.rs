//! `!match` agrees with llvm-tblgen, or refuses the pattern.

use std::fs;

use passgen_test_support::{assert_contains, scratch};

use crate::{expected_summary, summary};

const TEXTS: &str =
    r#"["aa", "a1", "a0", "a{", "a{,2}", "a{ 2}", "1", "\\1", "<a", "ad", "a]", ".]", "&", "ba"]"#;
const MATCHED: [&str; 16] = [
    r"a\\0",
    r"[\\1]",
    r"\\\\1",
    r"\\<a",
    r"a\\d",
    r"\\ba",
    "a{",
    "a{,2}",
    "^a{ 2}",
    "^a{2}$",
    "^a{1,}$",
    "[]a]$",
    "[a&&b]",
    "[[:digit:]]",
    "[.a]]",
    "[{]$",
];
const REFUSED: [&str; 5] = [r"(a)\\1", "[[.a.]]", "[[=a=]]", "[[:<:]]a", "a[[:>:]]"];

#[test]
fn a_pattern_matches_alike_or_is_refused() {
    let file = scratch("language-patterns").join("match.td");
    for pattern in MATCHED.into_iter().chain(REFUSED) {
        let verdicts =
            format!(r#"!foreach(text, {TEXTS}, !if(!match(text, "{pattern}"), "y", "n"))"#);
        fs::write(
            &file,
            format!(r#"include "base.td" def P : Show<!interleave({verdicts}, "")>;"#),
        )
        .unwrap();
        let expected = expected_summary(&file).expect(pattern);
        assert!(expected.contains('y'), "{pattern}");
        if REFUSED.contains(&pattern) {
            assert_contains(&summary(&file).unwrap_err(), "cannot match a pattern with");
        } else {
            assert_eq!(summary(&file), Ok(expected), "{pattern}");
        }
    }
}

//! One name, `x`, is declared in several scopes at once and read from every place.

use std::collections::HashSet;
use std::{env, fs};

use passgen_test_support::{assert_contains, scratch};

use crate::{expected_summary, summary};

/// Each `@Scope` declares a name whose value is the scope's own. Each `$place` reads `x`.
const PROGRAM: &str = r#"include "base.td"
defvar @Global = "Global";
def @Record;
class Base { string @InheritedField = "InheritedField"; string inBase = $base; }
class Other<string given> { string inArgument = given; }
class Derived<string @ClassArgument, string fallback = $default> : Base {
  string @ClassField = "ClassField";
  defvar @ClassDefvar = "ClassDefvar";
  string inClass = $class # fallback;
  string inLet = "";
}
class Mixed { string @MixedField = "MixedField"; string inMixed = $mixed; }
class Instance { string @InstanceField = "InstanceField"; string read = $instance; }
multiclass Many<string @MulticlassArgument, string passed> {
  defvar @MulticlassDefvar = "MulticlassDefvar";
  foreach @MiddleLoop = ["MiddleLoop"] in {
    defvar between = $defvar;
    let inLet = $let in foreach @InnerLoop = ["InnerLoop"] in if true then {
      defvar @BlockDefvar = "BlockDefvar";
      def Made : Derived<"ClassArgument">, Other<$argument> {
        string @Field = "Field";
        defvar @BodyDefvar = "BodyDefvar";
        string inBody = $body # $paste # between # passed # Instance<>.read;
        string inOperator = !foldl("", ["Operator"], total, @Operator, $operator);
        string @LaterField = "LaterField";
      }
    }
  }
}
foreach @OuterLoop = ["OuterLoop"] in if true then {
  defvar @OuterDefvar = "OuterDefvar";
  defm The : Many<"MulticlassArgument", $defm>, Mixed;
}
defvar made = TheMade;
def P : Show<!strconcat(made.inBase, made.inArgument, made.inClass, made.inLet, made.inMixed,
                        made.inBody, made.inOperator)>;
"#;

/// The words of [`PROGRAM`] that follow `mark`.
fn marked(mark: char) -> Vec<&'static str> {
    let words = PROGRAM.split(mark).skip(1);
    words.filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next()).collect()
}

/// Each choice of `count` of `items`.
fn choices<'a>(items: &[&'a str], count: usize) -> Vec<Vec<&'a str>> {
    let Some(others) = count.checked_sub(1) else { return vec![Vec::new()] };
    let starting_at = |first: usize| {
        let rests = choices(&items[first + 1..], others).into_iter();
        rests.map(move |rest| [vec![items[first]], rest].concat())
    };
    (0..items.len()).flat_map(starting_at).collect()
}

/// [`PROGRAM`], in which `scopes` declare `x` and `places` read it.
fn program(scopes: &[&str], places: &[&str]) -> String {
    let mut text = PROGRAM.to_owned();
    for scope in marked('@') {
        let name = if scopes.contains(&scope) { "x".to_owned() } else { format!("unused{scope}") };
        text = text.replacen(&format!("@{scope}"), &name, 1);
    }
    for place in marked('$') {
        let read = match place {
            _ if !places.contains(&place) => r#""""#.to_owned(),
            "paste" => r#"" paste=" # x"#.to_owned(),
            _ => format!(r#"!strconcat(" {place}=", !cast<string>(x))"#),
        };
        text = text.replacen(&format!("${place}"), &read, 1);
    }
    text
}

#[test]
fn every_pair_of_scopes_hides_as_in_llvm_tblgen() {
    let file = scratch("language-scopes").join("scopes.td");
    let oracle = |scopes: &[&str], places: &[&str]| {
        fs::write(&file, program(scopes, places)).unwrap();
        expected_summary(&file)
    };
    // llvm-tblgen refuses a file that reads `x` where none is in sight, so it is asked where one is.
    let scopes = marked('@');
    let sights =
        scopes.iter().flat_map(|&scope| marked('$').into_iter().map(move |at| (scope, at)));
    let sights: HashSet<_> =
        sights.filter(|&(scope, at)| oracle(&[scope], &[at]).is_some()).collect();

    let most = env::var("TABLEGEN_SCOPES").map_or(2, |count| count.parse().unwrap());
    let all: Vec<_> = (1..=most).flat_map(|count| choices(&scopes, count)).collect();
    let (mut compared, mut differences) = (0, Vec::new());
    for chosen in &all {
        let mut places = marked('$');
        places.retain(|&place| chosen.iter().any(|&scope| sights.contains(&(scope, place))));
        // Some scopes cannot share a name.
        let Some(expected) = oracle(chosen, &places) else { continue };
        compared += 1;
        let found = summary(&file);
        if chosen.contains(&"Global") && chosen.contains(&"Record") {
            assert_contains(&found.unwrap_err(), "`x` is defined twice");
        } else if found.as_ref() != Ok(&expected) {
            differences.push(format!("{chosen:?}\n  expected {expected:?}\n  found {found:?}"));
        }
    }
    println!("llvm-tblgen takes {compared} of {} programs", all.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(compared * 4 > all.len() * 3);
}

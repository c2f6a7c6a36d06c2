//! The site, examples and the schema, as far as they need no other program.

use std::fs;

use serde_json::Value;

use crate::project::{PASSGEN, Project, assert_has, group, repository, run};

#[test]
fn without_mdbook_the_source_is_written_with_advice() {
    let project = Project::new();
    let printed = run(0, project.command(PASSGEN, "site loops.toml --out out").env("PATH", ""));
    assert_has(&printed.stdout, &["cargo install mdbook", "mdbook build out", "index.html"]);
    assert_eq!(project.names("out"), ".passgen-manifest source");
    let page = project.read("out/source/src/passes/tile.md");
    assert_has(&page, &["{#option-size}", "TileOptions::default().size(8)", "mlirCreateLoopsTile"]);
}

#[test]
fn pliron_is_called_from_text_and_rust_only() {
    let project = Project::new();
    project.edit("loops.toml", "[group]", "[group]\nimplementation = 'rust'");
    let mut site = project.command(PASSGEN, "site loops.toml --out out --host pliron");
    run(0, site.env("PATH", ""));
    let page = project.read("out/source/src/passes/tile.md");
    assert_has(&page, &["language-text", "create_tile_with(options)"]);
    assert_eq!(page.matches("<label").count(), 2);
}

fn with_example(options: &str) -> Project {
    let project = Project::new();
    let example = format!(
        "[[pass.option]]\nflag = 'label'\ntype = 'string'\nformer-flags = ['tag']\n\
         [[pass.example]]\ninput = ''\noptions = '{options}'\n"
    );
    project.write("loops.toml", &(group("Loops", "tile") + &example));
    project
}

#[test]
fn the_options_of_an_example_are_checked_without_a_tool() {
    for (options, status, reason) in [
        ("sise=4", 1, "did you mean `size`"),
        ("size=-1", 1, "`size`"),
        ("label=a},other{", 1, "unclosed"),
        ("label=a}", 1, "between the braces"),
        ("tag=a", 0, "renamed"),
    ] {
        for command in ["check loops.toml", "site loops.toml --out out"] {
            let project = with_example(options);
            let printed = run(status, project.command(PASSGEN, command).env("PATH", ""));
            assert_has(&printed.stderr, &["loops.toml:18:11", reason]);
        }
    }
}

#[test]
fn a_missing_tool_is_an_error() {
    let printed = with_example("size=4").passgen(1, "check loops.toml --opt ./absent-opt");
    assert_has(&printed.stderr, &["cannot run `./absent-opt`"]);
}

/// After an intended change: `passgen schema > docs/passgen.schema.json`.
#[test]
fn the_committed_schema_is_current_and_describes_every_key() {
    fn described_keys(schema: &Value) -> usize {
        let keys = schema["properties"].as_object().into_iter().flatten().map(|(name, key)| {
            assert!(key["description"].as_str().is_some_and(|text| text.ends_with('.')), "{name}");
            1 + described_keys(key)
        });
        let inner = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
        keys.chain(inner.map(described_keys)).sum()
    }

    let printed = Project::new().passgen(0, "schema").stdout;
    let committed = fs::read_to_string(repository().join("docs/passgen.schema.json")).unwrap();
    assert_eq!(printed, committed.replace("\r\n", "\n"));
    assert!(described_keys(&serde_json::from_str(&printed).unwrap()) > 90);
}

#[test]
fn an_anchor_that_is_known_only_by_its_class_is_left_to_the_reader() {
    let project = Project::new();
    let base = "summary = 'Tiles.'\ncpp.base = '::mlir::OperationPass<toy::KernelOp>'";
    project.edit("loops.toml", "summary = 'Tiles.'", base);
    run(0, project.command(PASSGEN, "site loops.toml --out out").env("PATH", ""));
    let page = project.read("out/source/src/passes/tile.md");
    assert_has(&page, &["YOUR_OPERATION(tile"]);
    assert!(!page.contains("any("), "{page}");
}

//! Declared pipelines in the Markdown and in the source of the site.

use crate::project::{PASSGEN, Project, assert_has, run};

const LOWER: &str = r#"format = 1
group.name = "Lower"

[[pipeline]]
flag = "lower"
anchor = "builtin.module"
summary = "Lowers a module."
option = [
  { flag = "rows", type = "u32", default = 4, help = "Rows." },
  { flag = "fast", type = "bool", help = "Hurry." },
]
steps = """
if (fast) { inner{rows=$rows} } else if (rows > 1) { cse } else { @by_hand },
func.func(canonicalize{max-iterations=3 top-down=$(!fast)}),
"""

[[pipeline]]
flag = "inner"
anchor = "builtin.module"
option = [{ flag = "rows", type = "u32", help = "Rows." }]
steps = "func.func(tile{size=$rows})"

[[pipeline]]
flag = "coded"
anchor = "func.func"
"#;

const STEPS: &str = "\
1. If `fast`:
   1. [`inner`](#-inner) with `rows=$rows`
2. Otherwise, if `rows > 1`:
   1. `cse`
3. Otherwise:
   1. The hook `@by_hand`, which is code and is given every option
4. On each `func.func`:
   1. `canonicalize` with `top-down=$(!fast)`, `max-iterations=3`
";

fn project() -> Project {
    let project = Project::new();
    project.write("lower.toml", LOWER);
    project
}

#[test]
fn markdown_shows_steps_where_options_go_and_who_runs_a_pass() {
    let project = project();
    project.passgen(0, "generate loops.toml lower.toml --out out --emit markdown");
    assert_has(
        &project.read("out/Lower.md"),
        &[
            "- [`lower`](#-lower) (pipeline): Lowers a module.\n",
            STEPS,
            "  - Goes to:\n    - `rows` of [`inner`](#-inner)\n  - Decides:\n    - `rows > 1`\n",
            "    - `top-down` of `canonicalize`, as `!fast`\n  - Decides:\n    - `fast`\n",
            "`size` of [`tile`](Loops.md#-tile)",
            "code chooses the steps",
        ],
    );
    let run_by = "- Run by: [`inner`](Lower.md#-inner), [`lower`](Lower.md#-lower)\n";
    assert_has(&project.read("out/Loops.md"), &[run_by]);
}

#[test]
fn the_site_has_a_page_with_calls_for_each_pipeline() {
    let project = project();
    run(0, project.command(PASSGEN, "site loops.toml lower.toml --out out").env("PATH", ""));
    let page = |path: &str| project.read(&format!("out/source/src/{path}.md"));
    assert_has(
        &page("passes/lower"),
        &[
            &STEPS
                .replace("#-inner", "../passes/inner.md")
                .replace("If `fast`", "If [`fast`](#option-fast)")
                .replace(
                    "`rows=$rows`",
                    "[`rows`](../passes/inner.md#option-rows)`=`[`$rows`](#option-rows)",
                )
                .replace("`rows > 1`", "[`rows`](#option-rows)`  > 1 `")
                .replace("$(!fast)", "$(!`[`fast`](#option-fast)`)"),
            "add_lower_with(&#38;manager, options)?",
            "mlirAddLowerLowerWithOptions(",
            "buildLower(manager, options)",
        ],
    );
    assert_has(&page("passes/coded"), &["builtin.module(func.func(coded))", "Coded(nested)"]);
    assert_has(&page("passes/tile"), &["Run by: [`inner`](../passes/inner.md), [`lower`]"]);
    assert_has(&page("index"), &["1 pass and 3 pipelines", "**Pipeline.** Lowers a module."]);
}

#[test]
fn markdown_grows_with_the_definitions_and_not_with_their_square() {
    let size = |count: usize| {
        let project = Project::new();
        let flags: Vec<_> = (0..count).map(|at| format!("q{at}")).collect();
        let base = format!("[[pipeline]]\nflag = 'base'\nsteps = '{}'\n", flags.join(","));
        let each = flags.iter().map(|flag| {
            format!("[[pass]]\nflag = '{flag}'\n[[pipeline]]\nflag = 'p{flag}'\nsteps = 'base'\n")
        });
        project.write(
            "g.toml",
            &each.fold(format!("group.name = 'G'\n{base}"), |all, one| all + &one),
        );
        project.passgen(0, "generate g.toml --emit markdown --out out");
        let page = project.read("out/G.md");
        assert_has(&page, &["and more that run these"]);
        page.len()
    };
    assert!(size(300) < 12 * size(30));
}

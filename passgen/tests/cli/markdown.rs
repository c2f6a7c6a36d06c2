//! The reference pages, judged by what they render as.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use crate::project::{PASSGEN, Project, assert_has, repository, run};

/// Each would be markup, or a directive, somewhere.
const HOSTILE: &[&str] = &[
    "memref<4xf32> tensor<f32> <b>bold</b> <!-- <script>alert(1)</script>",
    "a | b `c` ``d *e* **f** _g_ ~~h~~ $i$ \\* \\",
    "[a](b) ![c](d) [^e] <https://example.com> https://example.com &amp; &#35;",
    "{{#include x}} {{ #include x }} {{< x >}} {{% x %}} {{{< x >}}} {#id}",
    "--flag ... \"quoted\" 'too'",
    "one\n\n# two\n- three\n+ four\n1. five\n2) six\n===\n---\n    seven\n> eight\n: nine\n```",
    "# heading",
    "1. item",
];

/// As a TOML string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The page of a group whose first pass goes on with `rest`. A second pass follows it.
fn page(rest: &str) -> String {
    let project = Project::new();
    let start = "format = 1\n[group]\nname = 'G'\n[[pass]]\nflag = 'first'";
    project.write("g.toml", &format!("{start}\n{rest}\n[[pass]]\nflag = 'last'\n"));
    project.passgen(0, "generate g.toml --out out --emit markdown");
    let page = project.read("out/G.md");
    for (at, _) in page.match_indices('{') {
        let inside = page[at..].strip_prefix("{{").unwrap_or_default().trim_start();
        assert!(!inside.starts_with(['#', '<', '%']), "a directive: {:.200}", &page[at..]);
    }
    assert_has(&rendered(&page), &["<h2><code>-last</code></h2>"]);
    page
}

/// With the extensions of code hosts and site generators, and without the notice.
fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page.split_once('\n').unwrap().1, Options::all())
}

fn rendered(page: &str) -> String {
    let mut out = String::new();
    let is_html = |event: &Event| matches!(event, Event::Html(_) | Event::InlineHtml(_));
    html::push_html(&mut out, events(page).inspect(|event| assert!(!is_html(event), "{event:?}")));
    out
}

/// What a reader sees.
fn shown(page: &str) -> String {
    let text = |event| match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => "\n".to_owned(),
        _ => String::new(),
    };
    events(page).map(text).collect()
}

/// The HTML that `description` becomes.
fn described(description: &str) -> String {
    let html = rendered(&page(&format!("description = {}", quoted(description))));
    let (_, rest) = html.split_once("<code>First</code></li>\n</ul>\n").unwrap();
    rest.split_once("<h2>").unwrap().0.to_owned()
}

#[test]
fn a_page_says_all_that_a_definition_does() {
    let project = Project::new();
    project.write("all.toml", include_str!("everything.toml"));
    project.passgen(0, "generate all.toml --out out --emit markdown");
    assert_eq!(project.read("out/Everything.md"), include_str!("everything.md"));
}

#[test]
fn plain_text_shows_as_written() {
    let definition = |text: &str| {
        let text = quoted(text);
        format!(
            "summary = {text}\ndeprecated = {text}\n\
             [[pass.option]]\nflag = 'o'\ntype = 'E'\nhelp = {text}\n\
             [[pass.statistic]]\nflag = 's'\nhelp = {text}\n\
             [enum.E]\nhelp = {text}\nvalues = [{{ flag = 'v', help = {text} }}]"
        )
    };
    let elements =
        |page: &str| events(page).filter(|event| matches!(event, Event::Start(_))).count();
    let harmless = elements(&page(&definition("word")));
    for text in HOSTILE {
        let page = page(&definition(text));
        assert_eq!(shown(&page).matches(text).count(), 7, "{text:?} in:\n{page}");
        assert_eq!(elements(&page), harmless, "{page}");
    }
}

#[test]
fn code_shows_as_written() {
    for text in HOSTILE.iter().chain(&["`", " a ", "{{\n#include x}}"]) {
        let string = quoted(text);
        let page = page(&format!("[[pass.example]]\ninput = 'x'\nexpect = [{string}]"));
        assert_has(&shown(&page), &[&format!("contains {text}.")]);
        let page = self::page(&format!("[[pass.example]]\ninput = {string}"));
        assert_has(&shown(&page), &[text.trim()]);
    }
}

#[test]
fn a_description_keeps_its_markdown() {
    for description in [
        "One *two* **three** _`four`_ ***five*** ~~six~~ `` a`b `` \\*seven\\*\nnext\\\nline",
        "- a\n  - b\n    ```mlir\n    x\n\n    y\n    ```\n    after\n- c\n\nText\n\n3. d\n\n   e\n4. f",
        "> quoted\n>\n> - listed\n\n***\n\n    indented\n\n````\n```\n````",
        "| a | b |\n|:--|--:|\n| `x \\| y` | z \\| w |",
        "[a](https://example.com/b?c=d&e \"title\") ![i](p.png) \\![ref] <me@example.com>\n\n[ref]: /r",
    ] {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        let mut expected = String::new();
        html::push_html(&mut expected, Parser::new_ext(description, options));
        assert_eq!(
            described(description).replace("\n</code>", "</code>"),
            expected.replace("\n</code>", "</code>")
        );
    }
}

#[test]
fn a_description_stays_in_its_place() {
    for (description, html) in [
        ("# A\n\nB\n-\n\n###### C", "<h3>A</h3>\n<h4>B</h4>\n<h6>C</h6>\n"),
        ("#### Deep", "<h3>Deep</h3>\n"),
        ("```mlir\nopen", "<pre><code class=\"language-mlir\">open\n</code></pre>\n"),
        ("A tensor<f32> <b>b</b>", "<p>A tensor&lt;f32&gt; &lt;b&gt;b&lt;/b&gt;</p>\n"),
        ("<script>\n# a", "<p>&lt;script&gt;<br />\n# a</p>\n"),
        ("<!-- open", "<p>&lt;!-- open</p>\n"),
        // The page must not lend this link to any other text.
        ("[first]: https://example.com", ""),
    ] {
        assert_eq!(described(description), html);
    }
    assert_has(&described(&format!("{} deep", ">".repeat(100_000))), &["&gt; deep"]);
}

#[test]
fn a_directive_in_a_description_is_text() {
    for directive in ["{{#include x}}", "{{% x %}}", "{{< x >}}"] {
        for (open, close) in [("", ""), ("`", "`"), ("```\n", "\n```"), ("# ", ""), ("<p>", "")] {
            let description = quoted(&format!("{open}{directive}{close}"));
            assert_has(&shown(&page(&format!("description = {description}"))), &[directive]);
        }
        page(&format!(
            "description = '[a](<{}> \"{directive}\")'",
            directive.replace(['<', '>'], "#")
        ));
    }
}

#[test]
fn no_mix_of_markup_escapes_a_description() {
    const PIECES: &str = "\n,\n\n, ,    ,a,`,```,~~~,*,_,- ,1. ,> ,# ,=,|,\n|-|\n,[,],](,),!,\\,\
        <b>,<pre>,<!--,<,>,{,{{,#,%,&lt;,&#123;,&#10;,\"";
    let pieces: Vec<_> = PIECES.split(',').collect();
    let mut state = 1_u32;
    let mut piece = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        pieces[(state >> 16) as usize % pieces.len()]
    };
    let passes = (0..5000).map(|number| {
        let description = quoted(&(0..12).map(&mut piece).collect::<String>());
        format!("[[pass]]\nflag = 'p{number}'\ndescription = {description}")
    });
    let page = page(&passes.collect::<Vec<_>>().join("\n"));
    assert_eq!(rendered(&page).matches("\n<h2><code>-p").count(), 5000);
}

#[test]
fn the_index_links_to_the_heading_of_each_pass() {
    let project = Project::new();
    let defs = repository().join("defs");
    run(0, project.command(PASSGEN, "generate --out out --emit markdown").arg(defs));
    let mut linked = std::collections::HashSet::new();
    for page in project.contents("out").values() {
        for event in events(page) {
            if let Event::Start(Tag::Link { dest_url, .. }) = event
                && let Some(id) = dest_url.strip_prefix('#')
            {
                assert_has(page, &[&format!("\n## `{id}`\n")]);
                linked.insert(id.to_owned());
            }
        }
    }
    let headings = project.contents("out").into_values();
    let headings: usize = headings.map(|page| page.matches("\n## `-").count()).sum();
    assert!(headings > 64);
    assert_eq!(linked.len(), headings);
}

#[test]
fn code_in_a_summary_stays_code_unless_toml_calls_it_plain() {
    let text = "Fuses `a<b>*` and `` ` ``, not *c* or ` d.";
    let project = Project::new();
    let fields = "string argument = \"td\"; string baseClass = \"::mlir::OperationPass<>\"; \
        string description = \"\"; string constructor = \"\"; list<string> dependentDialects = []; \
        list<string> options = []; list<string> statistics = [];";
    let record = format!("def Td : PassBase {{ {fields} string summary = \"{text}\"; }}");
    project.write("td.td", &format!("class PassBase;\n{record}"));
    let item = "#[passgen_mlir::pass(flag = \"rs\")]\nstruct Rs {}";
    project.write("rs.rs", &format!("/// {text}\n{item}"));
    project.write("td.json", &project.passgen(0, "dump G=td.td").stdout);
    project.passgen(0, "import G=td.td --out imported");
    let toml = format!("group.name = 'G'\n[[pass]]\nflag = 'toml'\nsummary = '{text}'");
    project.write("plain.toml", &toml);

    let as_code = "Fuses <code>a&lt;b&gt;*</code> and <code>`</code>, not *c* or ` d.";
    let as_text = "Fuses `a&lt;b&gt;*` and `` ` ``, not *c* or ` d.";
    for (input, html) in [
        ("G=td.td", as_code),
        ("td.json", as_code),
        ("imported", as_code),
        ("G=rs.rs", as_code),
        ("plain.toml", as_text),
    ] {
        project.passgen(0, &format!("generate {input} --out out --emit markdown"));
        assert_eq!(rendered(&project.read("out/G.md")).matches(html).count(), 2, "{input}");
        // What Rust defines gets its code from the macros, which share this emitter.
        if input != "G=rs.rs" {
            project.passgen(0, &format!("generate {input} --out out --emit rust"));
            let rust = project.read("out/g_passes.rs");
            let docs: Vec<_> = rust.lines().filter_map(|line| line.strip_prefix("/// ")).collect();
            assert_has(&rendered(&format!("\n{}", docs.join("\n\n"))), &[html]);
        }
    }
}

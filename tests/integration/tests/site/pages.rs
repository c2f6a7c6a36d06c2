//! What rendered pages hold, and what a second run does to them.

use std::fs;

use passgen_test_support::{Run, assert_contains, assert_lacks, scratch};

use crate::links::broken_links;
use crate::{files, read, site, upstream_site, visible};

const TEXT: &str = "memref<4xf32> | `a` *b* <script>alert(1)</script> </div> &amp; -- [^c] \
    {{#include ../../book.toml}} {#id}";

#[test]
fn text_stays_text_and_links_lead_somewhere() {
    let folder = scratch("site-hostile");
    let (file, out) = (folder.join("odd.toml"), folder.join("site"));
    fs::write(&file, include_str!("../../../fixtures/site/hostile.toml").replace("TEXT", TEXT))
        .unwrap();
    site(&out).arg(&file).args(["--title", TEXT]).succeeds();

    assert_eq!(broken_links(&out), [""; 0]);
    for page in files(&out, "html") {
        for markup in ["<script>alert", " onclick=\"", "<img", "create-missing", "<em>b"] {
            assert_lacks(&read(&page), markup);
        }
    }
    assert_eq!(visible(&read(out.join("index.html"))).matches(TEXT).count(), 4);
    assert_eq!(visible(&read(out.join("groups/Odd.html"))).matches(TEXT).count(), 2);
    let page = read(out.join("passes/README.html"));
    // Nine in the definition, and the default again in each of six calls and five spellings.
    assert_eq!(visible(&page).matches(TEXT).count(), 20, "{}", visible(&page));
    assert_contains(&visible(&page), "Bold </div></main><script>alert(1)</script> {{#include");
    assert_contains(&visible(&page), "Options {onclick=alert(1)}");
    assert_contains(&visible(&page), "a file (../Guide.md)");
    assert_contains(&visible(&page), "builtin.module(gpu.module(gpu.func(README");
    for html in ["<strong>Bold", "passes/index.html\">the other", "id=\"option-style\""] {
        assert_contains(&page, html);
    }
    assert_contains(&read(out.join("passes/older.html")), "./README.html");
    assert_lacks(&read(out.join("passes/index.html")), "C++</label>");
}

#[test]
fn stale_pages_go_and_other_files_stay() {
    let out = scratch("site-again");
    let printed = site(&out).args(["defs/gpu.toml", "defs/nvvm.toml"]).succeeds();
    assert_eq!(printed.stdout, format!("The site starts at {}/index.html\n", out.display()));
    let stale = ["passes/convert-gpu-to-nvvm.html", "source/src/groups/GPUNVVM.md"];
    assert!(stale.iter().all(|file| out.join(file).exists()));
    let own = ["CNAME", "passes/notes.html", "source/src/notes.md"];
    for path in own {
        fs::write(out.join(path), "mine").unwrap();
    }

    site(&out).arg("defs/gpu.toml").succeeds();
    assert!(!stale.iter().any(|file| out.join(file).exists()));
    assert!(own.iter().all(|file| read(out.join(file)) == "mine"));
    assert_lacks(&read(out.join("searchindex.js")), "passes/convert-gpu-to-nvvm");

    fs::write(out.join("index.html"), "mine").unwrap();
    assert_contains(&site(&out).arg("defs/gpu.toml").fails().stderr, "is in the way");
    assert_eq!(read(out.join("index.html")), "mine");
}

#[test]
fn the_source_renders_by_hand() {
    let out = scratch("site-by-hand");
    site(&out).arg("defs/nvvm.toml").env("PATH", "").succeeds();
    std::process::Command::new("mdbook").arg("build").arg(out.join("source")).succeeds();
    assert_eq!(broken_links(&out.join("source/book")), [""; 0]);
}

#[test]
fn help_and_defaults_from_tablegen_read_as_their_authors_meant() {
    let pages = files(&upstream_site().join("passes"), "html");
    assert_eq!(pages.len(), 290);
    for page in pages {
        let html = read(&page);
        let Some((_, options)) = html.split_once("id=\"options\"") else { continue };
        // A backtick with no partner is text.
        let has_span = |line: &&str| line.matches('`').count() > 1;
        assert_eq!(options.lines().find(has_span), None, "{}", page.display());
    }
    let fusion = visible(&read(upstream_site().join("passes/affine-loop-fusion.html")));
    assert_contains(&fusion, "Default: 0.3\n");
    assert_lacks(&fusion, "0.3000");
}

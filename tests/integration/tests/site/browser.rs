//! The site in headless Chromium, opened as files.

use std::fs;
use std::os::unix::fs::MetadataExt as _;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, scratch};

use crate::gpu_site;

const QUIET: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update";

/// The page at `address` within the site, once its scripts have run.
fn rendered(test: &str, address: &str) -> String {
    let profile = scratch(&format!("site-browser-{test}"));
    let mut chromium = Command::new("chromium");
    chromium.args(QUIET.split(' ')).arg(format!("--user-data-dir={}", profile.display()));
    // Chromium refuses to start its sandbox as root.
    if fs::metadata(&profile).unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.args(["--virtual-time-budget=10000", "--dump-dom"]);
    chromium.arg(format!("file://{}/{address}", gpu_site().display())).succeeds().stdout
}

#[test]
fn search_leads_to_an_option() {
    let page = rendered("search", "index.html?search=saturate-fp8-truncf");
    let results = page.split_once("id=\"mdbook-searchresults\"").unwrap().1;
    let first = results.split_once("</ul>").unwrap().0.split("</li>").next().unwrap();
    assert_contains(first, "passes/convert-arith-to-amdgpu.html");
    assert_contains(first, "#option-saturate-fp8-truncf");
}

#[test]
fn a_pass_page_is_coloured_and_offers_no_playground() {
    let page = rendered("pass", "passes/convert-gpu-to-rocdl.html");
    assert_contains(&page, "<span class=\"hljs-keyword\">let</span>");
    assert_contains(&page, "<span class=\"ir-name\">rocdl.workitem.id.x</span>");
    assert_lacks(&page, "play-button");
}

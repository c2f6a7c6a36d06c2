//! Runs the tests of `tests/integration/browser`, which use a site in Chromium as a reader does.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use passgen_test_support::{Run, repository};

use crate::{gpu_site, upstream_site};

fn run_in_browser(file: &str, site: &Path) {
    let folders = env::var_os("PATH").unwrap();
    let mut programs = env::split_paths(&folders).map(|folder| folder.join("chromium"));
    let chromium = programs.find(|program| program.exists()).expect("chromium is missing");
    let mut node = Command::new("node");
    node.arg(repository().join("tests/integration/browser").join(file));
    node.env("SITE", site).env("CHROMIUM", chromium).succeeds();
}

#[test]
fn search_puts_the_named_thing_first_among_all_upstream_passes() {
    run_in_browser("search.test.js", upstream_site());
}

#[test]
fn examples_calls_keys_and_copying_work_on_a_page() {
    run_in_browser("page.test.js", gpu_site());
}

#[test]
fn the_vendored_search_library_is_its_release() {
    let vendored = repository().join("passgen/src/views/site/theme/vendor");
    let released = repository().join("tests/integration/browser/node_modules/minisearch");
    for (ours, theirs) in
        [("minisearch.js", "dist/umd/index.js"), ("minisearch-LICENSE.txt", "LICENSE.txt")]
    {
        let [ours, theirs] = [vendored.join(ours), released.join(theirs)];
        assert!(fs::read(&ours).unwrap() == fs::read(theirs).unwrap(), "{}", ours.display());
    }
}

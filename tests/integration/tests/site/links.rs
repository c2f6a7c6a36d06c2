//! Every link of a site leads somewhere, and no page loads anything from outside it.

use std::collections::HashMap;
use std::path::Path;

use passgen_test_support::scratch;

use crate::{GPU_PAGES, files, gpu_site, read, upstream_site};

/// The values of the attribute `name`, each with the name of its element.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let start = format!(" {name}=\"");
    let tags = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.0));
    tags.filter_map(|tag| {
        Some((tag.split(' ').next()?, tag.split_once(&start)?.1.split('"').next()?))
    })
    .collect()
}

pub fn broken_links(folder: &Path) -> Vec<String> {
    let pages = files(folder, "html").into_iter();
    let pages: HashMap<_, _> =
        pages.map(|page| (page.canonicalize().unwrap(), read(page))).collect();
    assert!(pages.len() > 2, "mdBook rendered nothing");
    let mut broken = Vec::new();
    for (page, html) in &pages {
        for (element, address) in [attributes(html, "href"), attributes(html, "src")].concat() {
            let (path, fragment) = address.split_once('#').unwrap_or((address, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_fragment = |html: &String| html.contains(&format!(" id=\"{fragment}\""));
            let is_local = target.canonicalize().is_ok_and(|file| {
                fragment.is_empty() || pages.get(&file).is_some_and(has_fragment)
            });
            let is_web = ["https://", "http://"].iter().any(|scheme| path.starts_with(scheme));
            if !(is_local || is_web && element == "a") {
                broken.push(format!("{}: {address}", page.display()));
            }
        }
    }
    broken
}

#[test]
fn the_site_of_defs_has_no_broken_link() {
    assert_eq!(broken_links(gpu_site()), [""; 0]);
    let index = read(gpu_site().join("index.html"));
    let links = attributes(&index, "href");
    assert_eq!(links.iter().filter(|(_, url)| url.starts_with("passes/")).count(), GPU_PAGES);
    for sheet in files(gpu_site(), "css") {
        let text = read(&sheet).replace("url('data:", "").replace("url(\"data:", "");
        assert!(!text.contains("url(") && !text.contains("@import"), "{}", sheet.display());
    }
}

#[test]
fn the_site_of_all_upstream_passes_has_no_broken_link() {
    let out = upstream_site();
    assert_eq!(files(&out.join("passes"), "html").len(), 290);
    assert_eq!(broken_links(out), [""; 0]);
}

#[test]
fn a_missing_page_a_missing_heading_and_a_remote_script_are_noticed() {
    let out = scratch("site-broken");
    for (name, html) in [
        ("a", r#"<a href="b.html#here"> <a href="b.html#gone"> <a href="gone.html">"#),
        ("b", r#"<h1 id="here"> <a href="https://example.invalid/">"#),
        ("c", r#"<script src="https://example.invalid/x.js">"#),
    ] {
        std::fs::write(out.join(name).with_extension("html"), html).unwrap();
    }
    assert_eq!(broken_links(&out).len(), 3);
}

//! What holds for the README and the manual as a whole, and the output that is kept for reading.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::project::{PASSGEN, Project, assert_has, manual_blocks, repository, run};

fn pages() -> Vec<PathBuf> {
    let entries =
        fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The targets of a page's links, and the fragments that a code host gives its headings.
fn links_and_fragments(page: &Path) -> (Vec<String>, Vec<String>) {
    let text = fs::read_to_string(page).unwrap();
    let (mut links, mut fragments, mut title) = (Vec::new(), Vec::new(), String::new());
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.to_string());
            }
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(text) | Event::Code(text) => title += &text,
            Event::End(TagEnd::Heading(_)) => {
                title.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                fragments.push(title.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    (links, fragments)
}

#[test]
fn every_link_leads_somewhere() {
    let guides = ["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name));
    for page in pages().into_iter().chain(guides) {
        for link in links_and_fragments(&page).0.iter().filter(|link| !link.contains("://")) {
            let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_fragment =
                || links_and_fragments(&target).1.iter().any(|known| known == fragment);
            assert!(
                target.exists() && (fragment.is_empty() || has_fragment()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let (links, _) = links_and_fragments(&repository().join("README.md"));
    for page in pages() {
        assert!(links.iter().any(|link| repository().join(link) == page), "{}", page.display());
    }
}

#[test]
fn the_code_in_the_readme_is_code_that_runs() {
    let sources =
        ["generated-example/tests/example/readme.rs", "runtime/pliron/examples/strip_calls.rs"];
    let blocks = manual_blocks("../README.md", "rust");
    assert_eq!(blocks.len(), sources.len());
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (block, source) in blocks.iter().zip(sources) {
        assert_has(
            &words(&fs::read_to_string(repository().join(source)).unwrap()),
            &[&words(block)],
        );
    }
}

#[test]
fn the_definitions_in_the_readme_and_the_reference_are_valid() {
    let project = Project::new();
    for page in ["../README.md", "toml.md"] {
        project.write("page.toml", &manual_blocks(page, "toml").concat());
        assert_has(&project.passgen(0, "dump page.toml").stdout, &["\"options\""]);
        project.passgen(0, "check page.toml --deny-warnings");
    }
}

#[test]
fn the_pipelines_of_the_readme_and_the_manual_expand_as_shown() {
    for (page, file) in [("../README.md", "amd.toml"), ("pipelines.md", "shrink.toml")] {
        let project = Project::new();
        project.write(file, &manual_blocks(page, "toml")[0]);
        project.replay(page);
    }
}

#[test]
fn the_transcript_of_the_tutorial_is_true() {
    let project = Project::new();
    project.write("passes.toml", &manual_blocks("tutorial.md", "toml")[1]);
    project.replay("tutorial.md");
}

/// Without `--check`, the same command refreshes it.
#[test]
fn the_output_that_is_kept_for_reading_is_current() {
    let arguments = "generate wmma.toml --emit rust,c,markdown --out generated --check";
    let mut generate = Command::new(PASSGEN);
    run(0, generate.current_dir(repository().join("generated-example")).args(arguments.split(' ')));
}

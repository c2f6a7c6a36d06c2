//! The pages that list passes and pipelines.

use super::{Site, group_path, pass_path, styled};
use crate::model::{Callee, Group};
use crate::targets::markdown::emit::{blocks, entry, removed, section};
use crate::targets::markdown::text::{code, heading, plain, summary};

/// The side bar.
pub fn contents(site: Site) -> String {
    let mut lines = vec!["[All passes](index.md)\n".to_owned()];
    for group in by_name(site) {
        lines.push(format!("- [{}]({})", plain(&group.name), group_path(group)));
        let passes = by_flag(group).into_iter().map(Callee::entry);
        lines
            .extend(passes.map(|pass| format!("  - [{}]({})", plain(&pass.flag), pass_path(pass))));
    }
    format!("\n{}\n", lines.join("\n"))
}

pub fn front_page(site: Site) -> String {
    let groups = by_name(site);
    let link = |group: &Group| format!("[{}]({})", plain(&group.name), group_path(group));
    let options = site.job.model.public().map(|(_, entry)| entry.options.len()).sum();
    let lead = format!(
        "{} in {}, with {}. Press <kbd>/</kbd> to search.",
        size(
            site.job.model.passes().count(),
            site.job.model.pipelines().filter(|(_, it)| !it.is_private).count()
        ),
        counted(groups.len(), "group", "groups"),
        counted(options, "option", "options"),
    );
    let cards = groups.iter().map(|group| {
        let count = size(group.passes.len(), group.public().count() - group.passes.len());
        format!("- {} {count} <span>{}</span>\n", link(group), purpose(group))
    });
    let mut page = vec![
        heading(1, &plain(&site.title.replace('\n', " "))),
        styled("lead", &lead),
        styled("groups", &cards.collect::<String>()),
    ];
    for group in groups {
        page.extend([heading(2, &plain(&group.name)), summary(&group.summary), passes(group, "")]);
    }
    blocks(page)
}

pub fn group_page(site: Site, group: &Group) -> String {
    blocks([
        heading(1, &plain(&format!("{} passes", group.name))),
        styled("lead", &summary(&group.summary)),
        site.description(&group.description),
        passes(group, "../"),
        section(2, "Removed passes", &removed(&group.removed_passes)),
    ])
}

/// Each pass and pipeline with its summary, for a page from which `root` leads to the top of the site.
fn passes(group: &Group, root: &str) -> String {
    let row = |callee: Callee| {
        let pass = callee.entry();
        let kind = if callee.as_pipeline().is_some() { "**Pipeline.** " } else { "" };
        let mark = if pass.history.deprecated.is_some() { "**Deprecated.** " } else { "" };
        let link = format!("[{}]({root}{})", code(&pass.flag), pass_path(pass));
        entry(&format!("{link} <span>{kind}{mark}{}</span>", summary(&pass.summary)), "", "")
    };
    styled("passes", &by_flag(group).into_iter().map(row).collect::<String>())
}

/// What a group is for. A TableGen file has no summary, so some of its flags stand in for one.
fn purpose(group: &Group) -> String {
    if !group.summary.trim().is_empty() {
        return summary(&group.summary);
    }
    let callees = by_flag(group);
    let mut flags: Vec<_> =
        callees.iter().take(3).map(|callee| plain(&callee.entry().flag)).collect();
    flags.extend(callees.get(flags.len()).map(|_| "…".to_owned()));
    flags.join(", ")
}

fn by_name(site: Site<'_>) -> Vec<&Group> {
    let mut groups: Vec<_> = site.job.model.groups.iter().collect();
    groups.sort_by_key(|group| group.name.to_lowercase());
    groups
}

fn by_flag(group: &Group) -> Vec<Callee<'_>> {
    let mut callees: Vec<_> = group.public().collect();
    callees.sort_by_key(|callee| &callee.entry().flag.value);
    callees
}

fn size(passes: usize, pipelines: usize) -> String {
    let texts = [counted(passes, "pass", "passes"), counted(pipelines, "pipeline", "pipelines")];
    match (passes, pipelines) {
        (_, 0) => texts[0].clone(),
        (0, _) => texts[1].clone(),
        _ => texts.join(" and "),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

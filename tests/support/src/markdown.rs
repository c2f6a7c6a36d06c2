//! Reads the code that a page of Markdown shows.

/// The text of each fenced block of `page` that is in `language`, in order.
#[must_use]
pub fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let start = format!("```{language}\n");
    page.split(&start).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

//! Prints results as Markdown.

/// Starts a table, given its headings with ` | ` between them.
pub fn table(headings: &str) {
    println!("\n| {headings} |\n|{}", "---|".repeat(headings.split('|').count()));
}

pub fn target(target: &str, is_met: bool) {
    println!("\nTarget: {target}. {}", if is_met { "Met." } else { "MISSED." });
}

pub fn time(seconds: f64) -> String {
    match seconds * 1e3 {
        millis @ ..1.0 => format!("{millis:.3} ms"),
        millis @ ..100.0 => format!("{millis:.1} ms"),
        millis @ ..1000.0 => format!("{millis:.0} ms"),
        _ => format!("{seconds:.2} s"),
    }
}

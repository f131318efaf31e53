//! The library's marks and errors, in the command's own words.

use tilepath::{Error, formats::Suggestion};

use crate::tile::is_unfit;

/// An error or a warning, with the options that would mend it.
pub fn worded(fault: &Error) -> String {
    match fault.root() {
        Error::NeedsMark { marks, .. } if !marks.is_empty() => {
            let options: Vec<String> = marks.iter().map(typed).collect();
            let mut text = format!("{fault}\n  give {}", options.join(" or "));
            if marks.iter().any(|it| it.mark == "walls" && it.argument.is_none()) {
                text.push_str("; tilepath info suggests which");
            }
            text
        }
        _ => fault.to_string(),
    }
}

/// A mark as it is typed in a shell.
pub fn typed(suggestion: &Suggestion) -> String {
    let name = suggestion.mark.replace('_', "-");
    match (suggestion.mark, &suggestion.argument) {
        (_, Some(argument)) => option(&name, argument),
        ("project", None) => "--project FILE".to_owned(),
        ("walls" | "walls_objects", None) => format!("--{name} LAYER"),
        ("walls_property", None) => format!("--{name} NAME"),
        (_, None) => format!("--{name}"),
    }
}

/// An option whose argument stays text whatever it holds.
pub fn option(name: &str, text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./:=".contains(letter);
    let quoted = if text.contains(is_unfit) {
        format!("$'{}'", text.as_bytes().escape_ascii())
    } else if !text.starts_with(['-', '=']) && !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    };
    // An argument that may be left out must be joined to its option.
    let is_joined = text.starts_with('-') || name == "walls-shapes";
    format!("--{name}{}{quoted}", if is_joined { '=' } else { ' ' })
}

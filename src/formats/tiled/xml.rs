//! XML, with this crate's errors.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::{
    Error,
    formats::{editor::printable, text::error_at},
};

/// Keeps the recursion over groups and classes far from the end of any stack.
const MAX_DEPTH: usize = 64;
/// The parser compares each of an element's attributes with all the others.
const MAX_ATTRIBUTES: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    /// The whole file, which may have blank space before what was parsed.
    file: &'a str,
}

/// Gives `read` the root of a document, which must have this name.
pub(super) fn parse<T>(
    file: &str,
    root: &str,
    read: impl FnOnce(Element<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    if let Some((at, _)) = file.match_indices('<').find(|(at, _)| is_overfull(&file[at + 1..])) {
        return Err(error_at(
            file,
            at,
            format!("this element has over {MAX_ATTRIBUTES} attributes, the limit"),
        ));
    }
    // Old maps name a DTD. None declares entities, with which a small file could fill memory.
    let options = ParsingOptions { allow_dtd: !file.contains("<!ENTITY"), ..Default::default() };
    let document = Document::parse_with_options(file.trim_start(), options)
        .map_err(|cause| explained(file, &cause))?;
    let is_too_deep = |node: &Node<'_, '_>| node.ancestors().nth(MAX_DEPTH + 1).is_some();
    if let Some(node) = document.descendants().filter(Node::is_element).find(is_too_deep) {
        return Err(Element { node, file }.error(&too_deep()));
    }
    match (Element { node: document.root_element(), file }) {
        element if element.name() == root => read(element),
        element => Err(element.error(&format!("is not a <{root}>"))),
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn get(self, key: &str) -> Option<&'a str> {
        self.node.attribute(key)
    }

    pub fn string(self, key: &str) -> Option<String> {
        self.get(key).map(str::to_owned)
    }

    pub fn number<N: FromStr>(self, key: &str) -> Result<Option<N>, Error> {
        let bad = |text| self.error(&format!("has {key}={text:?}, which is not a number in range"));
        self.get(key).map(|text| text.trim().parse().map_err(|_| bad(text))).transpose()
    }

    pub fn required<N: FromStr>(self, key: &str) -> Result<N, Error> {
        self.number(key)?.ok_or_else(|| self.error(&format!("needs the attribute {key}")))
    }

    pub fn flag(self, key: &str) -> Option<bool> {
        self.get(key).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn first(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    pub fn error(self, cause: &str) -> Error {
        let skipped = self.file.len() - self.node.document().input_text().len();
        let message = printable(&format!("<{}> {cause}", self.name()));
        error_at(self.file, skipped + self.node.range().start, message)
    }
}

/// Whether the tag at the start of `text` has too many quoted values.
fn is_overfull(text: &str) -> bool {
    let (mut quote, mut values) = (None, 0);
    for byte in text.bytes() {
        match (quote, byte) {
            (_, b'<') | (None, b'>' | b'!') => break,
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            _ => quote = quote.filter(|&open| open != byte),
        }
    }
    values > MAX_ATTRIBUTES
}

fn too_deep() -> String {
    format!("nests past the limit of {MAX_DEPTH} deep")
}

/// The parser's complaint, with the place and the text that it is about.
fn explained(file: &str, cause: &roxmltree::Error) -> Error {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};

    let (text, place) = (file.trim_start(), cause.pos());
    let is_cut_short = matches!(cause, UnclosedRootNode | UnexpectedEndOfStream);
    let lines = text.split_inclusive('\n').take((place.row as usize).saturating_sub(1));
    let line = &text[lines.map(str::len).sum()..];
    let column = line.char_indices().nth((place.col as usize).saturating_sub(1));
    let rest = column.filter(|_| !is_cut_short).map_or("", |(start, _)| &line[start..]);
    let offset = file.len() - rest.len();
    let message = match &open_elements(&file[..offset])[..] {
        open @ [.., last] if open.len() > MAX_DEPTH => format!("<{last}> {}", too_deep()),
        [.., last] if is_cut_short => format!("the file ends inside <{last}>"),
        _ => {
            let near: String = rest.chars().take_while(|&it| it != '\n').take(24).collect();
            format!("{}, near '{near}'", cause.to_string().replace(&format!(" at {place}"), ""))
        }
    };
    error_at(file, offset, printable(&message))
}

/// The elements that are open where `text` ends. A failed parse leaves no tree to ask, and this
/// rough reading only words its error.
fn open_elements(text: &str) -> Vec<&str> {
    let mut open = Vec::new();
    for (tag, _) in text.split('<').skip(1).filter_map(|piece| piece.split_once('>')) {
        if tag.starts_with('/') {
            open.pop();
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            open.extend(tag.split_whitespace().next());
        }
    }
    open
}

//! XML as a tree of elements.

use std::str::FromStr;

use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::{
    Error,
    formats::{editor::printable, text::error_at},
};

/// Keeps the recursion over groups and classes far from the end of any stack.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct Element<'a> {
    pub name: String,
    pub children: Vec<Self>,
    pub text: String,
    /// The `gid` of each `<tile>` in layer data, where an element each would waste memory.
    pub gids: Vec<u32>,
    attributes: Vec<(String, String)>,
    document: &'a str,
    offset: usize,
}

impl<'a> Element<'a> {
    /// The root of a document, which must have this name.
    pub fn parse(document: &'a str, root: &str) -> Result<Self, Error> {
        let mut reader = Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let (mut current, mut parents) = (Self::default(), Vec::new());
        loop {
            let offset = reader.buffer_position() as usize;
            let fault = |cause: String| error_at(document, offset, printable(&cause));
            match reader.read_event().map_err(|cause| fault(explained(&cause)))? {
                Event::Start(_) if parents.len() == MAX_DEPTH => {
                    return Err(fault(format!("elements nest past the limit of {MAX_DEPTH} deep")));
                }
                Event::Start(tag) => {
                    let element = Self::open(&tag).map_err(|cause| fault(explained(&cause)))?;
                    let element = Self { document, offset, ..element };
                    parents.push(std::mem::replace(&mut current, element));
                }
                Event::End(_) => {
                    let child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                    if child.name == "tile" && matches!(&*current.name, "data" | "chunk") {
                        current.gids.push(child.number("gid")?.unwrap_or(0));
                    } else {
                        current.children.push(child);
                    }
                }
                Event::Text(text) => current.text.push_str(&text.xml10_content()),
                Event::CData(text) => current.text.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", &*name);
                    current.text +=
                        &unescape(&reference).map_err(|cause| fault(explained(&cause)))?;
                }
                Event::Eof if parents.is_empty() => break,
                Event::Eof => {
                    return Err(fault(format!("the file ends inside <{}>", current.name)));
                }
                _ => {}
            }
        }
        match <[Self; 1]>::try_from(current.children) {
            Ok([only]) if only.name == root => Ok(only),
            Ok([only]) => Err(only.error(&format!("is not a <{root}>"))),
            Err(all) => Err(Error::invalid(format!(
                "there must be one <{root}> at the top of the file, not {} elements",
                all.len()
            ))),
        }
    }

    fn open(tag: &BytesStart<'_>) -> Result<Self, quick_xml::Error> {
        let mut element = Self { name: tag.name().into_inner().to_owned(), ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            element.attributes.push((attribute.key.into_inner().to_owned(), value));
        }
        Ok(element)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    pub fn string(&self, key: &str) -> Option<String> {
        self.get(key).map(str::to_owned)
    }

    pub fn number<N: FromStr>(&self, key: &str) -> Result<Option<N>, Error> {
        let bad = |text| self.error(&format!("has {key}={text:?}, which is not a number in range"));
        self.get(key).map(|text| text.trim().parse().map_err(|_| bad(text))).transpose()
    }

    pub fn required<N: FromStr>(&self, key: &str) -> Result<N, Error> {
        self.number(key)?.ok_or_else(|| self.error(&format!("needs the attribute {key}")))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn error(&self, cause: &str) -> Error {
        error_at(self.document, self.offset, printable(&format!("<{}> {cause}", self.name)))
    }
}

/// The reader keeps the telling part of a message in its source.
fn explained(fault: &dyn std::error::Error) -> String {
    fault
        .source()
        .map_or_else(|| fault.to_string(), |cause| format!("{fault}: {}", explained(cause)))
}

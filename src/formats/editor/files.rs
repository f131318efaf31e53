//! The files that a map refers to, on disk or in memory.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use super::in_file;
use crate::{Error, formats::text::without_bom};

#[derive(Clone, Copy)]
pub(crate) struct Files<'a> {
    /// The map's folder. A map in memory has none, and never reads the disk.
    pub(crate) folder: Option<&'a Path>,
    pub(crate) given: &'a BTreeMap<String, &'a [u8]>,
}

impl Files<'_> {
    /// Parses the file that the map calls `name`, and names it in any error.
    pub(crate) fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = self.bytes(name);
        bytes.and_then(|bytes| parse(text(&bytes)?)).map_err(|cause| in_file(name, cause))
    }

    /// The same for every spelling of one name.
    pub(crate) fn key(name: &str) -> String {
        let mut parts = Vec::new();
        for part in name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            match parts.last() {
                Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        self.given.contains_key(&Self::key(name))
            || self.folder.is_some_and(|folder| folder.join(name.replace('\\', "/")).exists())
    }

    /// The names of what is in a folder, in order. The map's own folder is the empty name.
    pub(crate) fn list(&self, folder: &str) -> BTreeSet<String> {
        let given =
            self.given.keys().filter_map(|name| name.strip_prefix(folder)?.split('/').next());
        let on_disk = self.folder.and_then(|map| fs::read_dir(map.join(folder).join(".")).ok());
        let on_disk =
            on_disk.into_iter().flatten().filter_map(|it| it.ok()?.file_name().into_string().ok());
        given.map(str::to_owned).chain(on_disk).collect()
    }

    fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, Error> {
        if let Some(bytes) = self.given.get(&Self::key(name)) {
            return Ok(Cow::Borrowed(bytes));
        }
        let path = self.folder.map(|folder| folder.join(name.replace('\\', "/")));
        let missing = || Error::MissingFile { file: Self::key(name) };
        let path = path.filter(|path| path.exists()).ok_or_else(missing)?;
        // A device or a pipe might never end.
        if !path.is_file() {
            return Err(Error::invalid("the map needs a file here, and this is not one"));
        }
        let unread = |cause| Error::invalid(format!("the map needs this file: {cause}"));
        fs::read(path).map(Cow::Owned).map_err(unread)
    }
}

pub(crate) fn text(bytes: &[u8]) -> Result<&str, Error> {
    let text = str::from_utf8(bytes);
    text.map(without_bom)
        .map_err(|cause| Error::invalid(format!("this is not UTF-8 text: {cause}")))
}

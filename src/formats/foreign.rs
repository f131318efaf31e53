//! Recognising the files that people take for maps, so that a refusal can say what they are.

use super::text::without_bom;
use crate::Error;

const TILESET: &str = "a Tiled tileset, not a map; open a map that uses it";
const TEMPLATE: &str = "a Tiled object template, not a map; open a map that uses it";
const GODOT: &str = "a Godot scene or resource, which is not read; save its tiles as CSV or JSON";
const LUA: &str = "Lua code, which is not read; if Tiled exported it, open the .tmx or .tmj file";

/// How each kind of file begins, and what it is.
const OPENINGS: [(&str, &str); 8] = [
    ("[gd_scene", GODOT),
    ("[gd_resource", GODOT),
    (
        "%YAML",
        "a YAML file such as a Unity scene, which is not read; save its tiles as CSV or JSON",
    ),
    (
        "(function(",
        "JavaScript, which is not read; if Tiled exported it, open the .tmx or .tmj file",
    ),
    ("<svg", "an SVG drawing, which is not read; save it as a PNG with one pixel for each tile"),
    ("<html", "a web page, not a map; download the raw file"),
    ("<tileset", TILESET),
    ("<template", TEMPLATE),
];

/// The text after any comments, and after XML's declarations.
fn body(text: &str) -> &str {
    let mut rest = without_bom(text).trim_start();
    let skipped = [("<?", "?>"), ("<!--", "-->"), ("<!", ">"), ("-- ", "\n"), ("; ", "\n")];
    while let Some((_, after)) =
        skipped.iter().find_map(|(start, end)| rest.strip_prefix(start)?.split_once(end))
    {
        rest = after.trim_start();
    }
    rest
}

fn refusal(kind: &str) -> Error {
    Error::Unsupported(format!("this is {kind}"))
}

/// Refuses a file of a kind that no reader takes.
pub(crate) fn check(text: &str) -> Result<(), Error> {
    let body = body(text);
    let is_lua = body.strip_prefix("return").is_some_and(|it| it.trim_start().starts_with('{'));
    let known = OPENINGS.iter().find(|(opening, _)| body.starts_with(opening)).map(|it| it.1);
    known.or(is_lua.then_some(LUA)).map_or(Ok(()), |kind| Err(refusal(kind)))
}

/// Also refuses XML and JSON, where lines of tiles are expected.
pub(super) fn check_plain(text: &str) -> Result<(), Error> {
    check(text)?;
    let text = without_bom(text).trim_start();
    let after_brace = text.strip_prefix('{').map_or("", str::trim_start);
    let key = after_brace.strip_prefix('"').and_then(|rest| rest.split_once("\":"));
    if text.starts_with("<?xml") || text.starts_with("<map ") {
        Err(refusal("XML, not lines of tiles; if it is a Tiled map, open it as a .tmx file"))
    } else if key.is_some_and(|(key, _)| !key.contains(['"', '\n'])) {
        Err(refusal("JSON, not lines of tiles; if it is a map, open it as a .json file"))
    } else {
        Ok(())
    }
}

/// Refuses a JSON file that is no map, by its `type` and the keys that it `has`.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(crate) fn check_json(kind: Option<&str>, has: impl Fn(&str) -> bool) -> Result<(), Error> {
    Err(refusal(match kind {
        Some("tileset") => TILESET,
        Some("template") => TEMPLATE,
        _ if has("tilecount") && !has("layers") => TILESET,
        _ if has("propertyTypes") || has("folders") => {
            "a Tiled project, not a map; open one of its maps"
        }
        _ if has("ogmoVersion") => "an Ogmo file, which is not read; save its tiles as CSV",
        _ => return Ok(()),
    }))
}

//! Any of Tiled's files, restated as the XML that the `tiled` crate reads.
//!
//! That crate knows no JSON and no `<tile>` layers, needs a C library for zstd, and insists on
//! attributes that Tiled does without.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::decoding::StreamingDecoder;

/// Far more than groups and classes are ever nested.
const DEEPEST: usize = 64;
/// More than the largest layer takes.
const MOST_LAYER_BYTES: u64 = 1 << 23;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn parse(xml: &str) -> Result<Self> {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(xml, options);
        Self::of(document.context("its XML is damaged")?.root_element(), 0)
    }

    fn of(node: roxmltree::Node, depth: usize) -> Result<Self> {
        ensure!(depth < DEEPEST, "its elements are nested more than {DEEPEST} deep");
        let children = node.children().filter(|child| child.is_element());
        Ok(Self {
            name: node.tag_name().name().into(),
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            children: children.map(|child| Self::of(child, depth + 1)).collect::<Result<_>>()?,
            text: node.children().filter(|it| it.is_text()).filter_map(|it| it.text()).collect(),
        })
    }

    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.attributes.insert(attribute.into(), value.to_string());
    }

    /// Makes a whole file fit for the `tiled` crate. Every map becomes an infinite one, whose
    /// chunks that crate checks, and one that really is infinite gets a width of 0.
    pub fn restate(&mut self) -> Result<()> {
        if self.name == "map" {
            let orientation = self.get("orientation");
            ensure!(
                matches!(orientation, "orthogonal" | ""),
                "this map is {orientation}, and only orthogonal maps can be shown"
            );
            if self.get("infinite") == "1" {
                self.set("width", 0);
            }
            self.set("orientation", "orthogonal");
            self.set("infinite", 1);
            self.set("version", 1);
        } else if self.name == "template" {
            // A template has none of its own, and one that named itself would never end.
            self.children.iter_mut().for_each(|child| drop(child.attributes.remove("template")));
        }
        self.restate_parts()
    }

    fn restate_parts(&mut self) -> Result<()> {
        self.children.retain(|child| match child.name.as_str() {
            "wangsets" => false,
            "properties" => !child.children.is_empty(),
            "property" => child.get("type") != "color" || !child.get("value").is_empty(),
            "image" => !child.get("source").is_empty() || !child.children.is_empty(),
            _ => true,
        });
        match self.name.as_str() {
            // The crate would take the end tag of a reference for that of the map.
            "tileset" if !self.get("source").is_empty() => {
                (self.children, self.text) = Default::default()
            }
            // Like Tiled, we go by the picture itself, which may have changed size.
            "tileset" => ["tilecount", "columns"].into_iter().for_each(|it| self.set(it, 0)),
            "image" => {
                ensure!(self.children.is_empty(), "it embeds a picture; save that as a file");
                ["width", "height"].into_iter().for_each(|it| self.set(it, 0));
            }
            "layer" => {
                let size = ["width", "height"].map(|side| self.get(side).to_owned());
                let name = self.get("name").to_owned();
                for data in self.children.iter_mut().filter(|child| child.name == "data") {
                    data.restate_data(&size).with_context(|| format!("layer {name:?}"))?;
                }
            }
            _ => {}
        }
        self.children.iter_mut().try_for_each(Self::restate_parts)
    }

    fn restate_data(&mut self, [width, height]: &[String; 2]) -> Result<()> {
        let has_tiles = |it: &Self| it.children.first().is_some_and(|child| child.name == "tile");
        if has_tiles(self) || self.children.is_empty() && !self.text.trim().is_empty() {
            let mut chunk = Self::new("chunk");
            (chunk.children, chunk.text) = (self.children.split_off(0), self.text.split_off(0));
            for (key, value) in [("x", "0"), ("y", "0"), ("width", width), ("height", height)] {
                chunk.set(key, value);
            }
            self.children.push(chunk);
        }
        let (encoding, compression) = (self.get("encoding"), self.get("compression"));
        let (is_csv, is_zstd) = (encoding != "base64", compression == "zstd");
        match (encoding, compression) {
            ("base64", "zlib" | "gzip") => {}
            ("base64", "zstd" | "") | ("csv" | "", _) => {
                drop(self.attributes.remove("compression"))
            }
            _ => bail!("its encoding, {encoding} {compression}, is unknown"),
        }
        self.set("encoding", if is_csv { "csv" } else { "base64" });
        for chunk in &mut self.children {
            let is_near =
                |key| chunk.get(key).parse::<i32>().is_ok_and(|it| it.unsigned_abs() < 1 << 24);
            ensure!(["x", "y", "width", "height"].into_iter().all(is_near), "its size is damaged");
            chunk.text.retain(|letter| !letter.is_whitespace());
            if has_tiles(chunk) {
                let gids = chunk.children.drain(..).map(|tile| format!("0{}", tile.get("gid")));
                chunk.text = gids.collect::<Vec<_>>().join(",");
            } else if is_zstd && !is_csv {
                chunk.text = without_zstd(&chunk.text).context("its zstd data is damaged")?;
            }
        }
        Ok(())
    }
}

fn without_zstd(base64: &str) -> Result<String> {
    let (packed, mut bytes) = (BASE64_STANDARD.decode(base64)?, Vec::new());
    StreamingDecoder::new(&packed[..])?.take(MOST_LAYER_BYTES).read_to_end(&mut bytes)?;
    Ok(BASE64_STANDARD.encode(bytes))
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let escaped =
            |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escaped(value))?;
        }
        if self.text.is_empty() && self.children.is_empty() {
            return write!(out, "/>");
        }
        write!(out, ">{}", escaped(&self.text))?;
        self.children.iter().try_for_each(|child| child.fmt(out))?;
        write!(out, "</{}>", self.name)
    }
}

//! The files that levels lead to. Each is read once.

use std::collections::HashMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};

use super::scene::{Cutout, Pair};
use crate::assets::color::Rgb;
use crate::assets::picture::Picture;
use crate::assets::{Inputs, decode};

pub struct Files<'a> {
    inputs: &'a Inputs,
    /// The files that were not among those.
    pub linked: Inputs,
    pictures: HashMap<PathBuf, Rc<Picture>>,
    /// An LDtk project holds many levels.
    parsed: HashMap<PathBuf, Rc<serde_json::Value>>,
}

impl<'a> Files<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, linked: Inputs::new(), pictures: HashMap::new(), parsed: HashMap::new() }
    }

    fn bytes(&mut self, path: &Path) -> Result<&[u8]> {
        Ok(match self.linked.entry(plain(path)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) if self.inputs.contains_key(place.key()) => {
                &self.inputs[place.key()]
            }
            Entry::Vacant(place) => {
                let path = place.key();
                let read =
                    fs::read(path).with_context(|| format!("cannot read {}", path.display()));
                place.insert(read?)
            }
        })
    }

    pub fn text(&mut self, path: &Path) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(self.bytes(path)?).0.trim().into())
    }

    /// What a text file starts with, after any white space.
    pub fn first_character(&mut self, path: &Path) -> Result<Option<char>> {
        Ok(if self.parsed.contains_key(path) { Some('{') } else { self.text(path)?.chars().next() })
    }

    pub fn json(&mut self, path: &Path) -> Result<Rc<serde_json::Value>> {
        if !self.parsed.contains_key(path) {
            let value = serde_json::from_str(&self.text(path)?).context("its JSON is damaged")?;
            self.parsed.insert(path.into(), Rc::new(value));
        }
        Ok(self.parsed[path].clone())
    }

    pub fn picture(&mut self, path: &Path) -> Result<Rc<Picture>> {
        if !self.pictures.contains_key(path) {
            let picture = decode::picture(self.bytes(path)?);
            let picture = picture.with_context(|| path.display().to_string())?;
            self.pictures.insert(path.into(), Rc::new(picture));
        }
        Ok(self.pictures[path].clone())
    }

    /// All of the picture at `path`.
    pub fn whole(&mut self, path: &Path, key: Option<Rgb>) -> Result<Cutout> {
        let path = plain(path);
        let size = size_of(&*self.picture(&path)?);
        Ok(Cutout { path: path.into(), key, corner: [0, 0], size })
    }
}

pub fn size_of(picture: &Picture) -> Pair {
    [picture.width as i64, picture.height as i64]
}

/// A path without `..` or backslashes, so that each file has one name.
pub fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in Path::new(&path.to_string_lossy().replace('\\', "/")).components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}

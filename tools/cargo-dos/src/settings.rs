//! `[package.metadata.dos]`.
//!
//! `[workspace.metadata.dos]` gives defaults, and a subtable `386`, `486` or `8086` of either
//! counts only for that CPU. A new key is a field of [`Settings`].

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Metadata, Package};
use clap::ValueEnum;
use dosbox::Card;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Cpu;
use crate::data::{self, DataFile};
use crate::exe_name::ExeNames;

type Table = Map<String, Value>;

/// A project's settings for one CPU.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The oldest CPU to run on.
    #[serde(deserialize_with = "read_cpu")]
    pub cpu: Cpu,
    /// What the package's EXE files are called.
    pub exe_name: ExeNames,
    /// The profile of `build`, `run` and `test` when no flag names one.
    pub profile: Option<String>,
    /// Replaces the `opt-level` of the `dev` and `release` profiles, which cannot differ by CPU.
    pub opt_level: Option<Value>,
    /// Whether an 8086 program calls one copy of repeated instructions, as it does by default.
    pub share_code: Option<bool>,
    /// The stack's size, in units of 1,024 bytes.
    pub stack_kb: Option<u32>,
    /// Files and folders that go beside the EXE; see [`Self::data_files`].
    data: Vec<PathBuf>,
    /// DOSBox-X's name for the video adapter.
    pub machine: Option<String>,
    /// The emulated sound card; see [`Self::card`].
    #[serde(deserialize_with = "read_card")]
    pub sound: Option<Card>,
    /// Instructions in an emulated millisecond.
    pub cycles: Option<NonZeroU32>,
    /// The emulated seconds after which a program without a window counts as hung.
    pub timeout: Option<NonZeroU32>,
    /// Any other options of DOSBox-X, by section and key.
    dosbox: BTreeMap<String, BTreeMap<String, Value>>,
    /// The settings of `cargo dos web`.
    pub web: WebSettings,
    /// The package's folder, where relative paths start.
    #[serde(skip)]
    pub folder: PathBuf,
}

/// The `web` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct WebSettings {
    /// The page's title, in place of the program's name.
    pub title: Option<String>,
    /// What the browser files saved games under, in place of the program's name.
    pub storage_key: Option<String>,
    /// The keys of the direction pad: left, right, up and down.
    pub pad: Vec<String>,
    /// The keys of the buttons, each perhaps with a colon and a label.
    pub buttons: Vec<String>,
}

impl Default for WebSettings {
    fn default() -> Self {
        Self {
            title: None,
            storage_key: None,
            pad: ["left", "right", "up", "down"].map(Into::into).into(),
            buttons: ["Space", "Enter", "Esc"].map(Into::into).into(),
        }
    }
}

impl Settings {
    /// Reads the workspace's and the package's settings. `cpu`, from the command line, overrides
    /// them.
    pub fn read(workspace: &Metadata, package: Option<&Package>, cpu: Option<Cpu>) -> Result<Self> {
        let root = workspace.workspace_root.join("Cargo.toml");
        let mut sources = vec![(root.as_std_path(), "workspace", &workspace.workspace_metadata)];
        sources.extend(
            package.map(|package| (package.manifest_path.as_ref(), "package", &package.metadata)),
        );
        Self::from_manifests(&sources, cpu)
    }

    /// Each source is a manifest's path, the name of a table in it, and that table's `metadata`.
    fn from_manifests(sources: &[(&Path, &str, &Value)], cpu: Option<Cpu>) -> Result<Self> {
        let (mut layers, mut folder) = (Vec::new(), PathBuf::new());
        for (manifest, owner, metadata) in sources {
            folder = manifest.parent().unwrap_or(manifest).into();
            let mut add = |only_for: Option<Cpu>, table: &Value| {
                let suffix = only_for.map(|cpu| format!(".{cpu}")).unwrap_or_default();
                let table = checked(table, only_for, &folder).with_context(|| {
                    format!("in [{owner}.metadata.dos{suffix}] of {}", manifest.display())
                })?;
                layers.push((only_for, table));
                anyhow::Ok(())
            };
            let Some(dos) = metadata.get("dos") else { continue };
            add(None, dos)?;
            for &cpu in Cpu::value_variants() {
                dos.get(cpu.to_string()).map(|table| add(Some(cpu), table)).transpose()?;
            }
        }
        let merged = |cpu: Option<Cpu>| {
            let mut all = Table::new();
            let applies =
                |(only_for, _): &&(Option<Cpu>, _)| only_for.is_none() || *only_for == cpu;
            layers.iter().filter(applies).for_each(|(_, table)| merge(&mut all, table));
            serde_json::from_value::<Self>(all.into())
        };
        let cpu = cpu.unwrap_or(merged(None)?.cpu);
        Ok(Self { cpu, folder, ..merged(Some(cpu))? })
    }

    /// The `machine` setting, or its default.
    pub fn machine(&self) -> &str {
        self.machine.as_deref().unwrap_or("svga_s3")
    }

    /// The `sound` setting, or the machine's default.
    pub fn card(&self) -> Card {
        self.sound.unwrap_or(default_card(self.machine()))
    }

    /// The `cycles` setting, or the CPU's default.
    pub fn cycles(&self) -> u32 {
        self.cycles.map_or(if self.cpu == Cpu::I8086 { 3000 } else { 20_000 }, NonZeroU32::get)
    }

    /// Every file that `data` names, in the order of their DOS paths.
    ///
    /// # Errors
    /// If one is missing, if a name does not fit 8.3, or if two collide.
    pub fn data_files(&self) -> Result<Vec<DataFile>> {
        data::list(&self.data)
    }

    /// The `dosbox` table, as section, key and value.
    pub fn dosbox_options(&self) -> impl Iterator<Item = (&str, &str, String)> {
        self.dosbox.iter().flat_map(|(section, keys)| {
            keys.iter().map(move |(key, value)| (section.as_str(), key.as_str(), text(value)))
        })
    }
}

/// The sound card of a machine for which none is named.
pub fn default_card(machine: &str) -> Card {
    let machine = machine.to_ascii_lowercase();
    if machine == "tandy" || machine.starts_with("pcjr") { Card::Tandy } else { Card::Sb16 }
}

/// The sound card called `name`, in any letter case.
///
/// # Errors
/// If there is none. The message lists them.
pub fn card_named(name: &str) -> Result<Card> {
    let card = Card::ALL.into_iter().find(|card| card.name().eq_ignore_ascii_case(name));
    card.with_context(|| {
        let names = Card::ALL.map(Card::name);
        let hint = closest(name, names.iter().map(String::as_str));
        format!("there is no sound card `{name}`{hint}\nThe cards are {}.", names.join(", "))
    })
}

/// One table's own keys, with its paths made absolute.
fn checked(table: &Value, only_for: Option<Cpu>, folder: &Path) -> Result<Table> {
    let mut table = table.as_object().context("this must be a table")?.clone();
    match only_for {
        None => {
            table.retain(|key, _| Cpu::value_variants().iter().all(|cpu| cpu.to_string() != *key))
        }
        Some(_) if table.contains_key("cpu") => bail!("`cpu` belongs in the table above"),
        Some(_) => {}
    }
    // One at a time, since serde does not say which key has a bad value.
    for (key, value) in &table {
        let alone = Table::from_iter([(key.clone(), value.clone())]);
        serde_json::from_value::<Settings>(alone.into()).map_err(|error| {
            match error.to_string().split_once("expected one of ") {
                Some((problem, keys)) if problem.starts_with("unknown field") => {
                    // The unknown key may be in a table within this one.
                    let key = problem.split('`').nth(1).unwrap_or(key);
                    let hint = closest(key, keys.split('`').skip(1).step_by(2));
                    anyhow!("there is no setting `{key}`{hint}\nThe settings are {keys}.")
                }
                _ => anyhow!("`{key}`: {error}"),
            }
        })?;
    }
    for path in table.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten() {
        *path = folder.join(text(path).replace('\\', "/")).to_string_lossy().into();
    }
    Ok(table)
}

/// A question to end an error with, if one of `known` is much like `word`.
pub fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let scored = known.map(|name| (strsim::jaro(&word.to_lowercase(), name), name));
    let best = scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}

fn merge(all: &mut Table, layer: &Table) {
    for (key, value) in layer {
        match (all.get_mut(key), value) {
            (Some(Value::Object(old)), Value::Object(new)) => merge(old, new),
            _ => drop(all.insert(key.clone(), value.clone())),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn read_card<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Card>, D::Error> {
    card_named(&String::deserialize(input)?).map(Some).map_err(serde::de::Error::custom)
}

/// With or without quotes.
fn read_cpu<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Cpu, D::Error> {
    let name = text(&Value::deserialize(input)?);
    Cpu::from_str(&name, true)
        .map_err(|_| serde::de::Error::custom(format!("{name} is not 386, 486 or 8086")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(workspace: Value, package: Value, cpu: Option<Cpu>) -> Result<Settings> {
        let [workspace, package] = [workspace, package].map(|table| json!({ "dos": table }));
        let sources = [
            (Path::new("/all/Cargo.toml"), "workspace", &workspace),
            (Path::new("/all/game/Cargo.toml"), "package", &package),
        ];
        Settings::from_manifests(&sources, cpu)
    }

    #[test]
    fn the_package_overrides_the_workspace_and_a_cpu_s_table_overrides_both() {
        let workspace =
            json!({ "cycles": 5, "data": ["art"], "dosbox": { "dos": { "xms": false } } });
        let package = json!({
            "cpu": 8086, "cycles": 6, "machine": "vgaonly",
            "8086": { "machine": "cga", "dosbox": { "dos": { "ver": "3.3" } } },
        });
        let old = read(workspace.clone(), package.clone(), None).unwrap();
        assert_eq!((old.cpu, old.machine.as_deref()), (Cpu::I8086, Some("cga")));
        assert_eq!(old.cycles, NonZeroU32::new(6));
        assert_eq!(old.data, [Path::new("/all/art")]);
        let options: Vec<_> = old.dosbox_options().collect();
        assert_eq!(options, [("dos", "ver", "3.3".into()), ("dos", "xms", "false".into())]);
        let new = read(workspace, package, Some(Cpu::I386)).unwrap();
        assert_eq!((new.cpu, new.machine.as_deref()), (Cpu::I386, Some("vgaonly")));
    }

    #[test]
    fn mistakes_are_named_with_their_place() {
        for (package, expected) in [
            (json!({ "machin": "cga" }), "no setting `machin`; did you mean `machine`?"),
            (json!({ "8086": { "cycle": 1 } }), "[package.metadata.dos.8086] of /all/game/"),
            (json!({ "cycles": "fast" }), "`cycles`: invalid type"),
            (json!({ "cycles": 0 }), "`cycles`: invalid value"),
            (json!({ "cpu": 286 }), "286 is not 386, 486 or 8086"),
            (json!({ "386": { "cpu": 386 } }), "belongs in the table above"),
            (json!({ "sound": "addlib" }), "no sound card `addlib`; did you mean `adlib`?"),
            (json!(3), "must be a table"),
        ] {
            let error = format!("{:#}", read(json!({}), package, None).unwrap_err());
            assert!(error.contains(expected), "{error}");
        }
    }
}

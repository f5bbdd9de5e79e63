//! What a program's file is called: the `exe-name` setting, and what `new` suggests for it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Package};
use serde::Deserialize;
use serde_json::Value;

use crate::is_dos_name;

const LONGEST: usize = 8;

/// The value of `exe-name`. Names are in capitals, and have no extension.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub enum ExeNames {
    /// Each program is named after its target.
    #[default]
    Unset,
    /// The name of the package's main program.
    Main(String),
    /// Names by cargo target.
    ByTarget(BTreeMap<String, String>),
}

impl TryFrom<Value> for ExeNames {
    type Error = anyhow::Error;

    fn try_from(value: Value) -> Result<Self> {
        let name = |value: &Value| {
            checked(value.as_str().context("expected a name in quotes, or a table of them")?)
        };
        let Value::Object(table) = &value else { return name(&value).map(Self::Main) };
        let names = table.iter().map(|(target, value)| Ok((target.clone(), name(value)?)));
        names.collect::<Result<_>>().map(Self::ByTarget)
    }
}

impl ExeNames {
    /// The name that is set for `artifact` of `package`, or else its target's own.
    pub(crate) fn of(&self, artifact: &Artifact, package: Option<&Package>) -> Result<String> {
        let name = &artifact.target.name;
        let Some(package) = package.filter(|_| !artifact.profile.test) else {
            return Ok(name.clone());
        };
        let targets = package.targets.iter().filter(|it| it.is_bin() || it.is_example());
        let targets: Vec<_> = targets.map(|it| (it.name.as_str(), it.is_bin())).collect();
        let main = package.default_run.as_deref().unwrap_or(&package.name);
        Ok(self.choose(name, main, &targets)?.into())
    }

    /// `targets` has the name of each program of the package, and whether it is no example.
    fn choose<'a>(
        &'a self,
        target: &'a str,
        main: &str,
        targets: &[(&str, bool)],
    ) -> Result<&'a str> {
        let binaries: Vec<_> = targets.iter().filter(|it| it.1).map(|it| it.0).collect();
        match self {
            Self::Unset => Ok(target),
            Self::Main(name) => {
                let main = match binaries[..] {
                    [only] => only,
                    [first, ..] if !binaries.contains(&main) => bail!(
                        "`exe-name` must say which program it names, as in \
                         `exe-name = {{ {first} = \"{name}\" }}`"
                    ),
                    _ => main,
                };
                Ok(if target == main { name } else { target })
            }
            Self::ByTarget(names) => {
                let is_unknown = |name: &&String| targets.iter().all(|it| it.0 != *name);
                if let Some(name) = names.keys().find(is_unknown) {
                    bail!("`exe-name` has `{name}`, which is no program of this package");
                }
                Ok(names.get(target).map_or(target, String::as_str))
            }
        }
    }
}

/// Takes a name in any letter case, with or without `.EXE`.
pub fn checked(name: &str) -> Result<String> {
    let capitals = name.to_ascii_uppercase();
    let stem = capitals.strip_suffix(".EXE").unwrap_or(&capitals);
    ensure!(
        is_dos_name(stem) && !stem.contains('.'),
        "{name:?} cannot name an EXE: it takes 1 to {LONGEST} letters, digits, - or _, and may \
         not be the name of a DOS device"
    );
    Ok(stem.into())
}

/// A name for the EXE of `package`, which is ASCII. It is made of whole words where that reads well.
pub fn suggested(package: &str) -> String {
    let package = package.to_ascii_uppercase();
    if package.len() <= LONGEST {
        return package;
    }
    let words: Vec<_> = package.split(['-', '_']).collect();
    let ends_well = |word: &str| {
        !matches!(word, "A" | "AN" | "AND" | "FOR" | "IN" | "OF" | "ON" | "THE" | "TO")
    };
    let starts = (1..=words.len()).rev().filter(|count| ends_well(words[count - 1]));
    let mut starts = starts.map(|count| words[..count].concat());
    (starts.find(|name| name.len() > 3 && is_dos_name(name)))
        .unwrap_or_else(|| words.concat().chars().take(LONGEST).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn long_names_are_cut_between_words() {
        for (package, expected) in [
            ("whack-a-creature", "WHACK"),
            ("from-git", "FROM-GIT"),
            ("space_war_2", "SPACEWAR"),
            ("the-long-dark", "THELONG"),
            ("the-underground", "THEUNDER"),
            ("com1-terminal", "COM1TERM"),
            ("minesweeper", "MINESWEE"),
        ] {
            assert_eq!(suggested(package), expected);
        }
    }

    fn choose(setting: Value, target: &str, targets: &[(&str, bool)]) -> Result<String> {
        ExeNames::try_from(setting)?.choose(target, "game", targets).map(Into::into)
    }

    #[test]
    fn one_name_is_the_main_program_s_and_a_table_names_any() {
        let all = [("game", true), ("editor", true), ("try", false)];
        let names = |setting: Value| all.map(|it| choose(setting.clone(), it.0, &all).unwrap());
        assert_eq!(names(json!("play.exe")), ["PLAY", "editor", "try"]);
        assert_eq!(names(json!({ "editor": "Ed", "try": "T" })), ["game", "ED", "T"]);
        assert_eq!(choose(json!("ED"), "editor", &all[1..]).unwrap(), "ED");
    }

    #[test]
    fn mistakes_name_their_cause() {
        for (setting, expected) in [
            (json!("creatures"), "1 to 8 letters"),
            (json!("a.com"), "cannot name an EXE"),
            (json!("../a"), "cannot name an EXE"),
            (json!("con"), "DOS device"),
            (json!(7), "a name in quotes"),
            (json!("PLAY"), "{ one = \"PLAY\" }"),
            (json!({ "three": "PLAY" }), "`three`, which is no program"),
        ] {
            let error = choose(setting, "one", &[("one", true), ("two", true)]).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}

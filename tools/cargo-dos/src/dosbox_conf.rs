//! The DOSBox configuration that goes into a zip file or a web page.

use anyhow::{Result, anyhow};

use crate::shipping::batch_line;
use cargo_dos::settings::Settings;

/// A configuration for DOSBox-X or DOSBox that runs `exe` from its own folder, and then ends.
pub fn dosbox_conf(exe: &str, settings: &Settings) -> Result<String> {
    let mut lines = vec!["# In this folder, run: dosbox-x -conf dosbox.conf".to_owned()];
    lines.extend(sections(settings, &[("render", "aspect", "true")])?);
    // A failure's message stays in view.
    let start = batch_line(exe);
    let autoexec = ["\r\n[autoexec]", "@echo off", "mount c .", "c:", &start];
    lines.extend(autoexec.into_iter().chain(["if errorlevel 1 pause", "exit", ""]).map(Into::into));
    Ok(lines.join("\r\n"))
}

/// The lines of every section but `[autoexec]`. The project's own options replace the `defaults`.
pub fn sections(settings: &Settings, defaults: &[(&str, &str, &str)]) -> Result<Vec<String>> {
    let cycles = settings.cycles();
    let mut options = vec![
        ("dosbox", "machine", crate::emulation::checked_adapter(settings.machine())?),
        ("dosbox", "working directory option", "config".into()),
        ("dosbox", "quit warning", "false".into()),
        ("cpu", "cycles", format!("fixed {cycles}")),
        // The default device looks for a server.
        ("midi", "mididevice", "none".into()),
    ];
    let card: [(&str, &str, &str); _] = settings.card().options();
    let more = defaults.iter().copied().chain(card);
    options.extend(more.map(|(section, key, value)| (section, key, value.into())));
    for (section, key, value) in settings.dosbox_options() {
        options.retain(|old| {
            !(old.0.eq_ignore_ascii_case(section) && old.1.eq_ignore_ascii_case(key))
        });
        options.push((section, key, value));
    }
    options.sort_by_key(|option| option.0);

    let mut lines = Vec::new();
    for group in options.chunk_by(|a, b| a.0 == b.0) {
        lines.push(format!("\r\n[{}]", group[0].0));
        for (section, key, value) in group {
            dosbox::check_one_line(section, key, value)
                .map_err(|error| anyhow!("{error} for dosbox.conf"))?;
            lines.push(format!("{key}={value}"));
        }
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_cannot_add_commands_to_dosbox_conf() {
        let conf = |settings| dosbox_conf("A.EXE", &serde_json::from_value(settings).unwrap());
        let text =
            conf(serde_json::json!({ "machine": "cga", "dosbox": { "cpu": { "cycles": "max" } } }))
                .unwrap();
        assert!(
            text.contains("\r\nmachine=cga\r\n") && text.contains("[cpu]\r\ncycles=max\r\n\r\n"),
            "{text}"
        );
        for settings in [
            serde_json::json!({ "dosbox": { "cpu": { "core": "auto\n[autoexec]\ndir" } } }),
            serde_json::json!({ "dosbox": { "AutoExec": { "dir": "" } } }),
        ] {
            assert!(conf(settings).unwrap_err().to_string().contains("not a one-line setting"));
        }
        assert!(conf(serde_json::json!({ "machine": "cga\n[autoexec]\ndir" })).is_err());
    }
}

//! Writing a page as a folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{MANIFEST, Page};
use crate::files;

/// The keys of the manifest that name folders.
const FOLDERS: [&str; 3] = ["player", "emulator", "drive"];

/// Replaces an earlier page in `folder`, and leaves all other files there alone.
pub fn write_folder(page: &Page, folder: &Path) -> Result<()> {
    let earlier = folders_of_page_in(folder);
    let (inner, outer): (Vec<_>, Vec<_>) = page.iter().partition(|(path, _)| path.contains('/'));
    for path in outer.iter().map(|(name, _)| folder.join(name)) {
        ensure!(
            earlier.is_some() || !path.exists(),
            "{} would be overwritten, so choose another --output",
            path.display()
        );
    }
    // The manifest comes after the folders that it names, so the page is whole at every moment.
    for (path, bytes) in inner.into_iter().chain(outer) {
        files::replace(&folder.join(path), bytes)?;
    }
    for name in earlier.into_iter().flatten() {
        let stale = folder.join(&name);
        if stale.exists() && !page.keys().any(|path| path.starts_with(&name)) {
            fs::remove_dir_all(&stale)
                .with_context(|| format!("cannot remove {}", stale.display()))?;
        }
    }
    Ok(())
}

fn folders_of_page_in(folder: &Path) -> Option<Vec<String>> {
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
    let name = |kind: &&str| {
        let name = manifest[kind].as_str()?;
        let hash = name.strip_prefix(kind)?.strip_prefix('-')?;
        hash.chars().all(|digit| digit.is_ascii_hexdigit()).then(|| name.into())
    };
    FOLDERS.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(drive: &str) -> Page {
        let manifest =
            format!(r#"{{"player":"player-1","emulator":"emulator-1","drive":"{drive}"}}"#);
        let files = [(MANIFEST, manifest), ("index.html", "ours".into())];
        let mut page: Page = files.map(|(path, text)| (path.into(), text.into())).into();
        page.insert(format!("{drive}/c.zip"), Vec::new());
        page
    }

    #[test]
    fn an_update_removes_only_the_old_page_s_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let has = |path| folder.path().join(path).exists();
        fs::write(folder.path().join("notes.txt"), "").unwrap();
        write_folder(&page("drive-a"), folder.path()).unwrap();
        write_folder(&page("drive-b"), folder.path()).unwrap();
        assert!(has("notes.txt") && has("drive-b/c.zip") && !has("drive-a"));
    }

    #[test]
    fn somebody_s_own_page_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let index = folder.path().join("index.html");
        fs::write(&index, "mine").unwrap();
        let error = write_folder(&page("drive-a"), folder.path()).unwrap_err().to_string();
        assert!(error.contains("index.html would be overwritten"), "{error}");
        assert_eq!(fs::read(index).unwrap(), b"mine");
    }
}

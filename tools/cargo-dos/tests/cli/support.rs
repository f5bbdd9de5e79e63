//! Projects in a temporary folder. They share the checkout's compiled dependencies.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-dos");
pub const CPUS: [&str; 2] = ["386", "8086"];

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// An empty folder with an awkward name. It is the same each time, so that builds stay fresh.
pub fn scratch(test: &str) -> PathBuf {
    let owner = BuildHasherDefault::<DefaultHasher>::new().hash_one(checkout());
    let folder = env::temp_dir().join(format!("move2vid-{owner:x}")).join(format!("Zoë's {test}"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name(), entry.path());
        // In a git worktree `.git` is a file, and a copy of it would lead git to the real repository.
        if ["target", "dist", "node_modules", ".git"].iter().any(|left_out| name == *left_out) {
            continue;
        }
        if path.is_dir() {
            copy_tree(&path, &to.join(name));
        } else {
            fs::copy(path, to.join(name)).unwrap();
        }
    }
}

pub struct Said {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Said {
    #[track_caller]
    pub fn ends(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.out, self.errors);
        self
    }

    /// Checks that each of `parts` is in the output or the errors.
    #[track_caller]
    pub fn has(self, parts: &[&str]) -> Self {
        let all = format!("{}\n{}", self.out, self.errors);
        parts.iter().for_each(|part| assert!(all.contains(part), "no {part:?} in:\n{all}"));
        self
    }
}

pub fn said(command: &mut Command) -> Said {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Said { code: output.status.code().unwrap(), out, errors }
}

pub struct Project {
    pub folder: PathBuf,
    tool: PathBuf,
}

impl Project {
    /// What `tool` makes of `cargo dos new`, with the checkout's versions of other crates.
    pub fn new(tool: &Path, folder: PathBuf, name: &str) -> Self {
        Self::with_flags(tool, folder, &["--name", name])
    }

    pub fn with_flags(tool: &Path, folder: PathBuf, flags: &[&str]) -> Self {
        said(Command::new(tool).arg("new").arg(&folder).args(flags)).ends(0);
        let own = fs::read_to_string(folder.join("Cargo.lock")).unwrap_or("version = 4\n".into());
        let ours = fs::read_to_string(checkout().join("Cargo.lock")).unwrap();
        let others = ours.split("\n\n").filter(|entry| entry.contains("\nsource = "));
        let lock = others.fold(own, |lock, entry| lock + "\n" + entry + "\n");
        fs::write(folder.join("Cargo.lock"), lock).unwrap();
        Self { folder, tool: tool.into() }
    }

    /// `line` is divided at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.tool);
        command.current_dir(&self.folder).arg("dos").args(line.split(' '));
        command.env("CARGO_BUILD_BUILD_DIR", target_folder().join("dos"));
        command.env_remove("CARGO_TARGET_DIR").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn dos(&self, line: &str) -> Said {
        said(&mut self.command(line))
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.folder.join(file)).unwrap();
        assert!(text.contains(old), "no {old:?} in {file}");
        fs::write(self.folder.join(file), text.replacen(old, new, 1)).unwrap();
    }

    pub fn picture(&self, file: impl AsRef<Path>) -> image::RgbImage {
        image::open(self.folder.join(file)).unwrap().into_rgb8()
    }
}

/// The project of tests/probe, for one test at a time.
pub fn probe() -> MutexGuard<'static, Project> {
    static PROBE: LazyLock<Mutex<Project>> = LazyLock::new(|| {
        let project = Project::new(TOOL.as_ref(), scratch("\"probe\""), "probe");
        copy_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/probe"), &project.folder);
        let settings = "data = [\"levels\"]\nprofile = \"release\"\ncycles = 3000";
        project.edit("Cargo.toml", "data = []", settings);
        project.into()
    });
    PROBE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The left, top, right and bottom of all that is not black, in a 320x200 mode's pixels.
pub fn lit(picture: &image::RgbImage) -> [u32; 4] {
    let small = dosbox::reduce(picture, 320, 200).unwrap();
    let pixels = small.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
    let boxes = pixels.map(|(x, y, _)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]).expect("the picture is black")
}

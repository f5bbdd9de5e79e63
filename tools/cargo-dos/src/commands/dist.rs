//! `cargo dos dist`.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::Result;

use crate::dosbox_conf::dosbox_conf;
use crate::selection::{Profile, Selection};
use crate::shipping::{self, Contents, zip};

/// Make a zip of the program, its data and a dosbox.conf that starts it
#[derive(clap::Args)]
pub struct Dist {
    /// The zip to write [default: target/dist/NAME.zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Dist {
    pub fn run(self) -> Result<()> {
        let selected = self.selection.open(Profile::Release)?;
        let data = selected.settings.data_files()?;
        let program = selected.build_one()?;
        let contents = Contents::of(slice::from_ref(&program), &data)?;
        let conf = dosbox_conf(&shipping::last_name(&program.exe), &selected.settings)?;
        let zip = zip::write(&contents, "dosbox.conf", &conf)?;
        let usual = Path::new("dist").join(format!("{}.zip", program.name));
        let output = self.output.unwrap_or(selected.workspace.target_folder().join(usual));
        shipping::save(&output, &zip, contents.sources())?;
        println!("{} ({} bytes)", output.display(), zip.len());
        Ok(())
    }
}

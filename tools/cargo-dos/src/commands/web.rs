//! `cargo dos web`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::slice;

use anyhow::Result;

use crate::selection::{Profile, Selection};
use crate::shipping::{self, Contents, zip};
use crate::web::{self, Emulator, Game};

/// Make a static web page that plays the program in a browser
#[derive(clap::Args)]
pub struct Web {
    /// The folder to write, or a zip such as itch.io takes [default: target/dist/NAME-web]
    #[arg(short, long, value_name = "FOLDER|FILE.zip")]
    output: Option<PathBuf>,
    /// Then serve the page on 127.0.0.1, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on. 0 takes any free one
    #[arg(long, default_value_t = 8086, requires = "serve")]
    port: u16,
    /// A copy of the emulator's npm package, to use in place of a download
    #[arg(long, value_name = "FILE.tgz")]
    emulator: Option<PathBuf>,
    /// The emulated video adapter [default: the `machine` setting]
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    /// Instructions in an emulated millisecond [default: the `cycles` setting]
    #[arg(long, value_name = "N")]
    cycles: Option<NonZeroU32>,
    #[command(flatten)]
    selection: Selection,
}

impl Web {
    pub fn run(self) -> Result<()> {
        let selected = self.selection.open(Profile::Release)?;
        let mut settings = selected.settings.clone();
        settings.machine = self.machine.or(settings.machine);
        settings.cycles = self.cycles.or(settings.cycles);
        let data = settings.data_files()?;
        let emulator = Emulator::get(self.emulator.as_deref(), self.selection.is_offline())?;
        let program = selected.build_one()?;
        let contents = Contents::of(slice::from_ref(&program), &data)?;
        let description = selected.package.as_ref().and_then(|it| it.description.as_deref());
        let game = Game {
            name: &program.name,
            description: description.unwrap_or_default(),
            exe: &shipping::last_name(&program.exe),
            contents: &contents,
            settings: &settings,
        };
        let page = web::page(&game, &emulator)?;

        let usual = selected.workspace.target_folder().join(format!("dist/{}-web", program.name));
        let output = self.output.unwrap_or(usual);
        let bytes = if output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
            let zip = zip::of_files(page.iter().map(|(path, bytes)| (path.clone(), &bytes[..])))?;
            shipping::save(&output, &zip, contents.sources())?;
            zip.len()
        } else {
            web::write_folder(&page, &output)?;
            page.values().map(Vec::len).sum()
        };
        println!("{} ({bytes} bytes)", output.display());
        if self.serve { web::serve(&page, self.port) } else { Ok(()) }
    }
}

//! Naming the functions and lines of a sample.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use backend_8086::CROSSINGS;
use dosbox::{Place, Sample};

use crate::Symbols;
use crate::code::MachineCode;
use crate::symbols::SourcePlace;

const SYSTEM: &str = "(DOS, the BIOS and drivers)";
const GENERATED: &str = "(code made at run time)";
/// What the paths of the standard library's files have in them.
const STANDARD_LIBRARY: [&str; 2] = ["/rust/library/", "/rustc/"];

/// One level of a call stack.
#[derive(Clone)]
pub struct Caller {
    pub function: String,
    /// The file and line, or for assembly without lines, the instruction.
    pub line: String,
}

pub struct FunctionNames<'a> {
    code: &'a MachineCode,
    symbols: &'a Symbols,
    project: &'a Path,
    known: HashMap<u32, Vec<Caller>>,
}

impl<'a> FunctionNames<'a> {
    pub fn new(code: &'a MachineCode, symbols: &'a Symbols, project: &'a Path) -> Self {
        Self { code, symbols, project, known: HashMap::new() }
    }

    /// The levels of `sample`, innermost first. There is at least one.
    pub fn stack(&mut self, sample: &Sample) -> Result<Vec<Caller>> {
        let outside = |name: &str| vec![Caller { function: name.into(), line: String::new() }];
        let mut levels = match sample.place {
            Place::Program if !sample.stack.is_empty() => Vec::new(),
            Place::Generated => outside(GENERATED),
            _ => outside(SYSTEM),
        };
        for (depth, &offset) in sample.stack.iter().enumerate() {
            // Where the sampler has lost track of the stack, it goes on with whatever is there.
            if (depth > 0 || sample.place == Place::Generated) && !self.code.ends_call(offset) {
                break;
            }
            if depth > 0 && self.code.function_at(offset).1 == CROSSINGS {
                continue;
            }
            if !self.known.contains_key(&offset) {
                self.known.insert(offset, self.levels(offset)?);
            }
            levels.extend_from_slice(&self.known[&offset]);
        }
        Ok(levels)
    }

    /// The function at `offset`, and those that it was inlined into. What was inlined from the
    /// standard library counts as the line that uses it.
    fn levels(&self, offset: u32) -> Result<Vec<Caller>> {
        let (start, name) = self.code.function_at(offset);
        let mut sources = self.symbols.sources(offset)?;
        let Some(mut outermost) = sources.pop() else {
            let instruction = format!("{:?}", self.code.decode(offset).mnemonic()).to_uppercase();
            let line = format!("+{:#x} {instruction}", offset - start);
            return Ok(vec![Caller { function: name.into(), line }]);
        };
        // Code that belongs to no line may name any file.
        sources.retain(|source| source.line.is_some());
        if outermost.line.is_none() {
            let first = self.symbols.sources(start)?.pop();
            outermost.file =
                first.filter(|it| it.function == outermost.function).and_then(|it| it.file);
        }
        let is_standard =
            |file: &str| STANDARD_LIBRARY.iter().any(|part| file.replace('\\', "/").contains(part));
        sources.retain(|source| source.file.as_deref().is_some_and(|file| !is_standard(file)));
        Ok(sources.into_iter().chain([outermost]).map(|source| self.level(source)).collect())
    }

    fn level(&self, SourcePlace { function, file, line }: SourcePlace) -> Caller {
        let Some(file) = file else { return Caller { function, line: String::new() } };
        let path = Path::new(&file);
        let short = path.strip_prefix(self.project).unwrap_or_else(|_| from_package(path));
        let number = line.map(|number| format!(":{number}")).unwrap_or_default();
        Caller {
            function: qualified(&function, path),
            line: format!("{}{number}", short.display()),
        }
    }
}

/// Line tables give most functions no path, so this puts the name of their module before them. It
/// drops their type arguments.
fn qualified(function: &str, file: &Path) -> String {
    let name = function.split('<').next().unwrap_or_default();
    let stem = |path: &Path| Some(path.file_stem()?.to_str()?.to_owned());
    let module = if file.ends_with("mod.rs") { file.parent().and_then(stem) } else { stem(file) };
    let is_rust = file.extension().is_some_and(|extension| extension == "rs");
    match module.as_deref() {
        _ if !is_rust || name.is_empty() || name.contains("::") => function.into(),
        None | Some("lib" | "main") => name.into(),
        Some(module) => format!("{module}::{name}"),
    }
}

/// `path` from the folder on that holds its `src`, or else from its own folder on.
fn from_package(path: &Path) -> &Path {
    let inner = path.ancestors().find(|folder| folder.ends_with("src")).unwrap_or(path);
    inner.ancestors().nth(2).and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path)
}

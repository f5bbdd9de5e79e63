//! Which of the library's players a `Sound` or `Music` asset may need, judged by its options.

use std::collections::BTreeSet;

use syn::{Error, Expr, ExprLit, Ident, Lit, Result};

const CHIPS: &[&str] = &["OPL", "SN76489", "SPEAKER"];

/// The players for the files with these extensions. cargo-dos chooses its reader by them too.
const EXTENSIONS: [(&[&str], &[&str]); 5] = [
    (&["wav", "ogg"], &["SAMPLES"]),
    (&["mod", "s3m", "xm", "it"], &["MODULE"]),
    (&["vgm", "vgz"], &["OPL", "SN76489"]),
    (&["imf", "wlf", "dro"], &["OPL"]),
    (&["mml"], CHIPS),
];

/// Adds the names of the players that the option `key` calls for.
pub fn add(players: &mut BTreeSet<&'static str>, key: &Ident, value: &Expr) -> Result<()> {
    players.extend(match key.to_string().as_str() {
        "from" | "blaster" => of_file(value)?,
        "opl3" | "adlib" => &["OPL"],
        "tandy" => &["SN76489"],
        "speaker" => &["SPEAKER"],
        "notes" => CHIPS,
        _ => &[],
    });
    // A machine that is too slow for mixing is better served by the asset's other versions.
    if players.len() > 1 && players.remove("MODULE") {
        players.insert("MODULE_IF_FAST");
    }
    Ok(())
}

fn of_file(value: &Expr) -> Result<&'static [&'static str]> {
    let name = match value {
        Expr::Group(group) => return of_file(&group.expr),
        Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) => name.value().to_ascii_lowercase(),
        _ => String::new(),
    };
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    let found = EXTENSIONS.iter().find(|(extensions, _)| extensions.contains(&extension));
    found.map(|(_, players)| *players).ok_or_else(|| {
        let known = EXTENSIONS.map(|(extensions, _)| extensions.join(", .")).join(", .");
        Error::new_spanned(value, format!("name a file that ends in one of .{known}"))
    })
}

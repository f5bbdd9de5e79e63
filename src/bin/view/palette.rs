//! The palette of a 256-colour screen.

use move2vid::prelude::*;

/// The picture's `own` palette, or one that suits it if it has none.
pub fn for_screen(picture: &Canvas, mut own: Palette, has_border: bool) -> Result<Palette> {
    if !picture.format().is_indexed() {
        return Ok(Palette::fit(picture)?);
    }
    // A border should be black, if the picture can spare an entry.
    if has_border
        && !own.contains(&Rgb::BLACK)
        && let Some(index) = unused_index(picture)
    {
        own[index] = Rgb::BLACK;
    }
    Ok(own)
}

fn unused_index(picture: &Canvas) -> Option<usize> {
    let mut used = [false; 256];
    let mut row = alloc::vec![0; picture.width() as usize];
    for y in 0..picture.height() {
        picture.read_row(Point::new(0, y), &mut row);
        row.iter().for_each(|index| used[usize::from(*index)] = true);
    }
    used.iter().position(|used| !used)
}

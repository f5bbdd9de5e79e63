//! The different tiles that a map uses, each under a small number.
//!
//! A sheet may have thousands of tiles and each has eight ways to be flipped, but a level uses few.
//! Back ends prepare only those, and find them by these numbers.

use alloc::vec;
use alloc::vec::Vec;

use crate::graphics::{Tile, TileSheet};

/// The number for a cell that has no tile.
pub const BLANK: u16 = 0;

pub struct Catalog<'a> {
    pub sheet: &'a TileSheet,
    /// By number.
    pub entries: Vec<CatalogEntry>,
    pub players: Vec<TilePlayer>,
    /// Whether any entry is in front of sprites.
    pub has_fronts: bool,
    /// By index, the number of each tile that is not flipped, animated or in front of sprites. The
    /// others have `BLANK`, and so have those that are not yet in use.
    pub plain: Vec<u16>,
    /// The numbers of those others, sorted by tile.
    special: Vec<(Tile, u16)>,
}

pub struct CatalogEntry {
    pub tile: Tile,
    /// The still entry whose picture it shows now. For a still entry, that is itself.
    pub shows: u16,
    pub is_animated: bool,
    pub is_in_front: bool,
    /// Whether an entry that is in front of sprites can show this one's picture.
    pub hides_sprites: bool,
    /// Whether `shows` has changed since the last frame.
    pub has_stepped: bool,
}

/// The progress of an animated entry.
pub struct TilePlayer {
    pub number: u16,
    /// The still entries, and their milliseconds.
    frames: Vec<(u16, u16)>,
    frame: usize,
    /// The milliseconds until the next frame.
    left: u16,
}

impl<'a> Catalog<'a> {
    pub fn new(sheet: &'a TileSheet) -> Self {
        let plain = vec![BLANK; sheet.count().into()];
        let (entries, players, special) = (Vec::new(), Vec::new(), Vec::new());
        let mut catalog = Self { sheet, entries, players, has_fronts: false, plain, special };
        catalog.push(Tile::EMPTY, false);
        catalog
    }

    /// The number of `tile`, which is added if it is new. The animation of a new tile starts as if
    /// it had played for `clock` milliseconds.
    #[inline(always)]
    pub fn number(&mut self, tile: Tile, clock: u32) -> u16 {
        match self.plain.get(usize::from(tile.to_bits())) {
            Some(&number) if number != BLANK => number,
            _ => self.find_or_add(tile, clock),
        }
    }

    #[inline(never)]
    fn find_or_add(&mut self, tile: Tile, clock: u32) -> u16 {
        if tile.index() >= self.sheet.count() {
            return BLANK;
        }
        if let Some((known, number)) = self.special.get(self.place_among_special(tile))
            && *known == tile
        {
            return *number;
        }
        let number = self.add(tile, clock);
        let CatalogEntry { is_animated, is_in_front, .. } = self.entries[usize::from(number)];
        match self.plain.get_mut(usize::from(tile.to_bits())) {
            Some(plain) if !is_animated && !is_in_front => *plain = number,
            _ => self.special.insert(self.place_among_special(tile), (tile, number)),
        }
        number
    }

    fn place_among_special(&self, tile: Tile) -> usize {
        self.special.partition_point(|(known, _)| *known < tile)
    }

    fn add(&mut self, tile: Tile, clock: u32) -> u16 {
        let (steps, is_in_front) =
            (self.sheet.animation(tile.index()), self.sheet.is_in_front(tile.index()));
        self.has_fronts |= is_in_front;
        let number = self.push(tile, is_in_front);
        if steps.is_empty() {
            return number;
        }
        self.entries[usize::from(number)].is_animated = true;
        let mut frames = Vec::new();
        for step in steps {
            let still = self.still(tile.with_index(step.index));
            self.entries[usize::from(still)].hides_sprites |= is_in_front;
            frames.push((still, step.millis.max(1)));
        }
        let round: u32 = frames.iter().map(|frame| u32::from(frame.1)).sum();
        let mut player = TilePlayer { number, left: frames[0].1, frames, frame: 0 };
        player.advance(clock % round);
        self.entries[usize::from(number)].shows = player.frames[player.frame].0;
        self.players.push(player);
        number
    }

    /// An entry that always shows the picture of `tile`, even if the sheet animates that tile.
    fn still(&mut self, tile: Tile) -> u16 {
        if self.sheet.animation(tile.index()).is_empty() {
            return self.number(tile, 0);
        }
        match self.entries.iter().position(|entry| entry.tile == tile && !entry.is_animated) {
            Some(number) => number as u16,
            None => self.push(tile, false),
        }
    }

    fn push(&mut self, tile: Tile, is_in_front: bool) -> u16 {
        let shows = self.entries.len() as u16;
        let (is_animated, hides_sprites, has_stepped) = (false, is_in_front, false);
        let entry =
            CatalogEntry { tile, shows, is_animated, is_in_front, hides_sprites, has_stepped };
        self.entries.push(entry);
        shows
    }

    /// Lets time pass, and says whether any entry now shows another picture.
    pub fn advance(&mut self, millis: u16) -> bool {
        let mut has_stepped = false;
        for player in &mut self.players {
            if millis < player.left {
                player.left -= millis;
                continue;
            }
            player.advance(millis.into());
            let (entry, shows) =
                (&mut self.entries[usize::from(player.number)], player.frames[player.frame].0);
            entry.has_stepped |= core::mem::replace(&mut entry.shows, shows) != shows;
            has_stepped |= entry.has_stepped;
        }
        has_stepped
    }

    pub fn forget_steps(&mut self) {
        for player in &self.players {
            self.entries[usize::from(player.number)].has_stepped = false;
        }
    }
}

impl TilePlayer {
    fn advance(&mut self, mut millis: u32) {
        while millis >= self.left.into() {
            millis -= u32::from(self.left);
            self.frame = if self.frame + 1 == self.frames.len() { 0 } else { self.frame + 1 };
            self.left = self.frames[self.frame].1;
        }
        self.left -= millis as u16;
    }
}

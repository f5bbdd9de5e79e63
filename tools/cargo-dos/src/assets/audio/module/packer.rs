//! Replacing events that have come before with calls of the earlier ones. The player follows a
//! call where it lies, so a piece needs no memory to unpack into.

use std::collections::HashMap;
use std::ops::Range;

use super::tracks::TrackEvent;

/// The head of a call. Its low bits count the items of the phrase, whose place follows.
const CALL: u8 = 0xC0;
const LONGEST_PHRASE: usize = 64;
/// How deep the player can be in calls.
const DEEPEST: u8 = 6;
/// A call of fewer bytes of events saves little, and hides them from longer phrases.
const SHORTEST_PHRASE_BYTES: usize = 10;
/// Phrases are found by their first events, and only the latest with those are tried.
const KEY_EVENTS: usize = 3;
const MOST_TRIES: usize = 256;

/// An event or a call, as it was written.
struct Written {
    place: usize,
    /// The events that it stands for.
    events: Range<usize>,
    depth: u8,
}

#[derive(Default)]
pub struct Packer<'a> {
    bytes: Vec<u8>,
    items: Vec<Written>,
    /// Every event so far, as a number that equal events share.
    events: Vec<usize>,
    numbers: HashMap<&'a TrackEvent, usize>,
    items_by_key: HashMap<[usize; KEY_EVENTS], Vec<usize>>,
}

impl<'a> Packer<'a> {
    /// The first track will follow `room` bytes.
    pub fn new(room: usize) -> Self {
        Self { bytes: vec![0; room], ..Self::default() }
    }

    /// Writes a track, and returns its place.
    pub fn add(&mut self, track: &'a [TrackEvent]) -> usize {
        let (start, first) = (self.bytes.len(), self.events.len());
        for event in track {
            let next = self.numbers.len();
            self.events.push(*self.numbers.entry(event).or_insert(next));
        }
        let mut at = first;
        while at < self.events.len() {
            let key = self.events[at..].first_chunk().copied();
            let earlier = key.and_then(|key| self.items_by_key.get(&key)).into_iter().flatten();
            let phrases = earlier.rev().take(MOST_TRIES).map(|item| self.phrase(*item, at));
            let rest = &track[at - first..];
            let bytes = |count: usize| rest[..count].iter().map(Vec::len).sum::<usize>();
            let best = phrases.max_by_key(|(_, count)| *count);

            let mut item = Written { place: self.bytes.len(), events: at..at + 1, depth: 0 };
            if let Some((items, count)) = best.filter(|it| bytes(it.1) >= SHORTEST_PHRASE_BYTES) {
                let items = &self.items[items];
                self.bytes.push(CALL | (items.len() as u8 - 1));
                self.bytes.extend(&items[0].place.to_le_bytes()[..3]);
                item.events.end = at + count;
                item.depth = 1 + items.iter().map(|it| it.depth).max().unwrap_or(0);
            } else {
                self.bytes.extend(&rest[0]);
            }
            if let Some(key) = key {
                self.items_by_key.entry(key).or_default().push(self.items.len());
            }
            at = item.events.end;
            self.items.push(item);
        }
        start
    }

    /// The items from `first` on that match the events from `at` on, and how many events that is.
    fn phrase(&self, first: usize, at: usize) -> (Range<usize>, usize) {
        let (mut end, mut count) = (first, 0);
        for item in self.items[first..].iter().take(LONGEST_PHRASE) {
            let events = &self.events[item.events.clone()];
            if item.depth == DEEPEST || !self.events[at + count..].starts_with(events) {
                break;
            }
            (end, count) = (end + 1, count + events.len());
        }
        (first..end, count)
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

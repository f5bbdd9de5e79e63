//! `alloc`, and sorting.

use alloc::collections::{BTreeMap, BinaryHeap, VecDeque};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::cell::RefCell;

use crate::trial::Trial;
use crate::{Output, say};

#[derive(Default)]
struct Tree(Option<Box<(Tree, i32, Tree)>>);

impl Tree {
    fn insert(&mut self, key: i32) {
        match &mut self.0 {
            None => self.0 = Some(Box::new((Self(None), key, Self(None)))),
            Some(node) if key < node.1 => node.0.insert(key),
            Some(node) => node.2.insert(key),
        }
    }

    fn height(&self) -> u16 {
        self.0.as_ref().map_or(0, |node| 1 + node.0.height().max(node.2.height()))
    }
}

/// Runs it.
pub fn main(out: &mut Output) {
    let mut trial = Trial::new();
    let mut numbers: Vec<i32> = (0..200).map(|_| trial.input()).collect();
    let mut tree = Tree::default();
    numbers.iter().for_each(|&number| tree.insert(number));
    let mut pairs: Vec<_> = numbers.iter().map(|&number| number as u8 & 7).zip(0u8..).collect();
    pairs.sort_by_key(|pair| pair.0);
    numbers.sort_unstable();
    numbers.dedup();
    say!(out, "{} {:?} {numbers:?} {pairs:?}", tree.height(), numbers.binary_search(&1));

    let mut counts = BTreeMap::new();
    for _ in 0..300 {
        *counts.entry(trial.input::<u8>()).or_insert(0u16) += 1;
    }
    say!(out, "{counts:?}");

    let mut heap: BinaryHeap<i16> = (0..40).map(|_| trial.input()).collect();
    let queue = Rc::new(RefCell::new(VecDeque::new()));
    let other = Rc::clone(&queue);
    while let Some(top) = heap.pop() {
        if top % 2 == 0 {
            queue.borrow_mut().push_back(top)
        } else {
            other.borrow_mut().push_front(top)
        }
    }
    say!(out, "{:?} {}", queue.borrow(), Rc::strong_count(&other));
}

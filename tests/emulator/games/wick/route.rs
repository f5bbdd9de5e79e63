//! A search of the game's own rules for keys that finish a level.
//!
//! A script changes keys on the timer's ticks, and the game sees each change a little sooner or
//! later. So the search plays many games at once, each with timings of its own, and keeps only the
//! keys that all of them survive.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Result, bail};

use super::maps::Level;
use super::rules::held::{JUMP, LEFT, RIGHT};
use super::rules::{Cell, Event, Hero, MOST_SPARKS, PIXEL, STRIDE, World, index};

/// The timer's ticks in a move, which holds one set of keys.
pub const TICKS: u32 = 3;
const STEPS_PER_MOVE: f64 = TICKS as f64 * 60.0 * 65536.0 / 1_193_182.0;
/// How far apart, in steps, two games can see the same change.
const JITTER: f64 = 2.5;
/// Keys that set the games further apart than this, across or down, are left to luck.
const SPREAD: [i16; 2] = [20 * PIXEL, 30 * PIXEL];
/// A route may lose one in a hundred of this many games, most of which the search has not seen.
const TRIALS: u32 = 300;

#[derive(Clone)]
struct Game {
    world: World,
    seed: u32,
    has_won: bool,
}

impl Game {
    fn new(level: &Level, seed: u32) -> Self {
        let world = World::new(level.start.0 as i16, level.start.1 as i16);
        let mut game = Self { world, seed, has_won: false };
        // The script does not know when the level began.
        for _ in 0..60 + (game.chance(u32::MAX) * 900.0) as u32 {
            game.world.step(&level.grid, &level.enemies, 0);
        }
        game
    }

    /// A number from 0 to 1 that depends only on this game and `what`.
    fn chance(&self, what: u32) -> f64 {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((self.seed, what));
        hash as f64 / u64::MAX as f64
    }

    /// Plays the move with that number, and gives whether the hero is still alight.
    fn play(&mut self, level: &Level, number: u32, keys: u8, found: &mut dyn FnMut(usize)) -> bool {
        let start =
            |number| (f64::from(number) * STEPS_PER_MOVE + self.chance(number) * JITTER) as u32;
        for _ in start(number)..start(number + 1) {
            match self.world.step(&level.grid, &level.enemies, keys) {
                _ if self.has_won => break,
                Event::Won => self.has_won = true,
                Event::Doused => return false,
                Event::Found => found(self.world.found),
                _ => {}
            }
        }
        true
    }
}

/// Gives the keys that are held in each move.
pub fn find(level: &Level) -> Result<Vec<u8>> {
    let mut seeds: Vec<u32> = (0..24).collect();
    while seeds.len() < 100 {
        let route = search(level, &seeds)?;
        let loses = |&seed: &u32| {
            let mut game = Game::new(level, seed);
            let survives =
                (0..).zip(&route).all(|(it, &keys)| game.play(level, it, keys, &mut drop));
            !(survives && game.has_won)
        };
        let lost: Vec<u32> = (0..TRIALS).filter(loses).take(8).collect();
        if lost.len() as u32 <= TRIALS / 100 {
            return Ok(route);
        }
        seeds.extend(lost);
    }
    bail!("every way through {} depends on luck", level.name)
}

#[derive(Clone, Default)]
struct Node {
    games: Vec<Game>,
    route: Vec<u8>,
    /// The cells whose pick-ups the first game has taken.
    taken: Vec<usize>,
}

/// Tries the most promising moves first. It likes gems and speed, and dislikes hits and key changes.
fn search(level: &Level, seeds: &[u32]) -> Result<Vec<u8>> {
    let distances = distances(level);
    let games = seeds.iter().map(|&seed| Game::new(level, seed)).collect();
    let mut nodes = vec![Node { games, ..Node::default() }];
    let (mut queue, mut seen) = (BinaryHeap::from([(Reverse(0), 0)]), HashSet::new());
    while let Some((_, number)) = queue.pop() {
        let node = std::mem::take(&mut nodes[number]);
        if node.games.iter().all(|game| game.has_won) {
            return Ok(node.route);
        }
        let hero = node.games[0].world.hero;
        let jumps = node.route.last().map(|keys| keys & JUMP);
        if !seen.insert((hero.x >> 6, hero.y >> 7, hero.speed_x >> 4, hero.speed_y >> 5, jumps)) {
            continue;
        } else if seen.len() > 60_000 {
            break;
        }
        for keys in [RIGHT, RIGHT | JUMP, LEFT, LEFT | JUMP, 0, JUMP] {
            let (mut next, count) = (node.clone(), node.route.len() as u32);
            let Node { games, route, taken } = &mut next;
            let mut take = |cell| taken.extend((!taken.contains(&cell)).then_some(cell));
            let (first, others) = games.split_at_mut(1);
            if !first[0].play(level, count, keys, &mut take)
                || !others.iter_mut().all(|game| game.play(level, count, keys, &mut drop))
            {
                continue;
            }
            route.push(keys);
            let playing = games.iter().filter(|game| !game.has_won).map(|game| game.world.hero);
            let spread = |axis: fn(Hero) -> i16| {
                let places = playing.clone().map(axis);
                places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
            };
            let (across, down) = (spread(|hero| hero.x), spread(|hero| hero.y));
            if across > SPREAD[0] || down > SPREAD[1] {
                continue;
            }
            let far = playing.map(|hero| distances[index(hero.x, hero.y - 1)]).max().unwrap_or(0);
            let hits = games.iter().map(|game| i32::from(MOST_SPARKS - game.world.hero.sparks));
            let changes = route.windows(2).filter(|pair| pair[0] != pair[1]).count() as i32;
            let cost = 24 * far + i32::from(across) / 3 + 8 * route.len() as i32 + 5 * changes
                - 50 * taken.len() as i32
                + 600 * hits.sum::<i32>() / games.len() as i32;
            queue.push((Reverse(cost), nodes.len()));
            nodes.push(next);
        }
    }
    bail!("there is no way through {}", level.name)
}

/// How many cells lie between each cell and the beacon, for a hero who could fly.
fn distances(level: &Level) -> Vec<i32> {
    const UNKNOWN: i32 = 999;
    let mut distances = vec![UNKNOWN; level.grid.len()];
    let beacon = (0..level.grid.len()).filter(|&cell| level.grid[cell] == Cell::Beacon);
    let mut queue: VecDeque<_> = beacon.map(|cell| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if distances.get(cell) == Some(&UNKNOWN) && level.grid[cell] != Cell::Solid {
            distances[cell] = distance;
            queue.extend(
                [1, -1, STRIDE as isize, -(STRIDE as isize)]
                    .map(|it| (cell.wrapping_add_signed(it), distance + 1)),
            );
        }
    }
    distances
}

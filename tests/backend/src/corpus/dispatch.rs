//! Trait objects, closures, function pointers and jump tables.

use alloc::{boxed::Box, vec, vec::Vec};
use core::hint::black_box;

use crate::{Output, say};

trait Shape {
    fn area(&self) -> u32;
    fn scaled(&self, a: u8, b: u32, c: i16, d: u64, e: bool) -> u64 {
        (u64::from(self.area()) * u64::from(a) + u64::from(b)).wrapping_add_signed(c.into())
            ^ d
            ^ u64::from(e)
    }
}

type Closure<'a> = Box<dyn FnMut(i16) -> (i16, u32) + 'a>;

struct Square(u16);
struct Triangle(u16, u16);

impl Shape for Square {
    fn area(&self) -> u32 {
        u32::from(self.0).pow(2)
    }
}

impl Shape for Triangle {
    fn area(&self) -> u32 {
        u32::from(self.0) * u32::from(self.1) / 2
    }
}

#[derive(Clone, Copy)]
enum Step {
    Push(i32),
    Copy(u8),
    Swap,
    Drop,
    Apply(fn(i32, i32) -> i32),
    Negate,
    RepeatIfPositive(u8),
}

fn interpret(steps: &[Step]) -> Option<Vec<i32>> {
    let (mut stack, mut next) = (Vec::new(), 0);
    while let Some(&step) = steps.get(next) {
        next += 1;
        let depth = stack.len();
        match step {
            Step::Push(number) => stack.push(number),
            Step::Copy(down) => stack.push(stack[depth - 1 - usize::from(down)]),
            Step::Swap => stack.swap(depth - 1, depth - 2),
            Step::Drop => drop(stack.pop()),
            Step::Apply(operation) => stack[depth - 2] = operation(stack[depth - 2], stack.pop()?),
            Step::Negate => stack[depth - 1] *= -1,
            Step::RepeatIfPositive(to) if *stack.last()? > 0 => next = to.into(),
            Step::RepeatIfPositive(_) => {}
        }
    }
    Some(stack)
}

fn ackermann(m: u8, n: u16) -> u16 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, ackermann(m, n - 1)),
    }
}

/// LLVM makes a jump table of this, which has long runs.
fn classify(byte: u8) -> u16 {
    match byte {
        3..=20 | 41..=60 | 62 | 100..=130 | 150..=170 => black_box(1),
        21..=39 | 61 | 70..=98 | 132..=149 => black_box(u16::from(byte)) + 2,
        40 | 171..=200 => black_box(3) * 5,
        _ => 0,
    }
}

/// Runs it.
pub fn main(out: &mut Output) {
    use Step::*;
    out.hex_line(
        (0..=u8::MAX).fold(0, |sum, byte| sum.wrapping_mul(3) ^ classify(black_box(byte))),
    );
    let shapes: [Box<dyn Shape>; 2] =
        [Box::new(Square(black_box(999))), Box::new(Triangle(40_000, 7))];
    for shape in black_box(&shapes) {
        say!(out, "{} {}", shape.area(), shape.scaled(200, 1 << 31, -5, 1 << 40, true));
    }

    let (multiply, subtract) = (Apply(i32::wrapping_mul), Apply(|a, b| a - b));
    let factorial = [
        Push(1),
        Push(25),
        Swap,
        Copy(1),
        multiply,
        Swap,
        Push(1),
        subtract,
        RepeatIfPositive(2),
        Drop,
        Negate,
    ];
    say!(out, "{:?} {}", interpret(black_box(&factorial)), ackermann(black_box(2), 20));

    let (mut total, text) = (0i64, vec![3u8, 1, 4]);
    let mut closures: Vec<Closure> = vec![
        Box::new(|step| {
            total = total * 1000 + i64::from(step);
            (step, total as u32)
        }),
        Box::new(move |step| (-step, text.iter().map(|&byte| u32::from(byte) << step).sum())),
    ];
    for step in 1..6 {
        black_box(&mut closures).iter_mut().for_each(|closure| say!(out, "{:?}", closure(step)));
    }
}

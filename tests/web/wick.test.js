// WICK, which scrolls by the VGA's hardware, by keys and by touch.

import { test } from "node:test";

import { PHONE, isShownAs, visit } from "./visitor.js";

const [WIDTH, HEIGHT] = [320, 240];

/** The left edge of the view in the level's picture, if the screen shows a part of that. */
async function findView(visitor) {
  const [file, screen] = [await visitor.picture("level"), await visitor.pixels(WIDTH, HEIGHT)];
  const [width, level] = [file.readUInt32LE(), file.subarray(4)];
  const fits = (left, top) => {
    // The sprites cover fewer of the samples than this.
    let mayDiffer = 40;
    for (let y = HEIGHT - 1; y >= 0; y -= 5) {
      for (let x = y % 7; x < WIDTH; x += 7) {
        const green = level[3 * ((top + y) * width + left + x) + 1];
        if (!isShownAs(green, screen[3 * (y * WIDTH + x) + 1]) && mayDiffer-- === 0) return false;
      }
    }
    return true;
  };
  for (let left = 0; left + WIDTH <= width; left++) {
    for (let top = level.length / 3 / width - HEIGHT; top >= 0; top--) {
      if (fits(left, top)) return left;
    }
  }
}

/** `holdJump` and `holdRight` keep a control down while the function that they are given runs. */
async function runRight(visitor, holdJump, holdRight) {
  await visitor.start();
  await visitor.sees("title", 0, HEIGHT);
  let start;
  await holdJump(() => visitor.until("the level", async () => (start = await findView(visitor)) >= 0));
  await holdRight(() => visitor.until("scrolling", async () => (await findView(visitor)) > start));
}

test("wick plays by keys", () =>
  visit("wick", {}, (visitor) =>
    runRight(
      visitor,
      (meanwhile) => visitor.hold("Space", meanwhile),
      (meanwhile) => visitor.hold("ArrowRight", meanwhile),
    ),
  ));

test("wick plays by touch", () =>
  visit("wick", PHONE, (visitor) =>
    runRight(
      visitor,
      (meanwhile) => visitor.touch("#buttons :first-child", [0.5, 0.5], meanwhile),
      (meanwhile) => visitor.touch("#pad", [0.9, 0.5], meanwhile),
    ),
  ));

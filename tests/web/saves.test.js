// The paint example, a 386 program that keeps its picture in a file.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./visitor.js";

const [WIDTH, HEIGHT] = [320, 240];

async function isPainted(visitor, [x, y]) {
  const at = 3 * (y * WIDTH + x);
  return (await visitor.pixels(WIDTH, HEIGHT)).subarray(at, at + 3).some((value) => value > 0);
}

async function start(visitor) {
  await visitor.start();
  await visitor.page.waitForFunction((rows) => document.querySelector("#screen").height % rows === 0, HEIGHT);
}

async function paint(visitor, [x, y]) {
  const { mouse } = visitor.page;
  const box = await visitor.page.locator("#screen").boundingBox();
  await visitor.until("the paint", async () => {
    // The program may not have opened the mouse yet, so the move is repeated.
    await mouse.move(box.x + (x * box.width) / WIDTH + Math.random(), box.y + (y * box.height) / HEIGHT);
    await mouse.down();
    return isPainted(visitor, [x, y]);
  });
  await mouse.up();
}

async function save(visitor) {
  const writes = () => visitor.page.evaluate(() => window.bytesStored ?? 0);
  await visitor.page.keyboard.press("Escape");
  await visitor.until("the saved file", async () => (await writes()) > 0);
}

test("what the mouse painted survives new visits and an update, which is never stale", () =>
  visit("paint", {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (zip, key) {
        const isWhole = zip && new TextDecoder().decode(zip).includes("PAINT.SAV");
        this.transaction.addEventListener("complete", () => (window.bytesStored = isWhole ? zip.length : 0));
        return put.call(this, zip, key);
      };
    });
    const spot = [250, 60];
    await start(visitor);
    await paint(visitor, spot);
    await save(visitor);

    const drives = () => new Set(visitor.requests.filter((url) => url.endsWith("/c.zip")));
    for (const [name, versions] of [["paint", 1], ["paint-update", 2]]) {
      visitor.site.name = name;
      await start(visitor);
      await visitor.until("the saved picture", () => isPainted(visitor, spot));
      assert.equal(await isPainted(visitor, [60, 180]), false);
      assert.equal(drives().size, versions);
      // What this visit stores must still hold the file, though the program has not written it.
      await visitor.until("the kept file", () => visitor.page.evaluate(() => window.bytesStored));
    }

    const second = await visitor.page.context().newPage();
    await second.goto(`${visitor.home}index.html`);
    await second.click("#start");
    await second.getByText("open in another tab").waitFor();
  }));

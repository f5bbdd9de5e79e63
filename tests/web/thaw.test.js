// THAW, an 8086 game, by each kind of control.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, visit } from "./visitor.js";

// The share of the title that snow may cover.
const SNOW = 0.02;

for (const page of ["thaw", "thaw-pcjr"]) {
  test(`${page} plays by keys, and is heard`, () =>
    visit(page, {}, async (visitor) => {
      await visitor.page.addInitScript(() => {
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (time) {
          const samples = this.buffer.getChannelData(0);
          const isLoud = Math.max(...samples) - Math.min(...samples) > 0.02;
          window.wasHeard ||= isLoud && this.context.state === "running";
          start.call(this, time);
        };
      });
      await visitor.start();
      await visitor.sees("title", SNOW);
      await visitor.hold("Space", () => visitor.sees("middle"));
      await visitor.hold("ArrowLeft", () => visitor.sees("left"));
      await visitor.page.keyboard.press("Space");
      await visitor.page.waitForFunction(() => window.wasHeard);
    }));
}

test("thaw plays by touch, beside a whole 4:3 picture, whichever way the phone is held", () =>
  visit("thaw", PHONE, async (visitor) => {
    const { page } = visitor;
    await visitor.start();
    await visitor.sees("title", SNOW);
    await visitor.touch("#buttons :first-child", [0.5, 0.5], () => visitor.sees("middle"));
    await visitor.touch("#pad", [0.1, 0.5], () => visitor.sees("left"));

    for (const size of [{ width: 700, height: 330 }, PHONE.viewport]) {
      await page.setViewportSize(size);
      const ids = ["#screen", "#pad", "#buttons"];
      const [screen, ...controls] = await Promise.all(ids.map((id) => page.locator(id).boundingBox()));
      assert.ok(screen.width > 300 && Math.abs(screen.width - (screen.height * 4) / 3) < 1);
      for (const { x, y, width, height } of [screen, ...controls]) {
        assert.ok(x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height);
      }
      for (const { x, y, width } of controls) {
        assert.ok(x + width <= screen.x || x >= screen.x + screen.width || y >= screen.y + screen.height);
      }
    }
  }));

test("thaw plays by a gamepad, on the full screen, in a browser that refuses storage", () =>
  visit("thaw", {}, async (visitor) => {
    const { page } = visitor;
    await page.addInitScript(() => {
      window.gamepad = { axes: [0, 0], buttons: [] };
      navigator.getGamepads = () => [null, window.gamepad];
      indexedDB.open = () => {
        throw new DOMException("refused", "SecurityError");
      };
    });
    await visitor.start();
    await visitor.sees("title", SNOW);
    assert.match(await page.textContent("#notice"), /saved games end with it/);
    await page.click("#full-screen");
    await page.waitForFunction(() => document.fullscreenElement);
    await page.evaluate(() => (window.gamepad.buttons = [{ pressed: true }]));
    await visitor.sees("middle");
    await page.evaluate(() => (window.gamepad = { axes: [-1, 0], buttons: [] }));
    await visitor.sees("left");
  }));

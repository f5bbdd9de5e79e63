// A player with a browser, and a web server that lets it cache every file for a year.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

// The pages and the expected pictures, which tests/emulator/games/web.rs has made.
const FOLDER = process.env.PAGES;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE_MS = 180_000;

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** A VGA keeps only six bits of red, green and blue. */
export const isShownAs = (expected, actual) => Math.abs(expected - actual) <= 4;

/** Gives `play` a visitor of the page called `name`, and checks that it asks for nothing else. */
export async function visit(name, options, play) {
  const site = { name };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://site").pathname.replace(/^\/own\//, "");
    const bytes = await readFile(join(FOLDER, site.name, path)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      "Cache-Control": "max-age=31536000",
    });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${server.address().port}/own/`;
  // Playwright's own blocking of requests would turn the cache off.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const context = await browser.newContext({ viewport: { width: 800, height: 500 }, ...options });
    const page = await context.newPage();
    const visitor = new Visitor(page, home, site);
    try {
      await play(visitor);
    } finally {
      await page.screenshot({ path: join(FOLDER, `${name}-${options.hasTouch ? "phone" : "desk"}.png`) });
    }
    const isOwn = (url) => url.startsWith(home) || /^(blob|data):/.test(url);
    assert.deepEqual(visitor.requests.filter((url) => !isOwn(url)), []);
    assert.deepEqual(visitor.errors, []);
  } finally {
    await browser.close();
    server.close();
  }
}

class Visitor {
  requests = [];
  errors = [];

  constructor(page, home, site) {
    Object.assign(this, { page, home, site });
    page.context().setDefaultTimeout(PATIENCE_MS);
    page.context().on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  /** Comes to the page as by a link, which unlike a reload leaves the cache in charge. */
  async start() {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.home}index.html`);
    await this.page.click("#start");
  }

  /** The emulator keeps real time only on an idle machine, so tests wait for what they expect. */
  async until(what, holds) {
    const end = Date.now() + PATIENCE_MS;
    while (!(await holds())) {
      assert.ok(Date.now() < end, `waited in vain for ${what}`);
      await sleep(200);
    }
  }

  /** The red, green and blue of each pixel of a mode of that size. */
  async pixels(width, height) {
    const text = await this.page.$eval("#screen", (screen, [width, height]) => {
      const { data } = screen.getContext("2d").getImageData(0, 0, screen.width, screen.height);
      let text = "";
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const row = Math.floor((y * screen.height) / height);
          const at = 4 * (row * screen.width + Math.floor((x * screen.width) / width));
          text += String.fromCharCode(data[at], data[at + 1], data[at + 2]);
        }
      }
      return btoa(text);
    }, [width, height]);
    return Buffer.from(text, "base64");
  }

  /** The red, green and blue of each pixel of an expected picture. */
  picture(name) {
    return readFile(join(FOLDER, `${this.site.name}-${name}.rgb`));
  }

  /** Waits until the screen begins with the picture `name`, but for a `share` of it. */
  async sees(name, share = 0, height = 200) {
    const expected = await this.picture(name);
    await this.until(name, async () => {
      const actual = await this.pixels(320, height);
      const wrong = expected.filter((value, index) => !isShownAs(value, actual[index]));
      return wrong.length <= share * expected.length;
    });
  }

  /** Keeps a finger on an element while `meanwhile` runs. `x` and `y` are fractions of its size. */
  async touch(selector, [x, y], meanwhile) {
    const box = await this.page.locator(selector).boundingBox();
    const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await meanwhile();
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Keeps a key down while `meanwhile` runs. */
  async hold(key, meanwhile) {
    await this.page.keyboard.down(key);
    await meanwhile();
    await this.page.keyboard.up(key);
  }
}

// SPDX-License-Identifier: MIT
// Lays the page out, and joins the emulator to the browser's devices.

import { watchGamepads } from "./gamepad.js";
import { HeldKeys } from "./held.js";
import { watchKeyboard } from "./keyboard.js";
import { watchMouse } from "./mouse.js";
import { Saves } from "./saves.js";
import { showFrames } from "./screen.js";
import { playSound } from "./sound.js";
import { addButtons, addPad } from "./touch.js";

/**
 * @typedef {import("emulators").CommandInterface} Pc
 *
 * @typedef {object} Controls Each key is the emulator's number for it.
 * @property {Record<string, number>} keyboard The keys by `KeyboardEvent.code`.
 * @property {number[]} pad Left, right, up and down, or nothing.
 * @property {{key: number, label: string}[]} buttons
 *
 * @typedef {object} Game The contents of game.json.
 * @property {string} player The folder of these scripts.
 * @property {string} emulator The folder of the emulator.
 * @property {string} drive The folder of c.zip, which holds drive C:.
 * @property {boolean} isDosboxX
 * @property {string} title
 * @property {string} description
 * @property {string} storageKey
 * @property {Controls} controls
 */

const LAYOUT = `
  <main>
    <canvas id="screen" width="320" height="200"></canvas>
    <button id="start" autofocus><b id="title"></b><span id="description"></span><u>Play</u></button>
  </main>
  <div id="pad"></div>
  <div id="buttons"></div>
  <footer>
    <span id="notice" role="status"></span>
    <a href="LICENSES.txt" target="_blank">Licences</a>
    <button id="full-screen">Full screen</button>
  </footer>`;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function tell(text) {
  part("notice").textContent = text;
}

/**
 * Adds a script or a style sheet, and waits for it.
 * @param {"script" | "link"} tag
 * @param {{src: string} | {rel: string, href: string}} properties
 */
function include(tag, properties) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("a file of the page is missing"));
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

/** @param {Game} game */
export async function show(game) {
  await include("link", { rel: "stylesheet", href: `${game.player}/player.css` });
  document.body.innerHTML = LAYOUT;
  document.title = part("title").textContent = game.title;
  part("description").textContent = game.description;

  const keys = new HeldKeys();
  addPad(part("pad"), game.controls.pad, keys);
  addButtons(part("buttons"), game.controls.buttons, keys);

  part("full-screen").hidden = !document.fullscreenEnabled;
  part("full-screen").onclick = () => {
    // Otherwise Space and Enter would go on pressing this button.
    part("full-screen").blur();
    return document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
  };
  part("start").onclick = () => {
    part("start").remove();
    tell("Loading…");
    // A browser allows sound only from a click.
    play(game, keys, new AudioContext({ sampleRate: 44100 })).catch((error) => {
      tell(`The game cannot start: ${error.message}`);
    });
  };
}

/**
 * @param {Game} game
 * @param {HeldKeys} keys
 * @param {AudioContext} audio
 */
async function play(game, keys, audio) {
  const saves = new Saves(game.storageKey, tell);
  const [drive] = await Promise.all([
    download(`${game.drive}/c.zip`),
    include("script", { src: `${game.emulator}/emulators.js` }),
  ]);
  tell("");
  // The saved files are unpacked over the game's own.
  const zips = [drive, ...(await saves.load())];

  /** @type {import("emulators").Emulators} */
  const emulators = Reflect.get(window, "emulators");
  emulators.pathPrefix = `${game.emulator}/`;
  const pc = await (game.isDosboxX ? emulators.dosboxXWorker(zips) : emulators.dosboxWorker(zips));

  const screen = /** @type {HTMLCanvasElement} */ (part("screen"));
  showFrames(pc, screen);
  playSound(pc, audio);
  keys.connect(pc);
  watchKeyboard(game.controls.keyboard, keys);
  watchGamepads(game.controls, keys);
  watchMouse(pc, screen);
  saves.watch(pc);
  document.addEventListener("visibilitychange", () => (document.hidden ? pc.pause() : pc.resume()));
}

/** @param {string} path */
async function download(path) {
  const answer = await fetch(path);
  if (!answer.ok) throw new Error(`${path} is missing, so reload the page`);
  return new Uint8Array(await answer.arrayBuffer());
}

// SPDX-License-Identifier: MIT
// A browser may keep this file and index.html for long, so they only lead to the newest game.

// The time defeats the caches between the browser and the server.
const answer = await fetch(`game.json?${Date.now()}`, { cache: "no-store" });
/** @type {import("./player/player.js").Game} */
const game = await answer.json();
/** @type {typeof import("./player/player.js")} */
const player = await import(`./${game.player}/player.js`);
player.show(game);

export {};

// SPDX-License-Identifier: MIT

import { pushed } from "./held.js";

// The buttons of the direction pad, in a browser's standard layout.
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

/**
 * Turns gamepads into keys, as the emulator has no game port that a browser can reach.
 * @param {import("./player.js").Controls} controls
 * @param {import("./held.js").HeldKeys} keys
 */
export function watchGamepads(controls, keys) {
  const poll = () => {
    // A frame that is not allowed gamepads throws here, which ends the polling.
    const gamepads = navigator.getGamepads?.() ?? [];
    keys.hold("gamepads", gamepads.flatMap((gamepad) => (gamepad ? keysOf(gamepad, controls) : [])));
    requestAnimationFrame(poll);
  };
  requestAnimationFrame(poll);
}

/**
 * @param {Gamepad} gamepad
 * @param {import("./player.js").Controls} controls
 */
function keysOf(gamepad, { pad, buttons }) {
  /** @param {number} index */
  const press = (index) => (gamepad.buttons[index]?.pressed ? 1 : 0);
  const [x = 0, y = 0] = gamepad.axes;
  return [
    ...pushed(pad, x + press(RIGHT) - press(LEFT), y + press(DOWN) - press(UP)),
    ...buttons.filter((_, index) => press(index)).map((button) => button.key),
  ];
}

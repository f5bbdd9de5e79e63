// SPDX-License-Identifier: MIT

/**
 * Passes keys on by their place on the keyboard, as a PC's scancodes do.
 * @param {Record<string, number>} keyboard
 * @param {import("./held.js").HeldKeys} keys
 */
export function watchKeyboard(keyboard, keys) {
  /** @param {KeyboardEvent} event */
  const pass = (event) => {
    const key = keyboard[event.code];
    const isDown = event.type === "keydown";
    if (key === undefined || (isDown && event.metaKey)) return;
    event.preventDefault();
    keys.hold(event.code, isDown ? [key] : []);
  };
  window.addEventListener("keydown", pass);
  window.addEventListener("keyup", pass);
}

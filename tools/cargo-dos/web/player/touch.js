// SPDX-License-Identifier: MIT
// The direction pad and the buttons of a touch screen.

import { pushed } from "./held.js";

/**
 * One surface for all eight directions, so that a thumb can slide between them.
 * @param {HTMLElement} element
 * @param {number[]} pad
 * @param {import("./held.js").HeldKeys} keys
 */
export function addPad(element, pad, keys) {
  element.hidden = pad.length === 0;
  holdWhileTouched(element, keys, (event) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const x = (2 * (event.clientX - left)) / width - 1;
    const y = (2 * (event.clientY - top)) / height - 1;
    return pushed(pad, x, y);
  });
}

/**
 * @param {HTMLElement} parent
 * @param {import("./player.js").Controls["buttons"]} buttons
 * @param {import("./held.js").HeldKeys} keys
 */
export function addButtons(parent, buttons, keys) {
  for (const { key, label } of buttons) {
    const button = parent.appendChild(document.createElement("button"));
    button.textContent = label;
    holdWhileTouched(button, keys, () => [key]);
  }
}

/**
 * @param {HTMLElement} element
 * @param {import("./held.js").HeldKeys} keys
 * @param {(event: PointerEvent) => number[]} keysAt
 */
function holdWhileTouched(element, keys, keysAt) {
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    keys.hold(element, keysAt(event));
  };
  element.onpointermove = (event) => {
    if (element.hasPointerCapture(event.pointerId)) keys.hold(element, keysAt(event));
  };
  element.onpointerup = element.onpointercancel = () => keys.hold(element, []);
  // A long press would otherwise open a menu.
  element.oncontextmenu = (event) => event.preventDefault();
}

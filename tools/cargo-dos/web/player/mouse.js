// SPDX-License-Identifier: MIT

/**
 * Keeps the DOS mouse under the browser's pointer. A finger counts as the left button.
 * @param {import("./player.js").Pc} pc
 * @param {HTMLCanvasElement} screen
 */
export function watchMouse(pc, screen) {
  let buttons = 0;
  /** @param {PointerEvent} event */
  const pass = (event) => {
    const { left, top, width, height } = screen.getBoundingClientRect();
    pc.sendMouseMotion(inside((event.clientX - left) / width), inside((event.clientY - top) / height));
    // The browser and DOS both count left, right, middle.
    for (const button of [0, 1, 2]) {
      const bit = 1 << button;
      if ((buttons ^ event.buttons) & bit) pc.sendMouseButton(button, (event.buttons & bit) !== 0);
    }
    buttons = event.buttons;
  };
  screen.onpointerdown = (event) => {
    screen.setPointerCapture(event.pointerId);
    pass(event);
  };
  screen.onpointermove = screen.onpointerup = screen.onpointercancel = pass;
  screen.oncontextmenu = (event) => event.preventDefault();
}

/** @param {number} fraction */
function inside(fraction) {
  return Math.min(Math.max(fraction, 0), 1);
}

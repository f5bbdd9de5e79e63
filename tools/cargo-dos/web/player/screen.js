// SPDX-License-Identifier: MIT

/**
 * Draws the emulator's newest frame, pixel for pixel. The style sheet stretches it to 4:3.
 * @param {import("./player.js").Pc} pc
 * @param {HTMLCanvasElement} screen
 */
export function showFrames(pc, screen) {
  const context = /** @type {CanvasRenderingContext2D} */ (screen.getContext("2d"));
  let isDue = false;
  const draw = async () => {
    isDue = false;
    const frame = await pc.screenshot();
    if (screen.width !== frame.width || screen.height !== frame.height) {
      Object.assign(screen, { width: frame.width, height: frame.height });
    }
    context.putImageData(frame, 0, 0);
  };
  pc.events().onFrame(() => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  });
}

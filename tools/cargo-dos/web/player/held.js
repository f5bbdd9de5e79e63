// SPDX-License-Identifier: MIT

/** The keys that are down. A key stays down until every finger and device has let go of it. */
export class HeldKeys {
  /** @type {Map<unknown, number[]>} */
  #byHolder = new Map();
  /** @type {import("./player.js").Pc | undefined} */
  #pc;

  /** @param {import("./player.js").Pc} pc */
  connect(pc) {
    this.#pc = pc;
    // A page that has lost the focus never hears of the release.
    window.addEventListener("blur", () => {
      for (const holder of this.#byHolder.keys()) this.hold(holder, []);
    });
  }

  /**
   * Makes `keys` all that `holder` holds down.
   * @param {unknown} holder
   * @param {number[]} keys
   */
  hold(holder, keys) {
    const before = this.#byHolder.get(holder) ?? [];
    this.#byHolder.set(holder, keys);
    const down = [...this.#byHolder.values()].flat();
    for (const key of [...before, ...keys]) this.#pc?.sendKeyEvent(key, down.includes(key));
  }
}

/**
 * The keys of `pad` for a push of `x` to the right and `y` down, which are each at most about 1.
 * @param {number[]} pad
 * @param {number} x
 * @param {number} y
 */
export function pushed(pad, x, y) {
  const deadZone = 0.35;
  return pad.filter((_, index) => [-x, x, -y, y][index] > deadZone);
}

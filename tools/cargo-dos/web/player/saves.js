// SPDX-License-Identifier: MIT

const DATABASE = "move2vid";
const STORE = "saves";
const CHECK_EVERY_MS = 500;
const REFUSED = "This browser does not let the page store anything, so saved games end with it.";

/** The files that the game has written, kept in the browser as one zip. */
export class Saves {
  #key;
  #tell;
  /** @type {IDBDatabase | undefined} */
  #database;

  /**
   * @param {string} key The game's name among others on the same site.
   * @param {(text: string) => void} tell Shows the player a notice.
   */
  constructor(key, tell) {
    this.#key = key;
    this.#tell = tell;
  }

  /** @returns {Promise<Uint8Array[]>} The zip, if there is one. */
  async load() {
    try {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      const database = await resultOf(opening);
      const zip = await resultOf(database.transaction(STORE).objectStore(STORE).get(this.#key));
      // Only a store that could be read is ever written, so that old saves are never lost.
      this.#database = database;
      return zip ? [zip] : [];
    } catch {
      this.#tell(REFUSED);
      return [];
    }
  }

  /**
   * Stores the files whenever they change. A page that is closing has no time for that.
   * @param {import("./player.js").Pc} pc
   */
  async watch(pc) {
    /** @type {Uint8Array | null} */
    let stored = null;
    while (this.#database) {
      const zip = await pc.persist(true);
      if (zip && !(stored && areEqual(zip, stored))) {
        await this.#store(this.#database, zip).catch(() => this.#tell(REFUSED));
        stored = zip;
      }
      await new Promise((wake) => setTimeout(wake, CHECK_EVERY_MS));
    }
  }

  /**
   * @param {IDBDatabase} database
   * @param {Uint8Array} zip
   */
  #store(database, zip) {
    return new Promise((oncomplete, onabort) => {
      const transaction = database.transaction(STORE, "readwrite");
      Object.assign(transaction, { oncomplete, onabort }).objectStore(STORE).put(zip, this.#key);
    });
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function areEqual(a, b) {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

// SPDX-License-Identifier: MIT

const DATABASE = "move2vid";
const STORE = "saves";
const CHECK_EVERY_MS = 500;
const REFUSED = "This browser does not let the page store anything, so saved games end with it.";
const SECOND_TAB = "The game is open in another tab, so this one does not keep saved games.";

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
      // Only a store that could be read is ever written, and by one tab, so that no save is lost.
      if (await takeLock(`${DATABASE}:${this.#key}`)) this.#database = database;
      else this.#tell(SECOND_TAB);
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
      // There is no zip when the game has deleted the last of its files.
      if (zip && stored ? !areEqual(zip, stored) : zip !== stored) {
        try {
          await this.#store(this.#database, zip);
          stored = zip;
          this.#tell("");
        } catch {
          this.#tell(REFUSED);
        }
      }
      await new Promise((wake) => setTimeout(wake, CHECK_EVERY_MS));
    }
  }

  /**
   * @param {IDBDatabase} database
   * @param {Uint8Array | null} zip
   */
  #store(database, zip) {
    return new Promise((oncomplete, onabort) => {
      const transaction = database.transaction(STORE, "readwrite");
      Object.assign(transaction, { oncomplete, onabort }).objectStore(STORE).put(zip, this.#key);
    });
  }
}

/**
 * Takes a lock for as long as the page lives, and gives false if another page has it.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
function takeLock(name) {
  // A page that did not come by HTTPS has no locks.
  if (!navigator.locks) return Promise.resolve(true);
  return new Promise((answer, reject) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      answer(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, { ifAvailable: true }, keep).catch(reject);
  });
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

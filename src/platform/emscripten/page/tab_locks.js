/**
 * Locks on files, which other tabs see and which end with their tab.
 *
 * The game cannot wait for the browser's answer, so a lock counts as taken if it was when this tab
 * began. That is when the game asks, to tell a crashed tab's autosave from a live one's. A page that
 * is not served over HTTPS or from the same machine has no locks, and takes every one for free.
 */
export class TabLocks {
  /** @type {Map<number, (value?: undefined) => void>} */
  #releases = new Map();
  #heldElsewhere;

  static async create() {
    const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
    return new TabLocks(new Set(held.map((lock) => lock.name)));
  }

  /** @param {Set<string | undefined>} heldElsewhere */
  constructor(heldElsewhere) {
    this.#heldElsewhere = heldElsewhere;
  }

  /**
   * @param {number} descriptor
   * @param {string} path
   */
  take(descriptor, path) {
    if (this.#heldElsewhere.has(path)) return false;
    const released = new Promise((release) => this.#releases.set(descriptor, release));
    navigator.locks?.request(path, () => released).catch(() => {});
    return true;
  }

  /** @param {number} descriptor Of any file that is being closed. */
  release(descriptor) {
    this.#releases.get(descriptor)?.();
    this.#releases.delete(descriptor);
  }
}

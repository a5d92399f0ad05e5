/** @typedef {{ path: string, savedAt: number, bytes: Uint8Array | null }} Change Null for a removal. */

/** As in ../folders.cpp. */
export const dataFolder = "/browser/salvo";
const scanIntervalMs = 500;
/** A growing recording is stored whole each time, so the larger it is, the longer it waits. */
const rewrittenBytesPerMs = 100;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Keeps a copy of the game's files, which are in memory, in IndexedDB.
 *
 * Only what this tab has changed is written, and other tabs are told of it. Emscripten's own IDBFS
 * makes the database match one tab's files, and so would delete what another tab had saved.
 */
export class FileStore {
  #files;
  #onFailure;
  /** @type {IDBDatabase | undefined} */
  #database;
  #otherTabs = new BroadcastChannel("salvo files");
  /** @type {Map<string, { version: string, storedAt: number }>} */
  #stored = new Map();

  /**
   * @param {import("./salvo.js").FileSystem} files
   * @param {(text: string) => void} onFailure
   */
  constructor(files, onFailure) {
    this.#files = files;
    this.#onFailure = onFailure;
    files.mkdirTree(dataFolder);
  }

  /** Brings back what was kept, and from then on keeps what changes. */
  async open() {
    try {
      const opening = indexedDB.open("salvo", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
      this.#database = await resultOf(opening);
      const kept = await resultOf(this.#database.transaction("files").objectStore("files").getAll());
      for (const change of kept) this.#apply(change);
    } catch (failure) {
      this.#fail(failure);
      return;
    }
    this.#otherTabs.onmessage = ({ data }) => data.forEach((/** @type {Change} */ change) => this.#apply(change));
    setInterval(() => this.save({ patiently: true }), scanIntervalMs);
  }

  save({ patiently = false } = {}) {
    const changes = this.#takeChanges(patiently);
    if (changes.length === 0 || !this.#database) return;
    try {
      const transaction = this.#database.transaction("files", "readwrite");
      transaction.onabort = () => this.#fail(transaction.error);
      const table = transaction.objectStore("files");
      for (const change of changes) {
        if (change.bytes) table.put(change);
        else table.delete(change.path);
      }
      transaction.commit(); // The tab may be closing.
    } catch (failure) {
      this.#fail(failure);
    }
    this.#otherTabs.postMessage(changes);
  }

  /** @param {unknown} failure */
  #fail(failure) {
    const reason = failure instanceof Error ? failure.name : "no reason given";
    this.#onFailure(`This browser is not keeping Salvo's files (${reason}). Download what you want to keep.`);
  }

  /** @param {boolean} patiently */
  #takeChanges(patiently) {
    /** @type {Change[]} */
    const changes = [];
    const gone = new Set(this.#stored.keys());
    for (const path of this.#filesIn(dataFolder)) {
      gone.delete(path);
      const { size, mtime } = this.#files.stat(path);
      const stored = this.#stored.get(path);
      if (stored?.version === this.#versionOf(path)) continue;
      const isGrowing = path.endsWith(".csv") && Date.now() - mtime.getTime() < scanIntervalMs;
      if (patiently && isGrowing && stored && Date.now() - stored.storedAt < size / rewrittenBytesPerMs) continue;
      changes.push({ path, savedAt: mtime.getTime(), bytes: this.#files.readFile(path) });
      this.#noteStored(path);
    }
    for (const path of gone) {
      changes.push({ path, savedAt: Date.now(), bytes: null });
      this.#stored.delete(path);
    }
    return changes;
  }

  /** @param {Change} change */
  #apply({ path, savedAt, bytes }) {
    if (!bytes) {
      if (this.#stored.delete(path) && this.#files.analyzePath(path).exists) this.#files.unlink(path);
      return;
    }
    this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#files.writeFile(path, bytes, { canOwn: true });
    this.#files.utime(path, savedAt, savedAt);
    this.#noteStored(path);
  }

  /** @param {string} path */
  #noteStored(path) {
    this.#stored.set(path, { version: this.#versionOf(path), storedAt: Date.now() });
  }

  /** @param {string} path */
  #versionOf(path) {
    const { ino, size, mtime } = this.#files.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #filesIn(folder) {
    return this.#files
      .readdir(folder)
      .filter((name) => name !== "." && name !== "..")
      .map((name) => `${folder}/${name}`)
      .flatMap((path) => (this.#files.isDir(this.#files.stat(path).mode) ? this.#filesIn(path) : [path]));
  }
}

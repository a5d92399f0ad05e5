import { FileDatabase, isQuotaError } from "./file_database.js";

/** @typedef {import("./file_database.js").Change} Change */

/** As in ../folders.cpp. */
const dataFolder = "/browser/salvo";
/** Not stored, so that deleting a file makes room. */
const trashFolder = `${dataFolder}/trash`;

const scanIntervalMs = 500;
/** A growing recording is stored whole each time: the larger, the later. */
const rewrittenBytesPerMs = 100;
/**
 * Failed writes are tried again together, after a wait that doubles up to this. Firefox gives back the room that a
 * failed write took only once the database has been idle for a few seconds.
 */
const longestRetryMs = 5000;

/** Work that the player would miss, as against settings. */
const isWork = (/** @type {string} */ path) => !path.endsWith("/settings.json") && !path.includes("/autosave/");

/** @param {unknown} failure */
function warningFor(failure) {
  const name = failure instanceof Error ? failure.name : "no reason given";
  const [reason, remedy] = isQuotaError(failure)
    ? ["This browser's storage is full", "delete some of Your files (F3), or export them"]
    : [`This browser is not keeping Salvo's files (${name})`, "export them from Your files (F3)"];
  return `${reason}, so your latest work is not saved. Salvo keeps trying. Before you leave, ${remedy}.`;
}

/**
 * Keeps a copy of the game's files, which are in memory, in IndexedDB. A file counts as stored only once its
 * transaction has completed, and until then it is tried again and again.
 *
 * Only what this tab has changed is written, and other tabs are told of it. Emscripten's own IDBFS
 * makes the database match one tab's files, and so would delete what another tab had saved.
 */
export class FileStore {
  #files;
  #onWarning;
  #database = new FileDatabase(() => this.#stored.clear());
  #otherTabs = new BroadcastChannel("salvo files");
  /** @type {Map<string, { version: string, ino: number, storedAt: number }>} What the database has. */
  #stored = new Map();
  /** @type {Map<string, string>} The version on its way there, which is empty for a removal. */
  #underWay = new Map();
  /** @type {Map<string, unknown>} With the browser's reason. */
  #failed = new Map();
  #retry = { at: 0, waitMs: scanIntervalMs };
  /** Until it has been read, a write could replace a file that this tab has never seen. */
  #isRead = false;
  #warning = "";
  #hasAskedToPersist = false;

  /**
   * @param {import("./salvo.js").FileSystem} files
   * @param {(text: string) => void} onWarning Told why files are not being kept, and "" once they are again.
   */
  constructor(files, onWarning) {
    this.#files = files;
    this.#onWarning = onWarning;
    files.mkdirTree(dataFolder);
  }

  /** Brings back what was kept, and from then on keeps what changes. */
  async open() {
    await this.#read();
    this.#otherTabs.onmessage = ({ data }) => this.#isRead && this.#apply(data);
    const scan = async () => {
      await (this.#isRead ? this.#database.stayOpen().catch(() => {}) : this.#read());
      this.save({ patiently: true });
      setTimeout(scan, scanIntervalMs);
    };
    setTimeout(scan, scanIntervalMs);
  }

  /** Whether leaving now would lose something that could not be stored. */
  get isFailing() {
    return this.#warning !== "" && this.#filesIn(dataFolder).some((path) => isWork(path) && !this.#isCurrent(path));
  }

  /** @param {string} path */
  isStored(path) {
    if (!this.#files.analyzePath(path).exists) return false;
    if (this.#isCurrent(path)) return true;
    if (!this.#underWay.has(path) && !this.#failed.has(path)) this.#put(path);
    return false;
  }

  save({ patiently = false } = {}) {
    const paths = this.#filesIn(dataFolder);
    const changed = paths.filter((path) => !this.#isCurrent(path));
    const isDue = (/** @type {string} */ path) => !patiently || this.#isDue(path);

    // A renamed file keeps its old record until it has its new one.
    const unstored = new Set(changed.map((path) => this.#files.stat(path).ino));
    const present = new Set(paths);
    for (const [path, { ino }] of this.#stored) {
      const isGone = !present.has(path) && !unstored.has(ino);
      if (isGone && isDue(path)) this.#send({ path, savedAt: Date.now(), bytes: null }, "", ino);
    }

    // Removals and then small files go first, so that one which does not fit takes no room from them.
    for (const path of changed.sort((a, b) => this.#files.stat(a).size - this.#files.stat(b).size)) {
      if (isDue(path) && !(patiently && this.#waitsToGrow(path))) this.#put(path);
    }
    for (const path of this.#failed.keys()) {
      if (this.#isRead && !present.has(path) && !this.#stored.has(path)) this.#failed.delete(path);
    }
    this.#updateWarning();
  }

  async #read() {
    try {
      const kept = await this.#database.readAll();
      for (const change of kept) this.#bringBack(change);
      this.#isRead = true;
      this.#failed.clear();
    } catch (failure) {
      this.#failed.set(dataFolder, failure);
    }
    this.#updateWarning();
  }

  /**
   * If the database could not be read at the start, this tab may have made a file of the same name since.
   * @param {Change} change
   */
  #bringBack(change) {
    const { path } = change;
    if (this.#files.analyzePath(path).exists && isWork(path)) {
      const own = this.#files.readFile(path);
      this.#files.writeFile(path.replace(/(\.[^./]*)?$/, `_${Date.now()}$1`), own, { canOwn: true });
    }
    this.#apply(change);
  }

  /** @param {string} path */
  #put(path) {
    const version = this.#versionOf(path);
    if (!this.#isRead || this.#underWay.get(path) === version) return;
    const { ino, mtime } = this.#files.stat(path);
    this.#send({ path, savedAt: mtime.getTime(), bytes: this.#files.readFile(path) }, version, ino);

    if (isWork(path) && !this.#hasAskedToPersist) {
      this.#hasAskedToPersist = true;
      // Otherwise the browser may clear the site when it wants room, or as Safari does, after a week.
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  /**
   * @param {Change} change
   * @param {string} version
   * @param {number} ino
   */
  async #send(change, version, ino) {
    const { path, bytes } = change;
    if (this.#underWay.get(path) === version) return;
    this.#underWay.set(path, version);
    try {
      await this.#database.write(change);
      if (bytes) this.#stored.set(path, { version, ino, storedAt: Date.now() });
      else this.#stored.delete(path);
      this.#failed.delete(path);
      this.#otherTabs.postMessage(change);
    } catch (failure) {
      if (this.#failed.size === 0 || Date.now() >= this.#retry.at) {
        const waitMs = this.#failed.size === 0 ? scanIntervalMs : Math.min(2 * this.#retry.waitMs, longestRetryMs);
        this.#retry = { at: Date.now() + waitMs, waitMs };
      }
      this.#failed.set(path, failure);
    }
    if (this.#underWay.get(path) === version) this.#underWay.delete(path);
    this.#updateWarning();
  }

  #updateWarning() {
    const [first] = this.#failed.values();
    const warning = this.#failed.size > 0 ? warningFor(first) : "";
    if (warning !== this.#warning) this.#onWarning((this.#warning = warning));
  }

  /** @param {Change} change What the database now has. */
  #apply({ path, savedAt, bytes }) {
    const exists = this.#files.analyzePath(path).exists;
    // What this tab has yet to store is newer.
    if (this.#isRead && exists && !this.#isCurrent(path)) return;
    if (!bytes) {
      this.#stored.delete(path);
      if (exists) this.#files.unlink(path);
      return;
    }
    this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#files.writeFile(path, bytes, { canOwn: true });
    this.#files.utime(path, savedAt, savedAt);
    this.#stored.set(path, { version: this.#versionOf(path), ino: this.#files.stat(path).ino, storedAt: Date.now() });
  }

  /** @param {string} path */
  #isCurrent(path) {
    // A removal or an older version that is on its way will land after what is there.
    return this.#stored.get(path)?.version === this.#versionOf(path) && !this.#underWay.has(path);
  }

  /** @param {string} path */
  #isDue(path) {
    return !this.#underWay.has(path) && (!this.#failed.has(path) || Date.now() >= this.#retry.at);
  }

  /** @param {string} path */
  #waitsToGrow(path) {
    const { size, mtime } = this.#files.stat(path);
    const storedAt = this.#stored.get(path)?.storedAt ?? 0;
    const isGrowing = path.endsWith(".csv") && Date.now() - mtime.getTime() < scanIntervalMs;
    return isGrowing && Date.now() - storedAt < size / rewrittenBytesPerMs;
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
      .filter((path) => path !== trashFolder)
      .flatMap((path) => (this.#files.isDir(this.#files.stat(path).mode) ? this.#filesIn(path) : [path]));
  }
}

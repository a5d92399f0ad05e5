/** @typedef {{ path: string, savedAt: number, bytes: Uint8Array | null }} Change Null for a removal. */

/** @param {unknown} failure */
export const isQuotaError = (failure) => failure instanceof Error && failure.name === "QuotaExceededError";

/** The table of files in IndexedDB. Each call rejects with the browser's reason if it fails. */
export class FileDatabase {
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;

  #onEmptied;

  /** @param {() => void} onEmptied Called when the table has to be made: at first, or after the site's data is cleared. */
  constructor(onEmptied) {
    this.#onEmptied = onEmptied;
  }

  /** Opens it again if the browser has closed it, and so finds out whether it was cleared. */
  async stayOpen() {
    if (!this.#connection) await this.#connect();
  }

  /** @returns {Promise<Change[]>} */
  readAll() {
    return this.#transact("readonly", (table) => table.getAll());
  }

  /**
   * Resolves once the change is on the disk.
   *
   * Each has a transaction to itself. A file that does not fit then holds up no other, and Firefox, which
   * commits the rest of a transaction when one request fails, has no rest to commit.
   * @param {Change} change
   */
  async write(change) {
    await this.#transact("readwrite", (table) => (change.bytes ? table.put(change) : table.delete(change.path)));
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => IDBRequest} ask
   */
  async #transact(mode, ask) {
    // With a connection it starts at once, since the tab may be closing.
    const connection = this.#connection ?? (await this.#connect());
    try {
      return await new Promise((resolve, reject) => {
        const transaction = connection.transaction("files", mode, { durability: "strict" });
        const request = ask(transaction.objectStore("files"));
        request.onerror = () => reject(request.error);
        transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
        transaction.oncomplete = () => (request.error ? reject(request.error) : resolve(request.result));
        transaction.commit();
      });
    } catch (failure) {
      // The browser may have closed it, with or without a word, so the next try opens another. A full one stays
      // open, since Firefox gives back the room of deleted files only while a connection is idle.
      if (!isQuotaError(failure)) this.#disconnect(connection);
      throw failure;
    }
  }

  #connect() {
    this.#opening ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open("salvo", 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("files", { keyPath: "path" });
        this.#onEmptied();
      };
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const connection = (this.#connection = opening.result);
        connection.onclose = connection.onversionchange = () => this.#disconnect(connection);
        resolve(connection);
      };
    }).finally(() => (this.#opening = undefined));
    return this.#opening;
  }

  /** @param {IDBDatabase} connection */
  #disconnect(connection) {
    connection.close(); // Its other transactions still run to their end.
    if (this.#connection === connection) this.#connection = undefined;
  }
}

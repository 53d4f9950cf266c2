// The data folder, in IndexedDB, with a copy in memory for games that cannot wait for a read.
//
// The games run only inside `transact`, which holds the database's lock and first brings the copy
// up to date. So whatever one step reads and then writes, no other tab comes between.

const FILES = "files";
const BLOCKED = "the browser blocks storage for this site";
const FULL = "the browser's storage is full";
/** How long to wait before trying again what could not be stored, in milliseconds. */
const RETRY = 2000;

/**
 * A file as it is stored. A removed one keeps its entry, with no bytes, so that other tabs hear.
 * @typedef {{ name: string, revision: number, bytes: Uint8Array | null }} Entry
 * @typedef {Map<string, Uint8Array | null>} Changes
 */

/** @param {string} name @returns {Promise<IDBDatabase>} */
function connect(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () =>
      request.result
        .createObjectStore(FILES, { keyPath: "name" })
        .createIndex("revision", "revision");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof Error)) return "the browser's storage failed";
  return error.name === "QuotaExceededError"
    ? FULL
    : `the browser's storage failed (${error.message})`;
}

export class Store {
  /** Why nothing can be written, while that is so. @type {string | undefined} */
  fault;
  #name;
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Changes} */
  #files = new Map();
  /** What the step that is running has changed. @type {Changes} */
  #fresh = new Map();
  /** What was accepted from a game and then refused by the database. @type {Changes} */
  #owed = new Map();
  /** The latest revision that the copy includes. */
  #revision = 0;
  #retryAt = 0;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Connects, or else sets `fault`. */
  async open() {
    try {
      const database = await connect(this.#name);
      database.onversionchange = database.onclose = () => {
        database.close();
        this.#database = undefined;
      };
      this.#database = database;
      this.#revision = 0;
    } catch (error) {
      this.#fail(explain(error) === FULL ? FULL : BLOCKED);
    }
  }

  /** @param {string} name @param {number} most */
  read(name, most) {
    return this.#files.get(name)?.subarray(0, most);
  }

  /** @param {string} folder */
  list(folder) {
    return [...this.#files]
      .filter(([name, bytes]) => bytes && name.startsWith(`${folder}/`))
      .map(([name]) => name.slice(folder.length + 1));
  }

  /** Returns why not, if it cannot. @param {string} name @param {Uint8Array} bytes */
  write(name, bytes) {
    if (!this.fault) this.#change(name, bytes);
    return this.fault;
  }

  /** @param {string} name */
  remove(name) {
    if (this.#files.get(name)) this.#change(name, null);
    this.#retryAt = 0;
  }

  /** @param {string} name @param {Uint8Array | null} bytes */
  #change(name, bytes) {
    this.#files.set(name, bytes);
    this.#fresh.set(name, bytes);
    this.#owed.delete(name);
  }

  /** @param {string} fault */
  #fail(fault) {
    this.fault = fault;
    this.#retryAt = performance.now() + RETRY;
  }

  /**
   * Runs `step` once, whatever the state of the database, and stores what it changed.
   * @param {() => void} step
   */
  async transact(step) {
    if (this.fault && performance.now() >= this.#retryAt) await this.#retry();
    else if (!this.fault && !this.#database) await this.open();

    /** @type {{ error?: unknown } | undefined} */
    let ran;
    const run = () => {
      try {
        step();
        ran = {};
      } catch (error) {
        // Half of a step's changes are worse than none.
        this.#fresh.clear();
        ran = { error };
      }
      return this.#fresh;
    };
    const fault = await this.#commit(run);
    if (!ran) run();
    if (fault) {
      if (!this.fault) this.#fail(fault);
      this.#fresh.forEach((bytes, name) => this.#owed.set(name, bytes));
    }
    this.#fresh.clear();
    if (ran && "error" in ran) throw ran.error;
  }

  async #retry() {
    if (!this.#database) await this.open();
    if (!this.#database) return;
    const fault = await this.#commit(() => this.#owed);
    if (fault) return this.#fail(fault);
    this.#owed.clear();
    this.fault = undefined;
  }

  /**
   * In one transaction: takes in what other tabs have stored, then stores what `change` returns.
   * @param {() => Changes} change
   * @returns {Promise<string | undefined>} why it failed, if it did
   */
  #commit(change) {
    return new Promise((resolve) => {
      if (!this.#database) return resolve(BLOCKED);
      const transaction = this.#database.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      const news = files.index("revision").getAll(IDBKeyRange.lowerBound(this.#revision, true));
      let wrote = false;
      news.onsuccess = () => {
        news.result.forEach((entry) => this.#learn(entry));
        for (const [name, bytes] of change()) {
          files.put({ name, revision: this.#revision + 1, bytes });
          wrote = true;
        }
        transaction.commit();
      };
      transaction.oncomplete = () => {
        if (wrote) this.#revision += 1;
        resolve(undefined);
      };
      transaction.onabort = () => resolve(explain(transaction.error));
    }).catch(explain);
  }

  /** @param {Entry} entry */
  #learn({ name, revision, bytes }) {
    this.#files.set(name, bytes);
    // A late retry must not replace what another tab has stored since.
    this.#owed.delete(name);
    this.#revision = Math.max(this.#revision, revision);
  }
}

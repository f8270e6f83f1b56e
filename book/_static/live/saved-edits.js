import { SITE } from "./dom.js";

/** A page's edits in localStorage. Each has its own entry, so tabs do not undo each other. */
export class SavedEdits {
  #prefix;

  /** @param {string} page */
  constructor(page) {
    this.#prefix = `bayes-book:edit:v1:${SITE.pathname}:${page}:`;
  }

  /** @returns {Map<string, string>} The reader's code, by cell key. */
  all() {
    try {
      const mine = Object.entries(localStorage).filter(([name]) => name.startsWith(this.#prefix));
      return new Map(mine.map(([name, code]) => [name.slice(this.#prefix.length), code]));
    } catch {
      return new Map();
    }
  }

  /**
   * @param {string} key
   * @param {string | null} code Null forgets the edit.
   * @returns {boolean} False if storage is blocked or full.
   */
  save(key, code) {
    try {
      if (code === null) localStorage.removeItem(this.#prefix + key);
      else localStorage.setItem(this.#prefix + key, code);
      return true;
    } catch {
      return code === null;
    }
  }
}

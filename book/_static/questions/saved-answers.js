/* exported SavedAnswers */
"use strict";

/**
 * Right answers and guesses, as the reader gave them, in localStorage. Each has an entry of its
 * own, so that two tabs never overwrite each other: `bayes-book:answer:v1:<book's path>:<id>`.
 */
const SavedAnswers = (() => {
  const root = new URL(document.documentElement.dataset.content_root ?? "./", location.href);
  const prefix = `bayes-book:answer:v1:${root.pathname}:`;

  /**
   * Storage may be blocked or full. The questions then work, and remember nothing.
   * @template T
   * @param {(storage: Storage) => T} use
   */
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  return {
    /** @param {string} id */
    get: (id) => withStorage((storage) => storage.getItem(prefix + id)),
    /** @type {(id: string, text: string) => unknown} */
    set: (id, text) => withStorage((storage) => storage.setItem(prefix + id, text)),
    /** @param {string} id */
    remove: (id) => withStorage((storage) => storage.removeItem(prefix + id)),
    removeAll: () =>
      withStorage((storage) => {
        for (const key of Object.keys(storage)) if (key.startsWith(prefix)) storage.removeItem(key);
      }),
  };
})();

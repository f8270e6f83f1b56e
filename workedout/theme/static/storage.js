// The theme reads storage unguarded, and where that is blocked it loses its colours and menus.
// The book's own scripts are guarded, and must still learn that nothing was saved.
try {
  localStorage.getItem("mode");
} catch (refusal) {
  const standIn = {
    getItem: () => null,
    removeItem() {},
    setItem(/** @type {string} */ key) {
      if (key.startsWith("bayes-book:")) throw refusal;
    },
  };
  Object.defineProperty(window, "localStorage", { value: standIn });
}

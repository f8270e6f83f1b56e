// Repairs to the theme and to MathJax for readers who use a keyboard.
(() => {
  // Arrow keys scroll only what has the focus. The theme misses whatever starts out folded.
  const REGIONS =
    ".highlight > pre, .cell_output > .output, .bayescore-table, .pst-scrollable-table-container";
  const sizes = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      const overflows = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
      box.setAttribute("tabindex", overflows ? "0" : "-1");
    }
  });

  function setTabStops() {
    document.querySelectorAll(REGIONS).forEach((region) => sizes.observe(region));
    // Otherwise every symbol in a sentence is a stop. Displayed formulas, which scroll, stay so.
    for (const formula of document.querySelectorAll("span.math mjx-container[tabindex]")) {
      formula.removeAttribute("tabindex");
    }
  }

  setTabStops();
  // Formulas are typeset later, and running a cell makes new output. Explorables change
  // at every frame of a drag, and hold neither.
  /** @param {MutationRecord} change */
  const matters = ({ target }) =>
    target.isConnected && !(target instanceof Element && target.closest(".explorable"));
  const observer = new MutationObserver((changes) => changes.some(matters) && setTabStops());
  for (const article of document.querySelectorAll("article")) {
    observer.observe(article, { childList: true, subtree: true });
  }

  // The theme blurs these once pressed, to hide their tooltips, and so loses the reader's place.
  for (const button of document.querySelectorAll("button")) {
    if (!button.matches(".theme-switch-button, .search-button, .sidebar-toggle")) continue;
    const blur = button.blur.bind(button);
    button.blur = () => {
      if (!button.matches(":focus-visible")) blur();
    };
  }
})();

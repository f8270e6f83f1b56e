// Repairs to the theme and to MathJax for readers who use a keyboard.
(() => {
  // Arrow keys scroll only what has the focus. The theme sees to this for code and plain tables.
  const tableSizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      target.setAttribute("tabindex", target.scrollWidth > target.clientWidth ? "0" : "-1");
    }
  });

  function setTabStops() {
    document.querySelectorAll(".bayescore-table").forEach((table) => tableSizes.observe(table));
    // Otherwise every symbol in a sentence is a stop. Displayed formulas, which scroll, stay so.
    for (const formula of document.querySelectorAll("span.math mjx-container[tabindex]")) {
      formula.removeAttribute("tabindex");
    }
  }

  setTabStops();
  // Formulas are typeset later, and running a cell makes new tables.
  for (const article of document.querySelectorAll("article")) {
    new MutationObserver(setTabStops).observe(article, { childList: true, subtree: true });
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

/* exported ExplorableDom */
/** Making and changing elements. Text is never parsed as HTML. */
const ExplorableDom = (() => {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} [attributes]
   * @param {(Node | string)[]} children
   */
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /** @param {string} text @param {() => void} act */
  function button(text, act) {
    const made = element("button", { type: "button", class: "explorable-button" }, text);
    made.addEventListener("click", act);
    return made;
  }

  /** Writing the same text again would lay it out, and announce it, again. @param {Node} node @param {string} text */
  function write(node, text) {
    if (node.textContent !== text) node.textContent = text;
  }

  return { element, button, write };
})();

import { element, find } from "./dom.js";

/** The bar at the foot of the window. It appears once the reader runs or changes a cell. */
export class Dock {
  #dock = find(document, ".live-dock");
  #status = find(this.#dock, ".live-status");
  #progress = find(this.#dock, "progress");

  /** @param {string} action */
  button(action) {
    return find(this.#dock, `[data-action="${action}"]`);
  }

  /**
   * @param {string} status
   * @param {number | null} fraction How much is done, if that is known.
   */
  busy(status, fraction = null) {
    this.#show(true, status);
    if (fraction === null) this.#progress.removeAttribute("value");
    else this.#progress.setAttribute("value", String(fraction));
  }

  /** @param {(string | Node)[]} status */
  idle(...status) {
    if (document.activeElement === this.button("stop")) this.button("run-all").focus();
    this.#show(false, ...status);
  }

  /**
   * @param {import("./cell.js").Cell[]} failed
   * @param {number} unavailable How many cells this kernel could not run.
   */
  finished([failed], unavailable) {
    if (failed) {
      const link = element("a", "", failed.name);
      link.href = `#${failed.spec.id}`;
      this.idle(link, " raised an error.");
    } else if (unavailable) {
      this.idle(`Done. ${unavailable} ${unavailable > 1 ? "cells" : "cell"} could not run here.`);
    } else {
      this.idle("Done.");
    }
  }

  /** @param {boolean} isChanged Whether any cell differs from the book's. */
  showChanged(isChanged) {
    find(this.#dock, ".live-changed").hidden = !isChanged;
    if (isChanged) this.#dock.hidden = false;
  }

  /**
   * @param {boolean} isBusy
   * @param {(string | Node)[]} status
   */
  #show(isBusy, ...status) {
    this.#dock.hidden = false;
    this.#progress.hidden = !isBusy;
    this.button("stop").toggleAttribute("disabled", !isBusy);
    // Screen readers get the outcome, not every tenth of a megabyte.
    this.#status.setAttribute("aria-busy", String(isBusy));
    this.#status.replaceChildren(...status);
  }
}

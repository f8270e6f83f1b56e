/* global Dom */
// The sidebar's offer to keep the book. A copy that has been kept stays up to date.

import { SITE, isSavingData } from "../live/site.js";
import { fresh, hasCopy, isServed, isWanted, keep, remove } from "./copies.js";

const { button, element } = Dom;

const NO_ROOM = "This browser has no room for it, or does not allow it. The book still works online.";
const NO_FILE = "Part of it did not arrive. Check your connection, and try again.";

/** @param {Element} place */
export async function offer(place) {
  /** @type {{version?: string, megabytes?: number}} Empty with no network, or `make serve`. */
  const { version, megabytes } = await fresh(new URL("offline.json", SITE))
    .then((response) => response.json())
    .catch(() => ({}));
  const status = element("p", { role: "status" });
  const control = button("offline-button", "", () => (isKept ? discard() : download()));
  let isKept = await hasCopy();

  /** @param {string} words */
  function show(words = isKept ? "The book is kept on this device, Python included." : "") {
    status.textContent = words;
    status.setAttribute("aria-busy", "false");
    control.textContent = isKept ? "Remove the offline copy" : `Keep offline (${megabytes} MB)`;
    control.hidden = !isKept && !version;
    control.disabled = false;
  }

  async function download() {
    control.disabled = true;
    status.setAttribute("aria-busy", "true");
    try {
      await keep(version ?? "", (bytes) => {
        status.textContent = `Keeping the book: ${Math.floor(bytes / 1e6)} of ${megabytes} MB`;
      });
      if (!isKept) navigator.storage?.persist?.();
      isKept = true;
      show();
    } catch (error) {
      const lead = isKept ? "A newer version could not be kept." : "The book was not kept.";
      show(`${lead} ${error instanceof DOMException ? NO_ROOM : NO_FILE}`);
    }
  }

  async function discard() {
    await remove();
    isKept = false;
    show("The copy is removed. Your work is still here.");
  }

  place.append(control, status);
  show();
  const mayWait = isKept && isSavingData();
  if (version && !mayWait && (await isWanted()) && !(await isServed(version))) download();
}

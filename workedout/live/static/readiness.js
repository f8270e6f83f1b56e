// Python gets ready for a reader who has used it before, and leaves a tab that is not in use.

import { hasUsedPython } from "./bytecode.js";
import { takeEarlyWorker } from "./pyodide-kernel.js";
import { isSavingData } from "./site.js";

const MINUTE = 60_000;
const IDLE = { hidden: 3 * MINUTE, visible: 20 * MINUTE };

/** @param {import("./session.js").Session} session */
export function keepReady(session) {
  let timer = 0;
  let isAsleep = true;

  async function wake() {
    clearTimeout(timer);
    timer = setTimeout(sleep, IDLE[document.visibilityState]);
    if (!isAsleep || document.hidden) return;
    isAsleep = false;
    if (!isSavingData() && (await hasUsedPython())) session.getReady();
  }

  function sleep() {
    takeEarlyWorker()?.terminate();
    isAsleep = session.release();
    if (!isAsleep) wake();
  }

  for (const event of ["visibilitychange", "pointerdown", "keydown", "scroll"]) {
    document.addEventListener(event, wake, { capture: true, passive: true });
  }
  addEventListener("pageshow", ({ persisted }) => {
    isAsleep ||= persisted;
    wake();
  });
  wake();
}

import { SERVE, SETTINGS } from "./site.js";
import { JupyterKernel } from "./jupyter-kernel.js";
import { PyodideKernel } from "./pyodide-kernel.js";

/**
 * What workedout/runtime/kernel.py is asked. Cells and items go by their ids.
 * @typedef {object} Request
 * @property {string} [page] The page's description, in a kernel's first request.
 * @property {Record<string, [string, number]>} edits
 * @property {Record<string, InputValue>} inputs
 * @property {Record<string, number>} shown The stamp of whatever is not the book's.
 * @property {string[]} run
 * @property {Request["file"]} [lastFile] What an earlier kernel had, in the first request too.
 * @property {string} [picture] Only this figure or explorable. Without it, everything else.
 * @property {string} [check]
 * @property {boolean} [trial] The inputs are new, and may be refused.
 * @property {boolean} [warm]
 * @property {string} [rehearse] Only run this cell, and show nothing.
 * @property {{name: string, base64: string}} [file] The reader's own, to be read first.
 */

/**
 * A null stamp is the book's. A plan lists what is to come, what is the book's again, and the
 * code of the cells that inputs have changed.
 * @typedef {number | null} Stamp
 * @typedef {{kind: "plan", pending: Record<string, Stamp>, book: string[], sources: Record<string, string>}
 *   | {kind: "begin", id: string}
 *   | {kind: "output", id: string, output: import("./output.js").Message}
 *   | {kind: "checked", id: string} & import("./verdict.js").Checked
 *   | {kind: "end", id: string, stamp: Stamp, failed: boolean}
 *   | {kind: "stuck", id: string, stamp: Stamp, reason: string, unavailable: boolean}
 *   | {kind: "items", results: Record<string, {stamp: Stamp, value?: unknown, reason?: string}>}
 *   | {kind: "file"} & import("./own-file.js").Sheet
 *   | {kind: "refused", reason: string}} Reply
 */

/**
 * `run` starts the kernel if need be, and rejects with words for the reader if the kernel cannot
 * go on. Empty progress means that a download is over. A closed kernel is not used again.
 * @typedef {object} Kernel
 * @property {(request: Request, receive: (replies: Reply[]) => void,
 *   progress: (text: string) => void) => Promise<void>} run
 * @property {() => void} close
 */

/** @returns {Promise<Kernel>} The kernel that this host offers. */
export async function chooseKernel() {
  let settings;
  try {
    const response = await fetch(SETTINGS, { cache: "no-store" });
    settings = await response.json();
  } catch {
    throw new Error(
      "The book’s server cannot be reached. Check your connection, or that the server is " +
        `still running, and try again. With ${SERVE}, cells need no network.`,
    );
  }
  return settings.kernel === "jupyter" ? new JupyterKernel() : new PyodideKernel();
}

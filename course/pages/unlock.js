/* global startSheet */
"use strict";

// Opens one student's page in a file that course/sealing.py has sealed.
(() => {
  const [LABEL_BYTES, KEY_BYTES, NONCE_BYTES, CODE_LENGTH] = [16, 32, 12, 20];
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const status = /** @type {Element} */ (form.querySelector("[role=status]"));
  const { purpose, salt, pages } = JSON.parse(document.getElementById("sealed")?.textContent ?? "");
  const { subtle } = crypto;

  const encoded = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const decoded = (/** @type {string} */ text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));

  /** @param {string} code @returns {Promise<string | undefined>} */
  async function pageFor(code) {
    const secret = await subtle.importKey("raw", encoded(code), "HKDF", false, ["deriveBits"]);
    const how = { name: "HKDF", hash: "SHA-256", salt: decoded(salt), info: encoded(purpose) };
    const derived = new Uint8Array(await subtle.deriveBits(how, secret, 8 * (LABEL_BYTES + KEY_BYTES)));
    const entry = pages[btoa(String.fromCharCode(...derived.slice(0, LABEL_BYTES)))];
    if (!entry) return undefined;
    const key = await subtle.importKey("raw", derived.slice(LABEL_BYTES), "AES-GCM", false, ["decrypt"]);
    const sealed = decoded(entry);
    const iv = sealed.slice(0, NONCE_BYTES);
    const packed = await subtle.decrypt({ name: "AES-GCM", iv }, key, sealed.slice(NONCE_BYTES));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  }

  /** @param {string} html */
  function show(html) {
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    main.innerHTML = html;
    main.querySelector("h1")?.focus();
    if (main.querySelector("[data-heading]")) startSheet();
  }

  /** @returns {Promise<string>} What went wrong, if anything. */
  async function open() {
    const symbols = box.value.normalize("NFKC").toUpperCase().replace(/[^A-Z0-9]/g, "");
    const code = symbols.replace(/O/g, "0").replace(/[IL]/g, "1");
    if (code.length !== CODE_LENGTH) {
      return `A code has ${CODE_LENGTH} letters and digits, and this has ${code.length}.`;
    }
    const html = await pageFor(code);
    if (!html) return "No page here has that code. Check each character, or ask your lecturer.";
    show(html);
    return "";
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    status.textContent = await open().catch(() => "This file is damaged. Download it again.");
  });
  if (subtle && "DecompressionStream" in window) {
    document.getElementById("cannot-start")?.remove();
    form.hidden = false;
    box.focus();
  }
})();

// Taking things out of the page: files to save, and text to copy.

import { SECOND_CLICK, html, onClick, part, pause, setBusy } from "./dom.js";

/** @type {(name: string) => string} */
export const slug = (name) =>
  name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 40) || "game";

/**
 * Makes a button save a file. It shows that it is working, and saves only one at a time.
 * @param {string} id
 * @param {() => Promise<{name: string, file: Blob}>} make
 */
export function onDownload(id, make) {
  onClick(id, async () => {
    if (part(id).getAttribute("aria-busy") === "true") return;
    const settled = pause(SECOND_CLICK);
    setBusy(id, true);
    try {
      const { name, file } = await make();
      const link = html("a", { href: URL.createObjectURL(file), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      await settled;
    } finally {
      setBusy(id, false);
    }
  });
}

/** Puts a Copy button beside each text that the page marks for one. */
export function addCopyButtons() {
  for (const text of document.querySelectorAll(".copyable pre")) {
    const button = html("button", {}, "Copy");
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text.textContent ?? "");
        button.textContent = "Copied";
      } catch {
        // A frame or a plain http host has no clipboard, but the user still has one.
        getSelection()?.selectAllChildren(text);
        button.textContent = "Selected";
      }
      await pause(1500);
      button.textContent = "Copy";
    });
    text.after(button);
  }
}

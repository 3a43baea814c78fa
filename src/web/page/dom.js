// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Runs an action, and shows its failure unless it was called off on purpose.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  part("trouble").hidden = true;
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    part("trouble").textContent = error instanceof Error ? error.message : String(error);
    part("trouble").hidden = false;
  }
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  part(id).addEventListener("click", () => attempt(action));
}

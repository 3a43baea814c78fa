// Finding, making and changing elements. Text only ever enters the page as text.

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
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function html(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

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

/** Text that is set again would be read out again. @param {Record<string, string>} texts By id. */
export function setTexts(texts) {
  for (const [id, text] of Object.entries(texts))
    if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {Record<string, unknown>} shown By id. */
export function setShown(shown) {
  for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
}

/** A button that is truly disabled would drop the focus. @param {Record<string, unknown>} enabled By id. */
export function setEnabled(enabled) {
  for (const [id, isEnabled] of Object.entries(enabled))
    part(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** @type {(id: string, isBusy: boolean) => void} */
export const setBusy = (id, isBusy) => part(id).setAttribute("aria-busy", String(isBusy));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Longer than a double click. */
export const SECOND_CLICK = 600;

/**
 * The first click of two may move the page or close a dialog, and the second must not press what has
 * come under it. Only two holes may be pressed so quickly.
 */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let pressed = null;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2) pressed = button;
    else if (
      pressed &&
      button !== pressed &&
      !(pressed.closest("#board") && button?.closest("#board"))
    )
      event.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
}

/**
 * Scrolls to a part, once that can no longer move a button from under a finger. Unlike
 * `scrollIntoView`, it leaves alone a page that has this one in a frame.
 * @param {string} id
 */
export const reveal = (id) =>
  setTimeout(() => {
    const { top, bottom } = part(id).getBoundingClientRect();
    if (bottom > top) scrollBy(0, Math.min(top - 8, Math.max(0, bottom + 8 - innerHeight)));
  }, SECOND_CLICK);

/** @type {(error: unknown) => boolean} */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** Shows a message until the next click or key. @param {string} message */
export function complain(message) {
  Object.assign(part("trouble"), { hidden: false, textContent: message });
}

/**
 * Runs an action, and shows its failure unless it was called off on purpose.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!isAbort(error)) complain(error instanceof Error ? error.message : String(error));
  }
}

/** Presses a button, unless it is disabled. @type {(id: string, action: () => unknown) => void} */
export function onClick(id, action) {
  part(id).addEventListener("click", () => {
    if (part(id).getAttribute("aria-disabled") !== "true") attempt(action);
  });
}

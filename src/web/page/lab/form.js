// A form with the settings of a run. Its fields are named as in the address and on the command line.

import { checkNames } from "../address.js";
import { Refusal } from "../api.js";
import { find, html } from "../dom.js";
import { capitalized, grouped } from "../words.js";

/** @import {Offer, Settings} from "../api.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const FRACTIONAL = ["crossover", "temperature", "exploration"];

/** @param {string} text */
const items = (text) => text.split(/[ ,]+/).filter(Boolean);

/**
 * Puts a box for each choice in place of a menu. A hidden field holds those that are checked.
 * @type {(menu: Element, name: string, choices: string[]) => void}
 */
function offerBoxes(menu, name, choices) {
  const [old, field] = [menu.closest(".field"), html("input", { type: "hidden", name })];
  const boxes = choices.map((value) => html("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => html("label", { className: "check" }, box, box.value));
  const legend = html("legend", {}, old?.firstChild?.textContent ?? "");
  const list = html("div", { className: "boxes" }, ...labels);
  list.addEventListener("input", () => {
    field.value = String(boxes.filter((box) => box.checked).map((box) => box.value));
    field.dispatchEvent(new Event("input"));
  });
  const hint = old?.querySelectorAll("small") ?? [];
  old?.replaceWith(html("fieldset", { className: old.className }, legend, list, field, ...hint));
}

export class Form {
  /**
   * @param {string} id Its elements with a name are its fields. `data-usual` gives a default.
   *   With `data-lists`, each setting takes several values.
   * @param {Offer} offer
   * @param {() => void} changed
   */
  constructor(id, offer, changed) {
    this.root = find(id, HTMLFormElement);
    /** @type {Offer} */
    this.offer = offer;
    /** @type {boolean} */
    this.takesLists = this.root.hasAttribute("data-lists");
    const template = find("settings", HTMLTemplateElement);
    this.root.querySelector(".settings")?.append(template.content.cloneNode(true));
    for (const [name, choices] of Object.entries(offer.choices)) {
      const menu = /** @type {Element} */ (this.root.querySelector(`[name=${name}]`));
      if (this.takesLists) offerBoxes(menu, name, choices);
      else menu.append(...choices.map((choice) => new Option(choice)));
    }
    this.fields = /** @type {Field[]} */ ([...this.root.querySelectorAll("[name]")]);
    for (const field of this.fields) {
      const fault = html("span", {
        className: "fault",
        id: `${id}-${field.name}-fault`,
        role: "alert",
      });
      field.setAttribute("aria-describedby", fault.id);
      // A phone's keypad of digits has no comma.
      if (this.isList(field.name)) field.inputMode = "text";
      field.closest(".field")?.append(fault);
      field.addEventListener("input", () => {
        this.reconcile(field.name);
        changed();
      });
    }
    // In a comparison, any strategy can be given a budget in evaluations.
    if (this.takesLists) this.field("evaluations").dataset.usual = "";
  }

  /** @param {string} name */
  field(name) {
    return /** @type {Field} */ (this.fields.find((field) => field.name === name));
  }

  /** @param {string} name */
  isList(name) {
    return this.takesLists && name in this.offer.defaults;
  }

  /** @param {string} name */
  usual(name) {
    const value = this.field(name).dataset.usual ?? this.offer.defaults[name];
    return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
  }

  /** Whether a chosen strategy has a field. @param {string} name */
  isUsed(name) {
    const [users, chosen] = [this.offer.users[name], items(this.field("strategy").value)];
    if (!users || name === "strategy" || (name === "evaluations" && this.takesLists)) return true;
    return chosen.some((strategy) => users.includes(strategy));
  }

  /** The strategy that alone has a field, if only one has it. @param {string} name */
  owner(name) {
    return this.offer.users[name]?.length === 1 ? this.offer.users[name][0] : null;
  }

  /**
   * A setting of one strategy chooses that strategy. Those of no chosen strategy go back to their
   * defaults, and are hidden unless they can choose one.
   * @param {string} changed
   */
  reconcile(changed) {
    const [strategy, owner] = [this.field("strategy"), this.owner(changed)];
    if (owner && !this.isUsed(changed))
      strategy.value = String([...(this.takesLists ? items(strategy.value) : []), owner]);
    for (const field of this.fields) {
      const place = /** @type {HTMLElement} */ (field.closest(".field"));
      // While no strategy is checked, the user is between two choices.
      if (strategy.value) {
        if (!this.isUsed(field.name)) field.value = this.usual(field.name);
        place.hidden = !this.isUsed(field.name) && !this.owner(field.name);
      }
      for (const box of place.querySelectorAll("input"))
        if (box.type === "checkbox") box.checked = items(field.value).includes(box.value);
    }
  }

  /**
   * Takes the fields from an address. Throws if they are not this form's.
   * @param {URLSearchParams} given
   * @param {string[]} others Further names that the address may hold.
   */
  fill(given, others) {
    checkNames(given, [...this.fields.map((field) => field.name), ...others]);
    for (const field of this.fields) {
      const value = given.get(field.name) ?? this.usual(field.name);
      const choices = this.offer.choices[field.name];
      field.value = value;
      if (field.value !== value || (choices && items(value).some((one) => !choices.includes(one))))
        throw new Error(`${field.name} cannot be “${value.slice(0, 40)}”`);
    }
    const owners = [...new Set([...given.keys()].flatMap((name) => this.owner(name) ?? []))];
    if (!given.has("strategy") && owners.length > 0)
      this.field("strategy").value = String(this.takesLists ? owners : owners[0]);
    const unused = [...given.keys()].find((name) => !this.isUsed(name));
    if (unused && this.owner(unused))
      throw new Error(`only the ${this.owner(unused)} strategy has ${unused}`);
    if (unused) throw new Error(`its strategy has no ${unused}`);
    this.reconcile("");
    if (this.fields.some((field) => field.closest("details") && this.isChanged(field)))
      this.unfold();
  }

  /** @param {Field} field */
  isChanged(field) {
    return field.value !== this.usual(field.name);
  }

  unfold() {
    this.root.querySelector("details")?.setAttribute("open", "");
  }

  /** For an address: the form's own fields, and the settings that are not the usual ones. */
  written() {
    const shown = this.fields.filter((field) => field.dataset.usual || this.isChanged(field));
    return shown.map(({ name, value }) => [name, this.isList(name) ? String(items(value)) : value]);
  }

  /**
   * Throws a `Refusal` that begins with the field's name, as a route would.
   * @type {(name: string, text?: string) => number}
   */
  number(name, text = this.field(name).value.trim()) {
    const [least, most] = this.offer.ranges[name];
    const isFractional = FRACTIONAL.includes(name);
    const isWritten = (isFractional ? /^(\d+|\d*[.,]\d+)$/ : /^\d+$/).test(text);
    const number = Number(text.replace(",", "."));
    if (isWritten && number >= least && number <= most) return number;
    const kind = isFractional ? "a number" : "a whole number";
    const list = this.isList(name) ? ", or several with commas between them" : "";
    throw new Refusal(`${name} must be ${kind} from ${grouped(least)} to ${grouped(most)}${list}`);
  }

  /** @type {(name: string, text: string) => string | number | boolean} */
  value(name, text) {
    if (name in this.offer.ranges) return this.number(name, text.trim());
    if (!text) throw new Refusal(`${name} needs at least one choice`);
    return typeof this.offer.defaults[name] === "boolean" ? text === "yes" : text;
  }

  /** @returns {Settings} */
  settings() {
    const fields = this.fields.filter((field) => field.name in this.offer.defaults);
    return Object.fromEntries(fields.map(({ name, value }) => [name, this.value(name, value)]));
  }

  /** The values of each setting that is not as usual. @returns {Record<string, unknown[]>} */
  lists() {
    /** @param {Field} field */
    const list = ({ name, value }) => {
      const texts = items(value).length > 0 ? items(value) : [""];
      return [name, texts.map((text) => this.value(name, text))];
    };
    const isGiven = (/** @type {Field} */ field) =>
      this.isList(field.name) && (this.isChanged(field) || field.name === "strategy");
    return Object.fromEntries(this.fields.filter(isGiven).map(list));
  }

  /**
   * Shows a refusal at the field that it names, in place of any other. Throws any other error.
   * @param {unknown} [error]
   */
  blame(error) {
    const message = error instanceof Refusal ? error.message : "";
    const guilty = this.fields.find((field) => message.startsWith(`${field.name} `));
    for (const field of this.fields) {
      field.setAttribute("aria-invalid", String(field === guilty));
      const fault = field.closest(".field")?.querySelector(".fault");
      if (fault) fault.textContent = field === guilty ? `${capitalized(message)}.` : "";
    }
    if (guilty?.closest("details")) this.unfold();
    if (error && !guilty) throw error;
  }
}

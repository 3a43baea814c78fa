// A form with the settings of a run. Its fields are named as in the address and on the command line.

import { checkNames } from "../address.js";
import { Refusal } from "../api.js";
import { find, html } from "../dom.js";
import { capitalized, counted, grouped } from "../words.js";

/** @import {Offer, Settings} from "../api.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

export class Form {
  /**
   * @param {string} id Its elements with a name are its fields. `data-usual` gives a default.
   * @param {Offer} offer
   * @param {() => void} changed
   */
  constructor(id, offer, changed) {
    this.root = find(id, HTMLFormElement);
    this.offer = offer;
    const template = find("settings", HTMLTemplateElement);
    this.root.querySelector(".settings")?.append(template.content.cloneNode(true));
    this.fields = /** @type {Field[]} */ ([...this.root.querySelectorAll("[name]")]);
    for (const field of this.fields) {
      field.append(...(offer.choices[field.name] ?? []).map((name) => new Option(name)));
      const fault = html("span", {
        className: "fault",
        id: `${id}-${field.name}-fault`,
        role: "alert",
      });
      field.setAttribute("aria-describedby", fault.id);
      field.closest(".field")?.append(fault);
      field.addEventListener("input", () => {
        this.reconcile(field.name);
        changed();
      });
    }
  }

  /** @param {string} name */
  field(name) {
    return /** @type {Field} */ (this.fields.find((field) => field.name === name));
  }

  /** @param {string} name */
  usual(name) {
    const value = this.field(name).dataset.usual ?? this.offer.defaults[name];
    return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
  }

  /** Only `textbook` has operators, so choosing one chooses it. @param {string} changed */
  reconcile(changed) {
    const strategy = this.field("strategy");
    if (this.offer.operators.includes(changed)) strategy.value = "textbook";
    if (strategy.value === "textbook") return;
    for (const name of this.offer.operators) this.field(name).value = this.usual(name);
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
      field.value = value;
      if (field.value !== value) throw new Error(`${field.name} cannot be “${value.slice(0, 40)}”`);
    }
    const operator = this.offer.operators.find((name) => given.has(name));
    if (operator && (given.get("strategy") ?? "textbook") !== "textbook")
      throw new Error(`only the textbook strategy has ${operator}`);
    if (operator) this.reconcile(operator);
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
    return shown.map((field) => [field.name, field.value]);
  }

  /**
   * Throws a `Refusal` that begins with the field's name, as a route would.
   * @param {string} name
   */
  number(name) {
    const [least, most] = this.offer.ranges[name];
    const text = this.field(name).value.trim();
    const isShare = name === "crossover";
    const isWritten = (isShare ? /^(\d+|\d*[.,]\d+)$/ : /^\d+$/).test(text);
    const number = Number(text.replace(",", "."));
    if (isWritten && number >= least && number <= most) return number;
    const kind = isShare ? "a share" : "a whole number";
    throw new Refusal(`${name} must be ${kind} from ${grouped(least)} to ${grouped(most)}`);
  }

  /** @returns {Settings} */
  settings() {
    const { defaults, ranges } = this.offer;
    /** @param {Field} field */
    const read = ({ name, value }) => {
      if (name in ranges) return this.number(name);
      return typeof defaults[name] === "boolean" ? value === "yes" : value;
    };
    const fields = this.fields.filter((field) => field.name in defaults);
    return Object.fromEntries(fields.map((field) => [field.name, read(field)]));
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

/** What a run with these settings does, in a few sentences. @param {Settings} settings */
export function describe(settings) {
  const { strategy, population, survivors, variation, selection, crossover, mutations } = settings;
  const [walks, children] = [population, population - survivors].map((n) => counted(n, "walk"));
  const kept = survivors === 1 ? "the best one survives" : `the ${grouped(survivors)} best survive`;
  const rest =
    variation === "repair" ? "replays the parent’s later jumps where they fit" : "plays on afresh";
  if (strategy === "random")
    return `The control, with no parents and no mutation. After the first ${walks}, each generation plays ${children} at random. The best are kept only to be looked at.`;
  if (strategy === "guided")
    return `The first ${walks} are not random: they prefer jumps that keep the pegs together. In each generation ${kept}, judged by where their pegs end, and breed ${children} by a cut and a changed jump. It learns to avoid jumps that must lose, and starts afresh when stuck.`;
  if (strategy === "classic")
    return `First come ${walks}, which are games played at random to their end. In each generation ${kept}, and breed ${children}: each copies a survivor up to a cut, plays a random jump there, and ${rest}.`;
  const rank =
    settings.fitness === "distance" ? ", judged also by their pegs’ distance from the goal" : "";
  const parent = {
    top: "any survivor",
    tournament: "the best of three drawn from the whole population",
    roulette: "drawn from the whole population, with better odds for better walks",
  }[/** @type {"top"} */ (selection)];
  const times = mutations === 1 ? "" : `, ${grouped(mutations)} times over`;
  const mutated =
    mutations === 0 ? "is an exact copy" : `is cut, given a random jump, and ${rest}${times}`;
  return [
    `First come ${walks}, which are games played at random to their end. In each generation ${kept}${rank}, and ${children} ${population - survivors === 1 ? "is" : "are"} bred. A parent is ${parent}.`,
    crossover > 0 &&
      `${grouped(100 * crossover)}% of children copy one parent up to a cut, and go on with another’s jumps.`,
    crossover < 1 && `${crossover > 0 ? "Any other" : "A"} child ${mutated}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

// Finds and makes elements. Strings become text, never markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "autocomplete">>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeShape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const button = (label, onclick) => make("button", { onclick }, label);

/**
 * Fills an element, unless it says the same already: a screen reader speaks each change.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function fill(id, ...children) {
  const words = children.map((child) => (child instanceof Node ? child.textContent : child)).join("");
  if (words !== byId(id).textContent) byId(id).replaceChildren(...children);
}

/** Words in a row, with "and" before the last. */
export const LIST = new Intl.ListFormat("en-GB");

/**
 * Greys a button out. Unlike `disabled`, this lets it keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || action());
}

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

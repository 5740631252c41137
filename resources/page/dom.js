// Builds elements. Text goes in as text; only `rendered` takes HTML, which the program has written and escaped.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  fill(created, ...children);
  return created;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {string} text
 * @param {() => void} pressed
 * @param {Record<string, string>} attributes
 */
export function button(text, pressed, attributes = {}) {
  const created = element("button", { type: "button", ...attributes }, text);
  created.addEventListener("click", pressed);
  return created;
}

/**
 * @param {string} html
 * @param {string} className
 */
export function rendered(html, className) {
  const box = element("div", { class: className, dir: "auto" });
  box.innerHTML = html;
  for (const link of box.querySelectorAll("a")) link.target = "_blank";
  return box;
}

/**
 * Lets a text box grow with its text. Call it once the box is in the page.
 * @param {HTMLElement} box
 */
export function fitHeight(box) {
  if (box instanceof HTMLTextAreaElement && box.scrollHeight > box.clientHeight) {
    box.style.height = `${box.scrollHeight + 4}px`;
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  element("a", { href: URL.createObjectURL(content), download: name }).click();
}

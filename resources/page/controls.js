// The controls that show stored values. Each is built once for a paper, and shows its value again after every edit.

import { element, fitHeight } from "./dom.js";
import { when } from "./session.js";
import { BETWEEN_VERSIONS } from "./wording.js";

/** @type {{control: HTMLElement, show: () => void}[]} */
let shownControls = [];

when(["edit"], () => {
  shownControls = shownControls.filter(({ control }) => control.isConnected);
  for (const { show } of shownControls) show();
});

/**
 * @template {HTMLElement} Control
 * @param {Control} control
 * @param {(control: Control) => void} show
 */
export function live(control, show) {
  shownControls.push({ control, show: () => show(control) });
  show(control);
  return control;
}

/**
 * The second click of a double one does nothing. It would take the value back, or give it to the next paper.
 * @param {string} text
 * @param {() => boolean} isDown
 * @param {() => void} pressed
 * @param {Record<string, string>} attributes
 */
export function toggle(text, isDown, pressed, attributes = {}) {
  const created = element("button", { type: "button", ...attributes }, text);
  created.addEventListener("click", (event) => event.detail < 2 && pressed());
  return live(created, (own) => own.setAttribute("aria-pressed", `${isDown()}`));
}

/**
 * @param {string} name
 * @param {string} className
 * @param {HTMLElement[]} buttons
 */
export function group(name, className, buttons) {
  return element("div", { class: className, role: "group", "aria-label": name }, ...buttons);
}

/**
 * A line that is there only while it has something to say.
 * @param {string} className
 * @param {() => string | false} text
 */
export function liveLine(className, text) {
  return live(element("p", { class: className, dir: "auto" }), (line) => {
    line.textContent = text() || "";
  });
}

/**
 * A text box that stores every key. It starts with all the versions of its text.
 * @param {Record<string, string>} attributes
 * @param {string[]} versions
 * @param {(text: string, box: HTMLElement) => void} typed
 */
export function textBox(attributes, versions, typed) {
  const isLong = "rows" in attributes || versions.length > 1;
  const box = element(isLong ? "textarea" : "input", { dir: "auto", autocomplete: "off", ...attributes });
  box.value = versions.join(BETWEEN_VERSIONS);
  box.addEventListener("input", () => {
    typed(box.value, box);
    fitHeight(box);
  });
  return box;
}

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} parts
 */
export function titled(title, ...parts) {
  return element("section", {}, element("h3", { dir: "auto" }, title), ...parts);
}

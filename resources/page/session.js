// The state that the parts of the page share: the work, the place in the list, and the steps to undo.

import { Ballot } from "./ballot.js";
import { handout, person, thisRound } from "./data.js";
import { Facts } from "./facts.js";
import { Stored } from "./storage.js";

/** @typedef {{slot: Slot, before: Value[], after: Value}} Edit */
/** @typedef {{label: string, paper: Paper, edits: Edit[], typedIn: object | null}} Step */
/** @typedef {"edit" | "place" | "list" | "all"} Happening */

export const work = person ? new Facts(person) : new Ballot();
/** @type {Stored<{paper: string, seen: string[], ratesInstead: boolean, isGreeted: boolean}>} */
export const memory = new Stored(`annotator place ${handout.token} ${thisRound} ${person?.asksBids}`, {
  paper: "",
  seen: [],
  ratesInstead: false,
  isGreeted: false,
});

export const session = {
  /** @type {Paper[]} */
  listed: [],
  /** @type {Paper | undefined} */
  paper: undefined,
  said: "",
  /** @type {Step[]} */
  done: [],
  /** @type {Step[]} */
  undone: [],
};

const happenings = new EventTarget();

/**
 * "edit" is one of the user's own on the paper that is shown, and "all" may have changed any paper.
 * @param {Happening[]} names
 * @param {() => void} listener
 */
export function when(names, listener) {
  for (const name of names) happenings.addEventListener(name, listener);
}

/** @param {Happening} name */
export function announce(name) {
  happenings.dispatchEvent(new Event(name));
}

/** @param {Partial<typeof memory.state>} values */
export function remember(values) {
  memory.refresh();
  Object.assign(memory.state, values);
  memory.save();
}

/** @param {Paper | undefined} paper */
export function goTo(paper) {
  session.paper = paper;
  if (paper) remember({ paper: paper.id });
  announce("place");
}

/** @param {string} text */
export function say(text) {
  session.said = text;
  announce("edit");
}

/**
 * One step to undo. All that is typed into one field without a break makes one step.
 * @param {string} label
 * @param {[Slot, Value][]} writes
 * @param {object | null} typedIn
 */
export function edit(label, writes, typedIn = null) {
  work.refresh();
  const edits = writes.map(([slot, after]) => ({ slot, before: work.values(slot), after }));
  for (const { slot, after } of edits) work.write(slot, after);
  const last = session.done.at(-1);
  if (typedIn && last?.typedIn === typedIn) {
    last.edits = edits.map((own, at) => ({ ...own, before: last.edits[at].before }));
  } else {
    session.done.push({ label, paper: writes[0][0].paper, edits, typedIn });
  }
  session.undone = [];
  say(`${label}.`);
}

export function undo() {
  const step = session.done.pop();
  if (!step) return say("There is nothing to undo.");
  for (const { slot, before } of step.edits) {
    if (before.length > 1) work.revert(slot);
    else work.write(slot, before[0] ?? null);
  }
  session.undone.push(step);
  showStep(step, "Undid");
}

export function redo() {
  const step = session.undone.pop();
  if (!step) return say("There is nothing to redo.");
  for (const { slot, after } of step.edits) work.write(slot, after);
  session.done.push(step);
  showStep(step, "Redid");
}

/**
 * @param {Step} step
 * @param {string} verb
 */
function showStep(step, verb) {
  goTo(step.paper);
  say(`${verb}: ${step.label}.`);
}

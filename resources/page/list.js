// The list of papers, its search and its filters. A paper stays listed when it is edited.

import { handout, isThreeWay, person } from "./data.js";
import { unseenOn } from "./discussion.js";
import { button, byId, element, fieldById, fill } from "./dom.js";
import {
  bidOn,
  hasVersions,
  isBidding,
  isDone,
  isUnfinished,
  MARKS,
  marksOn,
  nameOfPoint,
  ratingOf,
  slotOn,
  tagsOn,
} from "./review.js";
import { isNumbered, matches, plainText, termsOf } from "./search.js";
import { announce, goTo, session, when, work } from "./session.js";

/** @type {Record<string, (paper: Paper) => boolean>} */
const FILTERS = {
  All: () => true,
  "To do": (paper) => !isDone(paper),
  Done: isDone,
  ...(person?.inDiscussion && { New: (paper) => unseenOn(paper).length > 0 }),
};
const GLIMPSE_LENGTH = 140;
const wideEnough = matchMedia("(min-width: 720px)");
/** @type {Map<Paper, HTMLElement>} */
const rowOf = new Map();
/** @type {Map<string, Set<Paper>>} The papers under each filter, so that a key need not count them all again. */
export const papersUnder = new Map(Object.keys(FILTERS).map((name) => [name, new Set()]));
let order = handout.papers;
let filterName = "All";

/** On a phone the list and the paper take turns. */
export function isPaperInView() {
  return wideEnough.matches || document.body.dataset.view === "paper";
}

/** @param {"list" | "paper"} view */
export function showView(view) {
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  // This gives the phone's own Back somewhere to go.
  if (view === "paper" && !wideEnough.matches && history.state !== "paper") history.pushState("paper", "");
  if (view === "list") revealRow();
}

/** @param {string} name */
export function showFilter(name) {
  filterName = name;
  showList();
}

export function showList() {
  const terms = termsOf(fieldById("search").value);
  const found = order.filter((paper) => FILTERS[filterName](paper) && matches(paper, terms));
  const named = found.filter((paper) => terms.some((term) => isNumbered(paper, term)));
  session.listed = [...new Set([...named, ...found])];
  fill(byId("rows"), ...session.listed.map((paper) => rowOf.get(paper)));
  const inFilter = filterName === "All" ? "" : ` under “${filterName}”`;
  byId("no-rows").hidden = found.length > 0;
  byId("no-rows").textContent = terms.length ? `No paper${inFilter} has those words.` : `There is no paper${inFilter}.`;
  const stays = session.paper && found.includes(session.paper) && !named.length;
  if (!stays && found.length) goTo(session.listed[0]);
  announce("list");
}

/** @param {number} rows */
export function stepBy(rows) {
  const at = session.paper ? session.listed.indexOf(session.paper) : -1;
  const paper = session.listed[at < 0 ? 0 : at + rows];
  if (paper) goTo(paper);
}

/** @param {Paper} paper */
export function needsAttention(paper) {
  return !isDone(paper) || unseenOn(paper).length > 0;
}

/** Goes to the next paper that has something left to do or to read, and says whether there is one. */
export function goToNextOpen() {
  const at = session.paper ? session.listed.indexOf(session.paper) : -1;
  const next = [...session.listed.slice(at + 1), ...session.listed.slice(0, Math.max(at, 0))].find(needsAttention);
  if (next) goTo(next);
  return next !== undefined;
}

/** @param {Paper} paper */
export function skip(paper) {
  if (!goToNextOpen()) stepBy(1);
  order = [...order.filter((other) => other !== paper), paper];
  showList();
}

/** @param {Paper} paper */
function chipsOf(paper) {
  const chip = (/** @type {string} */ text, look = "") => element("span", { class: `chip ${look}`, dir: "auto" }, text);
  const { point, points } = ratingOf(paper);
  const bid = isBidding() ? bidOn(paper) : undefined;
  const unseen = unseenOn(paper).length;
  return [
    unseen > 0 && chip(`${unseen} new`, "new"),
    bid && chip(bid.name, bid.bid > 0 ? "given" : ""),
    point !== null &&
      (isThreeWay ? chip(nameOfPoint(points[0]), points[0].value) : chip(`★ ${nameOfPoint(points[0])}`, "given")),
    ...marksOn(paper).map((kind) => chip(MARKS[kind], "exclude")),
    isUnfinished(paper) && chip("Not finished", "maybe"),
    hasVersions(paper) && chip("Two versions", "maybe"),
    paper.youLead && chip("You lead"),
    paper.isUnasked && chip("No longer asked"),
    work.values(slotOn(paper, "note", "")).length > 0 && chip("Note"),
    ...tagsOn(paper).map((tag) => chip(tag, "tag")),
  ];
}

/** @param {Paper} paper */
function createRow(paper) {
  const open = () => {
    showView("paper");
    goTo(paper);
  };
  const row = button("", open, { class: "row", tabindex: "-1" });
  fill(
    row,
    element(
      "span",
      { class: "heading", dir: "auto" },
      paper.number && element("span", { class: "number" }, paper.number),
      paper.heading,
    ),
    element("span", { class: "glimpse muted", dir: "auto" }, plainText(paper).slice(0, GLIMPSE_LENGTH)),
    element("span", { class: "chips" }),
  );
  return row;
}

/** @param {Paper | undefined} paper */
function updateRow(paper) {
  const chips = paper && rowOf.get(paper)?.lastElementChild;
  if (!chips) return;
  fill(chips, ...chipsOf(paper));
  for (const [name, papers] of papersUnder) {
    if (FILTERS[name](paper)) papers.add(paper);
    else papers.delete(paper);
  }
}

function revealRow() {
  const row = session.paper && rowOf.get(session.paper);
  const before = byId("rows").querySelector("[aria-current]");
  before?.removeAttribute("aria-current");
  before?.setAttribute("tabindex", "-1");
  row?.setAttribute("aria-current", "true");
  row?.setAttribute("tabindex", "0");
  if (before && before === document.activeElement) row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function showFilters() {
  for (const [at, [name, papers]] of [...papersUnder].entries()) {
    const tab = byId("filters").children[at];
    fill(tab, `${name} `, element("span", {}, papers.size.toLocaleString("en")));
    tab.setAttribute("aria-pressed", `${name === filterName}`);
  }
}

export function startList() {
  for (const paper of handout.papers) rowOf.set(paper, createRow(paper));
  handout.papers.forEach(updateRow);
  fill(byId("filters"), ...Object.keys(FILTERS).map((name) => button(name, () => showFilter(name))));
  byId("search").addEventListener("input", showList);
  byId("to-list").addEventListener("click", () => showView("list"));
  byId("previous").addEventListener("click", () => stepBy(-1));
  byId("next").addEventListener("click", () => stepBy(1));
  addEventListener("popstate", () => showView("list"));
  when(["edit", "place"], () => updateRow(session.paper));
  when(["all"], () => handout.papers.forEach(updateRow));
  when(["place", "list"], revealRow);
  when(["edit", "place", "list", "all"], showFilters);
}

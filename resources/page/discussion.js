// The other reviews of a paper, its summary and its thread.

import { live, textBox, titled } from "./controls.js";
import { person, thisRound } from "./data.js";
import { button, byId, element, fill, fitHeight, rendered } from "./dom.js";
import { isMarked, slotOn } from "./review.js";
import { edit, memory, remember, work } from "./session.js";
import { count, now, randomHex } from "./wording.js";

/** @param {Paper} paper */
function isDiscussed(paper) {
  return (
    Boolean(person?.inDiscussion) && !paper.isUnasked && !isMarked(paper, "interest") && !isMarked(paper, "decline")
  );
}

/**
 * The marks of what others have written on a paper, and this browser has not shown yet.
 * @param {Paper} paper
 */
export function unseenOn(paper) {
  if (!isDiscussed(paper)) return [];
  const entries = [paper.reviews, paper.summaries, paper.comments].flatMap((own) => own ?? []);
  return entries.map(({ mark }) => mark).filter((mark) => !memory.state.seen.includes(mark));
}

/** @param {Paper} paper */
export function markSeen(paper) {
  memory.refresh();
  remember({ seen: [...memory.state.seen, ...unseenOn(paper)] });
}

/**
 * A way past the abstract, for those who have read it.
 * @param {Paper} paper
 */
export function linkToDiscussion(paper) {
  const said = { "other review": paper.reviews?.length, comment: paper.comments?.length };
  const counts = Object.entries(said).flatMap(([noun, number]) => (number ? count(number, noun) : []));
  if (!counts.length || !isDiscussed(paper)) return null;
  const link = button(`${counts.join(" and ")} ↓`, () => byId("discussion").scrollIntoView(), { class: "link" });
  const unseen = unseenOn(paper).length;
  return element("p", { class: "beside" }, link, unseen > 0 && element("span", { class: "chip new" }, `${unseen} new`));
}

/** @param {Paper} paper */
export function discussionOf(paper) {
  if (!person?.inDiscussion) return null;
  const unseen = unseenOn(paper);
  const card = (/** @type {Entry} */ entry) => {
    const isNew = unseen.includes(entry.mark) && element("span", { class: "chip new" }, "New");
    return element(
      "div",
      { class: "entry" },
      signature(entry.reviewer, entry.time, isNew),
      rendered(entry.html, "prose"),
    );
  };
  const reviews = (paper.reviews ?? []).map(card);
  const parts = element(
    "div",
    { id: "discussion" },
    titled(
      "Other reviews",
      ...reviews,
      !reviews.length && element("p", { class: "muted" }, "None had come in when this page was made."),
    ),
    summarySection(paper, card),
    threadSection(paper, card),
  );
  return live(parts, () => {
    parts.hidden = !isDiscussed(paper);
  });
}

/**
 * @param {string} name
 * @param {string | undefined} time
 * @param {...import("./dom.js").Child} more
 */
function signature(name, time, ...more) {
  const shownTime = time && new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return element(
    "p",
    { class: "signature" },
    element("b", { dir: "auto" }, name),
    element("span", { class: "muted" }, shownTime),
    ...more,
  );
}

/**
 * @param {Paper} paper
 * @param {(entry: Entry) => HTMLElement} card
 */
function summarySection(paper, card) {
  const written = (paper.summaries ?? []).map(card);
  if (!paper.youLead) {
    const waiting =
      paper.lead && element("p", { class: "muted", dir: "auto" }, `${paper.lead} is the lead reviewer, and writes it.`);
    return (written.length > 0 || waiting) && titled("Summary", ...written, !written.length && waiting);
  }
  const slot = slotOn(paper, "summary");
  const box = textBox({ rows: "4", "aria-label": "Summary" }, work.values(slot), (text, typedIn) => {
    edit("Saved the summary", [[slot, text.trim() || null]], typedIn);
  });
  const advice = element(
    "p",
    { class: "muted" },
    "You are the lead reviewer. The authors will read this, without your name.",
  );
  return titled("Summary", ...written, advice, box);
}

/** Its id starts with the time, as in the program, so that comments of one second stay in their order. */
function newDraft() {
  return { key: `${thisRound} ${(Date.now() * 1000).toString(16).padStart(14, "0")}${randomHex(2)}`, time: "" };
}

/**
 * A comment is stored from its first key, so that none is left behind half written.
 * @param {Paper} paper
 * @param {(entry: Entry) => HTMLElement} card
 */
function threadSection(paper, card) {
  const thread = element("div");
  let draft = newDraft();
  const box = textBox(
    { id: "thread-box", rows: "2", "aria-label": "Add to the discussion", placeholder: "Add to the discussion" },
    [],
    (text) => {
      draft.time ||= now();
      edit(
        "Saved your comment",
        [[slotOn(paper, "comment", draft.key), text.trim() ? { text: text.trim(), time: draft.time } : null]],
        draft,
      );
    },
  );
  const start = (/** @type {typeof draft} */ next, /** @type {string} */ text) => {
    draft = next;
    box.value = text;
    fitHeight(box);
    showThread();
  };
  const ownCard = (/** @type {string} */ key, /** @type {{text: string, time: string}} */ comment) => {
    const change = () => {
      start({ key, time: comment.time }, comment.text);
      box.focus();
    };
    const remove = () => edit("Deleted your comment", [[slotOn(paper, "comment", key), null]]);
    const actions = [button("Edit", change, { class: "link" }), button("Delete", remove, { class: "link" })];
    return element(
      "div",
      { class: "entry yours" },
      signature("You", comment.time, ...actions),
      element("p", { class: "typed", dir: "auto" }, comment.text),
    );
  };
  function showThread() {
    const keys = work.keys(paper, "comment").filter((key) => key.startsWith(`${thisRound} `) && key !== draft.key);
    const own = keys.flatMap((key) =>
      work
        .values(slotOn(paper, "comment", key))
        .map((comment) => ({ time: comment.time, shown: ownCard(key, comment) })),
    );
    const others = (paper.comments ?? []).map((entry) => ({ time: entry.time ?? "", shown: card(entry) }));
    fill(
      thread,
      ...[...others, ...own].sort((one, other) => one.time.localeCompare(other.time)).map(({ shown }) => shown),
    );
  }
  const add = button("Finish comment", () => start(newDraft(), ""), { id: "add-comment" });
  const advice = element(
    "span",
    { class: "muted" },
    "Whatever stands here is sent back, for the other reviewers. The authors never see it.",
  );
  return titled("Discussion", live(thread, showThread), box, element("p", { class: "beside" }, add, advice));
}

// The keys, which are those of the window. Each is declared once, and Help lists them from here.

import { handout, isThreeWay, person } from "./data.js";
import { byId, dialogById } from "./dom.js";
import { showFilter, showView, skip, stepBy } from "./list.js";
import { asksRating, BIDS, EXCLUDE, isBidding, placeBid, rate, reasons } from "./review.js";
import { openSending } from "./sending.js";
import { goTo, redo, session, undo } from "./session.js";
import { finishReview, giveBid, giveRating, justRated, switchMark } from "./verdict.js";

/**
 * `shown` stands for the keys in Help, where they are many.
 * @typedef {{keys: string[], shown?: string, does: string, run: (paper: Paper, at: number) => void, whileTyping?: boolean}} Key
 */

/** @param {string} id */
function typeIn(id) {
  showView(id === "search" ? "list" : "paper");
  document.getElementById(id)?.focus();
}

function leaveField() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
}

/** @returns {Key[]} */
function ratingKeys() {
  const rateAs = (/** @type {Paper} */ paper, /** @type {number} */ point) =>
    giveRating(paper, point, { movesOn: true });
  const digits = handout.points.filter(({ point }) => point > 0 && point < 10);
  /** @type {Key[]} */
  const giving = [
    isThreeWay
      ? { keys: ["I", "M", "X"], does: "Include, maybe, exclude", run: (paper, at) => rateAs(paper, 2 - at) }
      : {
          keys: digits.map(({ value }) => value),
          shown: `${digits[0]?.value} to ${digits.at(-1)?.value}`,
          does: "Rate",
          run: (paper, at) => rateAs(paper, digits[at].point),
        },
    {
      keys: reasons.slice(0, 9).map((_, at) => `Alt+${at + 1}`),
      shown: "Alt+1, Alt+2…",
      does: "Exclude for that reason",
      run: (paper, at) => giveRating(paper, EXCLUDE, { reason: reasons[at], movesOn: true }),
    },
    { keys: ["0"], does: "Clear the rating", run: (paper) => rate(paper, null) },
  ];
  const comment = () => {
    if (justRated()) goTo(justRated());
    typeIn("comment");
  };
  return person ? [...giving, { keys: ["Shift+C"], does: "Comment on your rating", run: comment }] : giving;
}

/** @returns {Key[]} */
function biddingKeys() {
  return [
    {
      keys: BIDS.map(({ key }) => key),
      does: "Want, willing, rather not",
      run: (paper, at) => giveBid(paper, BIDS[at].bid),
    },
    { keys: ["0"], does: "Clear the bid", run: (paper) => placeBid(paper, null) },
    { keys: ["C"], does: "Conflict of interest", run: (paper) => switchMark(paper, "interest") },
  ];
}

/** @returns {Key[]} */
function reviewingKeys() {
  const finish = (/** @type {Paper} */ paper) => {
    const isInThread = document.activeElement?.id === "thread-box";
    leaveField();
    if (isInThread) byId("add-comment").click();
    else finishReview(paper);
  };
  return [
    { keys: ["Ctrl+Enter"], does: "Finish the review and go on", run: finish, whileTyping: true },
    { keys: ["Shift+X"], does: "Decline", run: (paper) => switchMark(paper, "decline") },
    {
      keys: person?.readsFullText ? ["Shift+U"] : [],
      does: "Not retrieved",
      run: (paper) => switchMark(paper, "unavailable"),
    },
    { keys: person?.inDiscussion ? ["Shift+M"] : [], does: "Add to the discussion", run: () => typeIn("thread-box") },
  ];
}

/** @returns {Key[]} */
export function keysInUse() {
  const back = () => (isTyping() ? leaveField() : showView("list"));
  /** @type {Key[]} */
  const keys = [
    { keys: ["J", "↓"], does: "Next paper", run: () => stepBy(1) },
    { keys: ["K", "↑"], does: "Previous paper", run: () => stepBy(-1) },
    ...(isBidding() ? biddingKeys() : []),
    ...(!isBidding() && asksRating ? ratingKeys() : []),
    ...(!isBidding() && person ? reviewingKeys() : []),
    { keys: person ? ["T"] : [], does: "Type tags", run: () => typeIn("tag") },
    { keys: person ? ["N"] : [], does: "Write in the note", run: () => typeIn("note") },
    { keys: ["S"], does: "Skip for now", run: skip },
    { keys: ["Q"], does: "List what is left to do", run: () => showFilter("To do") },
    { keys: ["/", "Ctrl+F"], does: "Search", run: () => typeIn("search") },
    { keys: ["Esc"], does: "Leave the text field", run: back, whileTyping: true },
    { keys: ["Ctrl+Z", "Ctrl+Shift+Z"], does: "Undo, redo", run: (_, at) => (at ? redo() : undo()) },
    { keys: ["Ctrl+S"], does: "Send back", run: openSending, whileTyping: true },
    { keys: ["?"], does: "Help", run: () => byId("open-help").click() },
  ];
  return keys.filter((key) => key.keys.length);
}

function isTyping() {
  return Boolean(document.activeElement?.matches("input, textarea"));
}

/**
 * Digits go by their place on the keyboard, since Alt, or a French layout, turns them into other signs.
 * @param {KeyboardEvent} event
 */
function nameOfKey(event) {
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || (isBidding() && event.key === "-"));
  if (digit && isPlain) return event.altKey ? `Alt+${digit}` : digit;
  const names = /** @type {Record<string, string>} */ ({ ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc" });
  const isLetter = /^[a-z]$/i.test(event.key);
  const name = isLetter ? event.key.toUpperCase() : (names[event.key] ?? event.key);
  const held = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && isLetter && "Shift",
  ];
  return [...held, name].filter(Boolean).join("+");
}

export function startKeys() {
  addEventListener("keydown", (event) => {
    if (event.isComposing || !session.paper || dialogById("sending").open || dialogById("help").open) return;
    const name = nameOfKey(event);
    if (event.target === byId("search") && ["Enter", "↓"].includes(name)) {
      event.preventDefault();
      return leaveField();
    }
    const key = keysInUse().find((own) => own.keys.includes(name) && (own.whileTyping || !isTyping()));
    if (!key) return;
    event.preventDefault();
    // A key that is held down moves through the list, but gives no verdicts.
    if (!event.repeat || ["J", "K", "↓", "↑"].includes(name)) key.run(session.paper, key.keys.indexOf(name));
  });
}

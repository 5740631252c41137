// What a reviewer has said of a paper, read from the slots of each kind, and the edits that change it.

import { handout, isThreeWay, person, questions, thisRound } from "./data.js";
import { Facts } from "./facts.js";
import { edit, memory, work } from "./session.js";
import { capitalised, foldedName } from "./wording.js";

export const BIDS = [
  { bid: 2, name: "Want", key: "+" },
  { bid: 1, name: "Willing", key: "=" },
  { bid: -2, name: "Rather not", key: "-" },
];
export const EXCLUDE = 0;
export const reasons = isThreeWay ? (person?.reasons ?? []) : [];
export const asksRating = (person?.asksRating ?? true) || !questions.length;

export function isBidding() {
  return Boolean(person?.asksBids) && !memory.state.ratesInstead;
}

/**
 * @param {Paper} paper
 * @param {string} kind
 * @param {string} key
 * @returns {Slot}
 */
export function slotOn(paper, kind, key = thisRound) {
  return { paper, kind, keys: [key] };
}

/**
 * The ratings on this scale. Several different points are a conflict, and count as none.
 * @param {Paper} paper
 */
export function ratingOf(paper) {
  const given = work.values(slotOn(paper, "rating"));
  const fitting = given.filter((rating) => (rating.scale ?? handout.scale) === handout.scale);
  const points = handout.points.filter(({ point }) => fitting.some((rating) => rating.value === point));
  const texts = [...given.map((rating) => rating.comment), ...work.values(slotOn(paper, "early_comment"))];
  const distinct = [...new Set(texts.filter(Boolean))];
  // What is typed during a conflict starts from the comments of all the versions.
  const comment = distinct
    .filter((text) => !distinct.some((other) => other !== text && other.includes(text)))
    .join("\n\n");
  const point = points.length === 1 ? points[0].point : null;
  const reason = reasons.find((own) => point === EXCLUDE && `${comment}: `.startsWith(`${own}: `)) ?? "";
  const words = reason ? comment.slice(reason.length + 2) : comment;
  return { point, points, reason, words, isOffScale: given.length > fitting.length };
}

/**
 * A comment waits in a slot of its own until there is a rating to take it along.
 * @param {Paper} paper
 * @param {{point: number | null, reason: string, words: string}} rating
 * @returns {[Slot, Value][]}
 */
function ratingWrites(paper, { point, reason, words }) {
  const comment = [point === EXCLUDE && reason, words.trim()].filter(Boolean).join(": ") || undefined;
  return [
    [slotOn(paper, "rating"), point === null ? null : { value: point, scale: handout.scale, comment }],
    [slotOn(paper, "early_comment"), point === null ? (comment ?? null) : null],
  ];
}

/**
 * @param {Paper} paper
 * @param {number | null} point
 * @param {string} [reason]
 */
export function rate(paper, point, reason) {
  const before = ratingOf(paper);
  const writes = ratingWrites(paper, { point, reason: reason ?? before.reason, words: before.words });
  if (point !== null && isMarked(paper, "unavailable")) writes.push([markSlot(paper, "unavailable"), null]);
  const spelling = handout.points.find((own) => own.point === point)?.value;
  edit(point === null ? "Cleared the rating" : `${isThreeWay ? "Voted" : "Rated"} ${spelling}`, writes);
}

/**
 * Ratings in conflict stay until one is chosen, and what is typed meanwhile waits beside them.
 * @param {Paper} paper
 * @param {string} words
 * @param {object} typedIn
 */
export function writeComment(paper, words, typedIn) {
  const rating = ratingOf(paper);
  const writes = ratingWrites(paper, { ...rating, words });
  edit("Saved the comment", rating.points.length > 1 ? writes.slice(1) : writes, typedIn);
}

/**
 * The button that is nearest to the bid, since one that the chair imported may be any number.
 * @param {Paper} paper
 */
export function bidOn(paper) {
  const bid = Math.min(...work.values(slotOn(paper, "bid", "")));
  if (!Number.isFinite(bid) || !bid) return undefined;
  const nearest = bid < 0 ? -2 : Math.max(1, Math.min(Math.round(bid), 2));
  return BIDS.find((own) => own.bid === nearest);
}

/**
 * @param {Paper} paper
 * @param {number | null} bid
 */
export function placeBid(paper, bid) {
  const name = BIDS.find((own) => own.bid === bid)?.name;
  edit(name ? `Bid “${name}”` : "Cleared the bid", [[slotOn(paper, "bid", ""), bid]]);
}

/** @typedef {"interest" | "decline" | "unavailable"} Mark */
/** @type {Record<Mark, string>} The reasons for which a paper needs no review. */
export const MARKS = { interest: "Conflict of interest", decline: "Declined", unavailable: "Not retrieved" };

/**
 * Declining holds in every round, and a conflict of interest is filed under the person.
 * @param {Paper} paper
 * @param {Mark} kind
 * @returns {Slot}
 */
function markSlot(paper, kind) {
  const keys = {
    interest: person?.ids ?? [],
    decline: [thisRound, ...work.keys(paper, kind)],
    unavailable: [thisRound],
  };
  return { paper, kind, keys: keys[kind] };
}

/**
 * @param {Paper} paper
 * @param {Mark} kind
 */
export function isMarked(paper, kind) {
  return work.values(markSlot(paper, kind)).length > 0;
}

/** @param {Paper} paper */
export function marksOn(paper) {
  return /** @type {Mark[]} */ (Object.keys(MARKS)).filter((kind) => isMarked(paper, kind));
}

/**
 * @param {Paper} paper
 * @param {Mark} kind
 */
export function toggleMark(paper, kind) {
  const wasMarked = isMarked(paper, kind);
  edit(`${wasMarked ? "Took back" : "Marked"} “${MARKS[kind]}”`, [[markSlot(paper, kind), wasMarked ? null : true]]);
}

/**
 * The answers that fit the question as it is now. A choice is given as its labels.
 * @param {Paper} paper
 * @param {Question} question
 * @returns {Value[]}
 */
export function answersTo(paper, question) {
  const read = work.values(slotOn(paper, "answer", question.key)).map((stored) => asItReads(question, stored));
  const spellings = new Set(read.flatMap((value) => JSON.stringify(value) ?? []));
  return [...spellings].map((text) => JSON.parse(text));
}

/**
 * @param {Question} question
 * @param {{value: Value, options?: string[], scale?: string}} stored
 */
function asItReads(question, { value, options, scale }) {
  switch (question.type) {
    case "choice":
    case "choices": {
      const isChosen = (/** @type {Question["options"][0]} */ option) =>
        options ? option.ids.some((id) => options.includes(id)) : foldedName(option.label) === foldedName(`${value}`);
      const labels = question.options.filter(isChosen).map(({ label }) => label);
      if (question.type === "choice") return labels.length === 1 ? labels[0] : undefined;
      return labels.length ? labels : undefined;
    }
    case "scale":
      if ((scale ?? question.scale) !== question.scale) return undefined;
      return question.points.find(({ point }) => `${point}` === `${value}`)?.point;
    case "yes-no":
      return typeof value === "boolean" ? value : undefined;
    default:
      return Array.isArray(value) ? value.join("; ") : value;
  }
}

/**
 * @param {Paper} paper
 * @param {Question} question
 * @param {Value} value null clears the answer
 * @param {object | null} typedIn
 */
export function answer(paper, question, value, typedIn = null) {
  const chosen = question.options.filter(({ label }) => [value].flat().includes(label));
  const stored = {
    value,
    options: chosen.length ? chosen.map(({ ids }) => ids[0]) : undefined,
    scale: question.type === "scale" ? question.scale : undefined,
  };
  const label = `${value === null ? "Cleared" : "Answered"} “${question.name}”`;
  edit(label, [[slotOn(paper, "answer", question.key), value === null ? null : stored]], typedIn);
}

/** @param {Paper} paper */
export function stillToAnswer(paper) {
  return questions.filter((question) => question.isRequired && answersTo(paper, question).length !== 1);
}

/** @param {Paper} paper */
export function isBegun(paper) {
  const hasAnswer = () => questions.some((question) => answersTo(paper, question).length === 1);
  return ratingOf(paper).point !== null || (!asksRating && hasAnswer());
}

/**
 * Whether something has been written that is not yet a whole review.
 * @param {Paper} paper
 */
export function isUnfinished(paper) {
  if (isBidding() || isDone(paper)) return false;
  return isBegun(paper) || Boolean(ratingOf(paper).words) || questions.some((own) => answersTo(paper, own).length);
}

/**
 * Whether nothing more is asked about a paper.
 * @param {Paper} paper
 */
export function isDone(paper) {
  if (paper.isUnasked || marksOn(paper).length) return true;
  return isBidding() ? bidOn(paper) !== undefined : isBegun(paper) && !stillToAnswer(paper).length;
}

/**
 * Whether two browsers or files gave different values, of which the reviewer has yet to choose one.
 * @param {Paper} paper
 */
export function hasVersions(paper) {
  const inDoubt = (/** @type {Question} */ question) => answersTo(paper, question).length > 1;
  return (
    ratingOf(paper).points.length > 1 || work.values(slotOn(paper, "note", "")).length > 1 || questions.some(inDoubt)
  );
}

/** @param {Point} point */
export function nameOfPoint({ value }) {
  return capitalised(value.replace("-", "−"));
}

export function allTags() {
  return work instanceof Facts ? work.tagNames() : new Map();
}

/**
 * @param {Paper} paper
 * @returns {string[]}
 */
export function tagsOn(paper) {
  const ids = work.keys(paper, "tagging");
  const names = ids.length ? allTags() : new Map();
  return [...new Map(ids.flatMap((id) => names.get(id) ?? []).map((name) => [foldedName(name), name])).values()].sort();
}

/**
 * @param {Paper} paper
 * @param {string} name
 * @param {boolean} isOn
 */
export function setTag(paper, name, isOn) {
  if (!(work instanceof Facts)) return;
  const keys = [...allTags()].filter(([, own]) => foldedName(own) === foldedName(name)).map(([id]) => id);
  if (!keys.length) keys.push(work.createTag(name));
  edit(`${isOn ? "Tagged" : "Removed the tag"} “${name}”`, [[{ paper, kind: "tagging", keys }, isOn || null]]);
}

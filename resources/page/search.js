// Finds papers by the starts of words, "a phrase", -word, tag:name, or a paper's number.

import { rendered } from "./dom.js";
import { ratingOf, slotOn, tagsOn } from "./review.js";
import { work } from "./session.js";

/** @typedef {{isNegated: boolean, isTag: boolean, text: string, pattern: RegExp}} Term */

const SEARCH_TERM = /(-?)(tag:)?(?:["“”]([^"“”]*)["“”]?|(\S+))/gi;
// Chinese, Japanese and Thai have no spaces between words.
const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
/** @type {WeakMap<Paper, string>} */
const plainTexts = new WeakMap();
/** @type {WeakMap<Paper, string>} */
const foldedTexts = new WeakMap();

/** @param {string} text */
function foldedText(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The abstract on one line, with each formula in its text form.
 * @param {Paper} paper
 */
export function plainText(paper) {
  if (!plainTexts.has(paper)) {
    const box = rendered(paper.html.replaceAll("</p>", " </p>"), "");
    for (const formula of box.querySelectorAll("math")) formula.replaceWith(formula.getAttribute("alttext") ?? "");
    plainTexts.set(paper, box.textContent ?? "");
  }
  return plainTexts.get(paper) ?? "";
}

/**
 * @param {string} query
 * @returns {Term[]}
 */
export function termsOf(query) {
  return [...query.matchAll(SEARCH_TERM)].flatMap(([, minus, tag, phrase, word]) => {
    const text = foldedText(phrase ?? word).trim();
    const escaped = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[\s-]+/g, "[\\s\\p{Pd}]+");
    const start = UNSPACED.test(text) ? "" : "(?<![\\p{L}\\p{N}])";
    return text
      ? { isNegated: Boolean(minus), isTag: Boolean(tag), text, pattern: new RegExp(start + escaped, "u") }
      : [];
  });
}

/**
 * @param {Paper} paper
 * @param {Term[]} terms
 */
export function matches(paper, terms) {
  if (!terms.length) return true;
  if (!foldedTexts.has(paper))
    foldedTexts.set(paper, foldedText(`${paper.heading}\n${paper.byline}\n${plainText(paper)}`));
  const tags = tagsOn(paper).map(foldedText);
  const own = foldedText([...work.values(slotOn(paper, "note", "")), ratingOf(paper).words].join("\n"));
  const all = [foldedTexts.get(paper), own, ...tags].join("\n");
  return terms.every((term) => {
    const isFound = term.isTag
      ? tags.some((tag) => tag.startsWith(term.text))
      : isNumbered(paper, term) || term.pattern.test(all);
    return isFound !== term.isNegated;
  });
}

/**
 * @param {Paper} paper
 * @param {Term} term
 */
export function isNumbered(paper, term) {
  return Boolean(paper.number) && foldedText(paper.number) === term.text.replace(/^#/, "");
}

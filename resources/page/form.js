// The questions of the round's form.

import { group, liveLine, textBox, toggle } from "./controls.js";
import { questions } from "./data.js";
import { element } from "./dom.js";
import { answer, answersTo, nameOfPoint } from "./review.js";

/** @type {Record<string, {hint: string, mode: string, read: (text: string) => Value}>} `read` refuses with undefined. */
const TYPED_ANSWERS = {
  text: { hint: "", mode: "text", read: (text) => text },
  number: { hint: "a number, such as 12.5", mode: "text", read: readNumber },
  date: { hint: "a date, such as 2026-03-31", mode: "text", read: readDate },
  link: { hint: "an address that starts with https://", mode: "url", read: readLink },
};

/**
 * "1,234" is refused, since its comma may be of either sort.
 * @param {string} text
 */
function readNumber(text) {
  const number = text.replace("−", "-").replace(/^([-+]?\d+),(\d{1,2})$/, "$1.$2");
  return /^[-+]?(\d{1,15}\.?\d*|\.\d+)$/.test(number) ? Number(number) : undefined;
}

/**
 * A month or a year will do.
 * @param {string} text
 */
function readDate(text) {
  const isDate = /^[1-9]\d{3}(-\d\d){0,2}$/.test(text) && new Date(text).toJSON()?.startsWith(text);
  return isDate ? text : undefined;
}

/** @param {string} text */
function readLink(text) {
  const address = text.startsWith("www.") ? `https://${text}` : text;
  return /^https?:\/\/\S+$/i.test(address) ? address : undefined;
}

/** @param {Paper} paper */
export function formOf(paper) {
  return questions.flatMap((question, at) => {
    const startsSection = question.section && question.section !== questions[at - 1]?.section;
    return [
      startsSection && element("h2", { class: "part", dir: "auto" }, question.section),
      questionBox(paper, question),
    ];
  });
}

/**
 * @param {Paper} paper
 * @param {Question} question
 */
function questionBox(paper, question) {
  const remarks = [question.isRequired && "required", question.isConfidential && "for the committee, not the authors"];
  const remark = element("span", { class: "muted" }, remarks.filter(Boolean).join(" · "));
  const versions = liveLine("warning", () => {
    const given = answersTo(paper, question);
    if (given.length < 2) return "";
    if (question.type in TYPED_ANSWERS) return "You answered this in two places. Edit the versions into one.";
    return `You answered this in two places: ${given.map((value) => [value].flat().join(", ")).join(" and ")}. Answer again.`;
  });
  return element(
    "section",
    { class: "question", "data-key": question.key },
    element("h3", { dir: "auto" }, question.name, " ", remark),
    question.help && element("p", { class: "muted help", dir: "auto" }, question.help),
    versions,
    ...(question.type in TYPED_ANSWERS ? typedAnswer(paper, question) : chosenAnswer(paper, question)),
  );
}

/**
 * Text that cannot be read leaves no answer, so that half of a number is never sent as the whole.
 * @param {Paper} paper
 * @param {Question} question
 */
function typedAnswer(paper, question) {
  const { hint, mode, read } = TYPED_ANSWERS[question.type];
  const mistake = element("p", { class: "mistake", role: "status" });
  const attributes = {
    "aria-label": question.name,
    inputmode: mode,
    placeholder: hint,
    ...(question.type === "text" && { rows: question.isLong ? "4" : "2" }),
  };
  const box = textBox(attributes, answersTo(paper, question).map(String), (text, typedIn) => {
    const value = text.trim() ? read(text.trim()) : null;
    mistake.textContent = value === undefined ? `This is not kept until it is ${hint}.` : "";
    answer(paper, question, value ?? null, typedIn);
  });
  return [box, mistake];
}

/**
 * @param {Paper} paper
 * @param {Question} question
 */
function chosenAnswer(paper, question) {
  const chosen = () => {
    const given = answersTo(paper, question);
    return given.length === 1 ? [given[0]].flat() : [];
  };
  const offers = offersOf(question);
  const buttons = offers.map(({ name, value, title }) => {
    const press = () => {
      const wasDown = chosen().includes(value);
      if (question.type !== "choices") return answer(paper, question, wasDown ? null : value);
      const labels = offers.map((own) => own.value).filter((own) => chosen().includes(own) !== (own === value));
      answer(paper, question, labels.length ? labels : null);
    };
    return toggle(name, () => chosen().includes(value), press, { title, dir: "auto" });
  });
  const className = question.options.length ? "options" : "buttons";
  return [group(question.name, className, buttons), legendOf(question.points)];
}

/**
 * @param {Question} question
 * @returns {{name: string, value: Value, title: string}[]}
 */
function offersOf(question) {
  if (question.type === "yes-no")
    return [true, false].map((value) => ({ name: value ? "Yes" : "No", value, title: "" }));
  if (question.type !== "scale") return question.options.map(({ label }) => ({ name: label, value: label, title: "" }));
  return question.points.map((point) => ({ name: nameOfPoint(point), value: point.point, title: point.label }));
}

/**
 * What the points of a scale mean.
 * @param {Point[]} points
 */
export function legendOf(points) {
  const labelled = points.filter(({ label }) => label);
  const meanings = labelled.map((point) =>
    element("span", {}, element("b", {}, nameOfPoint(point)), ` ${point.label}`),
  );
  return meanings.length > 0 && element("p", { class: "legend muted", dir: "auto" }, ...meanings);
}

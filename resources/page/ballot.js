// A member's votes. One ballot serves the whole group, so they go back as a table that names the voter.

import { handout, Refusal } from "./data.js";
import { Stored } from "./storage.js";
import { asFileName, now } from "./wording.js";

const BALLOT_COLUMNS = ["id", "reviewer", "rating", "ballot", "time"];
const VOTE_LINE = /(p[a-z2-7]{12}),("(?:[^"]|"")*"|[^,\r\n]*),([-\w]*),([-\w]+),([-\w:]*)/g;

/**
 * Quoted for CSV, and kept from being a formula in a spreadsheet.
 * @param {string} text
 */
function csvCell(text) {
  const safe = /^'*[=+\-@\t\r]/.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {string} cell */
function csvText(cell) {
  const text = cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  return text.replace(/^'(?='*[=+\-@\t\r])/, "");
}

/** @implements {Work} */
export class Ballot {
  constructor() {
    // The ballots of every version keep their votes under this key. One that was taken back is empty.
    /** @type {Stored<{name: string, votes: Record<string, string | undefined>, times: Record<string, string>, time: string, isUnsent: boolean}>} */
    this.stored = new Stored(`annotator ballot ${handout.token}`, {
      name: "",
      votes: {},
      times: {},
      time: "",
      isUnsent: false,
    });
  }

  refresh() {
    return this.stored.refresh();
  }

  /** @param {Slot} slot */
  values(slot) {
    const vote = slot.kind === "rating" ? this.stored.state.votes[slot.paper.id] : undefined;
    return handout.points.filter(({ value }) => value === vote).map(({ point }) => ({ value: point }));
  }

  keys() {
    return [];
  }

  /**
   * @param {Slot} slot
   * @param {Value} rating
   */
  write(slot, rating) {
    if (slot.kind !== "rating") return;
    this.refresh();
    const { votes, times } = this.stored.state;
    votes[slot.paper.id] = handout.points.find(({ point }) => point === rating?.value)?.value ?? "";
    times[slot.paper.id] = now();
    this.commit();
  }

  /** @param {Slot} slot */
  revert(slot) {
    this.write(slot, null);
  }

  /** @param {string} name */
  rename(name) {
    this.refresh();
    this.stored.state.name = name;
    this.commit();
  }

  isUnsent() {
    return this.stored.state.isUnsent;
  }

  markSent() {
    this.refresh();
    this.stored.state.isUnsent = false;
    this.stored.save();
  }

  /** It says nothing of a paper that was not voted on here, since that may have been done in another browser. */
  async reply() {
    this.refresh();
    const { name, votes, times, time } = this.stored.state;
    const voted = handout.papers.filter(({ id }) => votes[id] !== undefined);
    const rows = voted.map(({ id }) => [id, name.trim(), votes[id] ?? "", handout.token, times[id] ?? time]);
    const lines = [BALLOT_COLUMNS, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`);
    return { name: `votes-${asFileName(name).replaceAll(" ", "-")}.csv`, type: "text/csv", text: lines.join("") };
  }

  /**
   * Where both have a vote, the later of the file and this browser holds. Returns how many votes changed.
   * @param {string} text
   */
  async load(text) {
    const lines = [...text.matchAll(VOTE_LINE)];
    if (!lines.length) throw new Refusal("That is not what Send back gives.");
    if (lines.some((line) => line[4] !== handout.token)) throw new Refusal("Those votes are for another ballot.");
    this.refresh();
    const { state } = this.stored;
    const isNew = (/** @type {string[]} */ [, id, , vote, , time]) =>
      vote !== (state.votes[id] ?? "") && (state.votes[id] === undefined || time > (state.times[id] ?? state.time));
    const taken = lines.filter(isNew);
    for (const [, id, , vote, , time] of taken) {
      state.votes[id] = vote;
      state.times[id] = time;
    }
    state.name ||= csvText(lines[0][2]);
    this.commit();
    return taken.length;
  }

  commit() {
    Object.assign(this.stored.state, { time: now(), isUnsent: true });
    this.stored.save();
  }
}

// A reviewer's work, as the facts of docs/architecture.md. What the page came with, what the browser has kept and what
// is loaded from a file are sets, and are joined by union.
//
// A fact that has never left the browser is *open*. Editing drops it and writes another, so that typing leaves no
// history. Making a reply closes them all, and from then on they are replaced like any other.

import { handout, Refusal, recipient } from "./data.js";
import { packReply, unpackReplies } from "./replies.js";
import { Stored } from "./storage.js";
import { asFileName, now, randomHex, storable } from "./wording.js";

const REPLY_VERSION = 1;

/**
 * A value in the program's one spelling, so that equal values are equal text.
 * @param {Value} value
 */
function spelled(value) {
  return JSON.stringify(value, (_, part) => {
    if (typeof part === "string") return storable(part);
    if (part?.constructor !== Object) return part;
    return Object.fromEntries(Object.entries(part).sort(([one], [other]) => (one < other ? -1 : 1)));
  });
}

/**
 * @template {Fact | Change} Row
 * @param {Row[]} known
 * @param {Row[]} arriving
 */
function united(known, arriving) {
  const ids = new Set(known.map(([id]) => id));
  return [...known, ...arriving.filter(([id]) => !ids.has(id))];
}

/** @implements {Work} */
export class Facts {
  /** @param {Person} owner */
  constructor(owner) {
    this.owner = owner;
    /** @type {Stored<{facts: Fact[], changes: Change[], open: string[], unsent: string[]}>} */
    this.stored = new Stored(`annotator work ${handout.token}`, { facts: [], changes: [], open: [], unsent: [] });
    this.received = new Set(owner.facts.map(([id]) => id));
    /** @type {Map<string, Fact[]>} The facts that nothing replaces, by kind and subject. */
    this.standing = new Map();
    this.add(owner.facts, owner.changes);
  }

  /** Takes in what another tab has done. */
  refresh() {
    const isChanged = this.stored.refresh();
    if (isChanged) this.index();
    return isChanged;
  }

  /** @param {Slot} slot */
  values(slot) {
    const given = this.standingIn(slot).flatMap((fact) => fact[6] ?? []);
    return [...new Set(given)].map((text) => JSON.parse(text));
  }

  /**
   * The keys under which a paper has a value of this kind.
   * @param {Paper} paper
   * @param {string} kind
   */
  keys(paper, kind) {
    const given = this.standingOn(paper, kind).filter((fact) => fact[6] !== null);
    return [...new Set(given.map((fact) => fact[4]))];
  }

  /**
   * Writes on every record of the paper that has a value, or else on the first. Null deletes.
   * @param {Slot} slot
   * @param {Value} value
   */
  write(slot, value) {
    this.dropOpen(slot);
    const text = value === null ? null : spelled(value);
    const standing = this.standingIn(slot);
    const holders = standing.filter((fact) => fact[6] !== null);
    const isIdle = holders.length ? holders.every((fact) => fact[6] === text) : text === null;
    if (!isIdle) {
      const first = [slot.paper.records?.[0], slot.keys[0], slot.kind === "interest" ? "" : this.owner.ids[0]];
      const places = new Set(holders.length ? holders.map((fact) => fact.slice(3, 6).join("\n")) : [first.join("\n")]);
      for (const place of places) {
        const replaced = standing.filter((fact) => fact.slice(3, 6).join("\n") === place).map(([id]) => id);
        const [subject, key, owner] = place.split("\n");
        this.append(slot.kind, subject, key, owner, text, replaced);
      }
    }
    this.commit();
  }

  /**
   * Takes back what was written in a slot since the last reply.
   * @param {Slot} slot
   */
  revert(slot) {
    this.dropOpen(slot);
    this.commit();
  }

  /** The name of each of their tags, by id. */
  tagNames() {
    /** @type {Map<string, string>} */
    const names = new Map();
    for (const [place, facts] of this.standing) {
      const named = place.startsWith("tag ") && facts.find((fact) => fact[4] === "name" && fact[6] !== null);
      if (named) names.set(named[3], JSON.parse(named[6] ?? ""));
    }
    return names;
  }

  /**
   * Returns the id of the new tag. The chair's copy makes one tag of all that have the same name.
   * @param {string} name
   */
  createTag(name) {
    this.refresh();
    const id = `n${randomHex(6)}`;
    this.append("tag", id, "name", "", spelled(name), []);
    this.commit();
    return id;
  }

  isUnsent() {
    const { open, unsent } = this.stored.state;
    return [...this.inUse(open), ...unsent].some((id) => !this.received.has(id));
  }

  markSent() {
    this.refresh();
    this.stored.state.unsent = [];
    this.stored.save();
  }

  async reply() {
    this.refresh();
    const { state } = this.stored;
    const closed = this.inUse(state.open);
    const unused = new Set(state.open.filter((id) => !closed.includes(id)));
    Object.assign(state, { unsent: [...state.unsent, ...closed], open: [...unused] });
    this.commit();
    const { project, name, ids } = this.owner;
    const facts = state.facts.filter(([id]) => !unused.has(id));
    const block = await packReply({
      version: REPLY_VERSION,
      project,
      reviewer: ids[0],
      name,
      facts,
      changes: state.changes,
    });
    const opening = [
      `This is the work of ${name} for ${handout.title}, as of ${now().replace("T", " ").replace("Z", " UTC")}.`,
      `It is for ${recipient} to drop on Annotator's window, or to paste there.`,
    ];
    const text = `${opening.join("\r\n").replace(/[[\]]/g, "")}\r\n\r\n${block}`;
    return { name: `${asFileName(handout.title)} from ${asFileName(name)}.txt`, type: "text/plain", text };
  }

  /**
   * Returns how many values are new here.
   * @param {string} text
   */
  async load(text) {
    const replies = await unpackReplies(text);
    for (const reply of replies) {
      if (reply.version !== REPLY_VERSION) throw new Refusal("That was saved by a newer page. Open that page instead.");
      if (reply.project !== this.owner.project) throw new Refusal("That belongs to another project.");
      if (!this.owner.ids.includes(reply.reviewer)) throw new Refusal(`That is the work of ${reply.name}, not yours.`);
    }
    this.refresh();
    const known = new Set(this.stored.state.facts.map(([id]) => id));
    for (const reply of replies) this.add(reply.facts, reply.changes);
    return [...this.standing.values()].flat().filter(([id, , kind]) => !known.has(id) && kind !== "tag").length;
  }

  /**
   * @param {Fact[]} facts
   * @param {Change[]} changes
   */
  add(facts, changes) {
    const { state } = this.stored;
    const arriving = new Set(facts.map(([id]) => id));
    state.facts = united(state.facts, facts);
    state.changes = united(state.changes, changes);
    state.open = state.open.filter((id) => !arriving.has(id));
    this.commit();
  }

  /**
   * @param {string} kind
   * @param {string} subject
   * @param {string} key
   * @param {string} owner
   * @param {string | null} text
   * @param {string[]} replaced
   */
  append(kind, subject, key, owner, text, replaced) {
    const { state } = this.stored;
    const id = randomHex(12);
    state.changes.push([id, this.owner.ids[0], "Worked in a browser", now()]);
    state.facts.push([id, id, kind, subject, key, owner, text, replaced]);
    state.open.push(id);
  }

  /** @param {Slot} slot */
  dropOpen(slot) {
    this.refresh();
    const { state } = this.stored;
    const open = new Set(state.open);
    const dropped = new Set(this.standingIn(slot).flatMap(([id]) => (open.has(id) ? id : [])));
    if (!dropped.size) return;
    state.facts = state.facts.filter(([id]) => !dropped.has(id));
    state.changes = state.changes.filter(([id]) => !dropped.has(id));
    state.open = state.open.filter((id) => !dropped.has(id));
    this.index();
  }

  /**
   * These facts without the names of tags that are on no paper.
   * @param {string[]} ids
   */
  inUse(ids) {
    const { facts } = this.stored.state;
    const used = new Set(facts.flatMap((fact) => (fact[2] === "tagging" ? fact[4] : [])));
    const idle = new Set(facts.flatMap((fact) => (fact[2] === "tag" && !used.has(fact[3]) ? fact[0] : [])));
    return ids.filter((id) => !idle.has(id));
  }

  /**
   * @param {Paper} paper
   * @param {string} kind
   */
  standingOn(paper, kind) {
    return (paper.records ?? []).flatMap((record) => this.standing.get(`${kind} ${record}`) ?? []);
  }

  /** @param {Slot} slot */
  standingIn(slot) {
    return this.standingOn(slot.paper, slot.kind).filter((fact) => slot.keys.includes(fact[4]));
  }

  index() {
    const { facts } = this.stored.state;
    const replaced = new Set(facts.flatMap((fact) => fact[7]));
    this.standing.clear();
    for (const fact of facts) {
      const place = `${fact[2]} ${fact[3]}`;
      if (!replaced.has(fact[0])) this.standing.set(place, [...(this.standing.get(place) ?? []), fact]);
    }
  }

  commit() {
    this.index();
    this.stored.save();
  }
}

// The sheet that gives the work as a file or as text, and loads it again.

import { Ballot } from "./ballot.js";
import { handout, Refusal, recipient } from "./data.js";
import { byId, dialogById, download, element, fieldById, fill } from "./dom.js";
import { hasVersions, isDone, isUnfinished } from "./review.js";
import { announce, say, work } from "./session.js";
import { count } from "./wording.js";

let reply = { name: "", type: "", text: "" };

/** It is made beforehand, because a browser lets only the click itself copy or save. */
async function prepareReply() {
  const buttons = ["download", "copy"].map(fieldById);
  const left = handout.papers.filter((paper) => !isDone(paper)).length;
  const inDoubt = handout.papers.filter(hasVersions).length;
  const state = left ? `${count(left, "paper")} still to do. You can send what you have now.` : "Everything is done.";
  const unfinished = handout.papers.filter(isUnfinished).length;
  const remarks = [
    unfinished && `Begun, but without a rating or a required answer: ${count(unfinished, "review")}.`,
    inDoubt && `Choose between two versions on ${count(inDoubt, "paper")}.`,
  ];
  byId("sending-state").textContent = [state, ...remarks].filter(Boolean).join(" ");
  for (const own of buttons) own.disabled = true;
  reply = await work.reply();
  fieldById("reply").value = work instanceof Ballot && !fieldById("name").value.trim() ? "" : reply.text;
  for (const own of buttons) own.disabled = false;
}

export async function openSending() {
  for (const id of ["sending-said", "loading-said"]) byId(id).textContent = "";
  dialogById("sending").showModal();
  await prepareReply();
}

function isNamed() {
  if (!(work instanceof Ballot)) return true;
  fieldById("name").setCustomValidity(fieldById("name").value.trim() ? "" : "Give your name first.");
  return fieldById("name").reportValidity();
}

/** @param {string} text */
function tellSent(text) {
  work.markSent();
  byId("sending-said").textContent = text;
  say("");
}

function saveReply() {
  if (!isNamed()) return;
  // The first character tells a spreadsheet or an editor that the text is UTF-8.
  download(new Blob([`\ufeff${reply.text}`], { type: reply.type }), reply.name);
  tellSent(`Saved as “${reply.name}”, among your downloads. Now attach it to a message to ${recipient}.`);
}

async function copyReply() {
  if (!isNamed()) return;
  fieldById("reply").select();
  try {
    await navigator.clipboard.writeText(reply.text);
    tellSent(`Copied. Now paste it into a message to ${recipient}.`);
  } catch {
    byId("sending-said").textContent = "This browser did not copy it. Copy all of the text below.";
  }
}

/** @param {string} text */
async function loadReply(text) {
  try {
    const added = await work.load(text);
    showVoter();
    announce("all");
    await prepareReply();
    byId("loading-said").textContent = added
      ? `Loaded ${count(added, "value")}.`
      : "Everything in it was here already.";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("loading-said").textContent = `${error.message} Nothing was changed.`;
  }
}

/** @param {File | undefined} file */
async function loadFile(file) {
  if (!file) return;
  if (!dialogById("sending").open) await openSending();
  await loadReply(await file.text());
}

function loadPasted() {
  const { value } = fieldById("pasted");
  fieldById("pasted").value = "";
  if (value) loadReply(value);
}

function showVoter() {
  if (work instanceof Ballot) fieldById("name").value = work.stored.state.name;
}

/** @param {Ballot} ballot */
function startVoter(ballot) {
  byId("voter").hidden = false;
  fill(byId("members"), ...handout.members.map((value) => element("option", { value })));
  showVoter();
  fieldById("name").addEventListener("input", () => {
    fieldById("name").setCustomValidity("");
    ballot.rename(fieldById("name").value);
    prepareReply();
  });
}

export function startSending() {
  if (work instanceof Ballot) startVoter(work);
  byId("sending-advice").textContent =
    `This page sends nothing by itself. Save the file and email it to ${recipient}, or paste the text into a message. ` +
    "If you change your mind, send it again.";
  byId("open-sending").addEventListener("click", openSending);
  byId("download").addEventListener("click", saveReply);
  byId("copy").addEventListener("click", copyReply);
  byId("reply").addEventListener("copy", () => tellSent(""));
  byId("load").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async () => {
    await loadFile(fieldById("file").files?.[0]);
    fieldById("file").value = "";
  });
  // A phone's keyboard pastes line by line, so the text is read once that has ended.
  byId("pasted").addEventListener("input", () => setTimeout(loadPasted));
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop") loadFile(event.dataTransfer.files[0]);
    });
  }
}

// What the page was made with.

/** @type {Handout} */
export const handout = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const person = handout.person;
export const thisRound = person?.round ?? "";
export const questions = person?.questions ?? [];
export const isThreeWay = handout.scale === "three-way";
export const recipient = person?.leader ?? "the organiser";

/** A refusal whose message is for the user. */
export class Refusal extends Error {}

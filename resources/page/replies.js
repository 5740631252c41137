// A reply as text that outlives a mail program: gzipped JSON in Base64, between two marks.
// formats/handouts/replies.py reads it.

import { Refusal } from "./data.js";

const REPLY_BLOCK = /\[Annotator\s+reply\s+begins\]([^[\]]*)\[Annotator\s+reply\s+ends\]/g;

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** @param {object} reply */
export async function packReply(reply) {
  const stream = new Blob([JSON.stringify(reply)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return ["[Annotator reply begins]", ...(base64.match(/.{1,64}/g) ?? []), "[Annotator reply ends]", ""].join("\r\n");
}

/**
 * @param {string} text
 * @returns {Promise<Value[]>}
 */
export async function unpackReplies(text) {
  const blocks = [...text.matchAll(REPLY_BLOCK)];
  if (!blocks.length) throw new Refusal("That is not what Send back gives, or its first or last line is missing.");
  try {
    return await Promise.all(blocks.map((block) => unpackBlock(block[1])));
  } catch {
    throw new Refusal("That was cut short or altered. Save it again in the other browser.");
  }
}

/** @param {string} block */
function unpackBlock(block) {
  const packed = new Blob([bytesOf(block.replace(/[^A-Za-z0-9+/]/g, ""))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

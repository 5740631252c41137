// Starts the page. The program puts this file and those that it imports into one script, so their names must differ.

import { handout } from "./data.js";
import { byId } from "./dom.js";
import { startGuidance } from "./guidance.js";
import { startKeys } from "./keys.js";
import { needsAttention, showList, startList } from "./list.js";
import { startPanel } from "./panel.js";
import { startReader } from "./reader.js";
import { startSending } from "./sending.js";
import { announce, goTo, memory, session, work } from "./session.js";
import { startVerdict } from "./verdict.js";

function startPage() {
  byId("not-running").remove();
  byId("app").hidden = false;
  // The list comes after the reader, which marks what it shows as seen.
  for (const start of [startReader, startVerdict, startPanel, startList, startSending, startGuidance, startKeys])
    start();
  const { papers } = handout;
  const last = papers.find(({ id }) => id === memory.state.paper);
  session.paper = [...(last ? [last] : []), ...papers].find(needsAttention) ?? last ?? papers[0];
  showList();
  goTo(session.paper);
  addEventListener("storage", () => {
    if (work.refresh()) announce("all");
  });
}

// Without this, work could be done but not sent back.
if ("CompressionStream" in globalThis) startPage();

// The paper that is being read.

import { discussionOf, linkToDiscussion, markSeen } from "./discussion.js";
import { button, byId, download, element, fill, fitHeight, rendered } from "./dom.js";
import { isPaperInView } from "./list.js";
import { bytesOf } from "./replies.js";
import { session, when } from "./session.js";

/** @param {{name: string, digest: string}} pdf */
function pdfButton({ name, digest }) {
  const save = () => download(new Blob([bytesOf(byId(digest).textContent ?? "")], { type: "application/pdf" }), name);
  return button(`Open ${name}`, save, { dir: "auto" });
}

function showPaper() {
  const { paper } = session;
  const reader = byId("reader");
  if (!paper) return fill(reader, element("p", { class: "muted" }, "There is nothing for you to do at present."));
  const link = paper.address && element("a", { href: paper.address, target: "_blank" }, "Open the paper’s page");
  const credit = [
    paper.number && `No. ${paper.number}`,
    paper.byline,
    paper.isDerived && "heading drawn from the text",
  ];
  fill(
    reader,
    element("h2", { dir: "auto" }, paper.heading),
    element("p", { class: "muted", dir: "auto" }, credit.filter(Boolean).join(" · ")),
    linkToDiscussion(paper),
    paper.isUnasked &&
      element("p", { class: "warning" }, "This paper is no longer asked of you. It is here with your work on it."),
    paper.html
      ? rendered(paper.html, "abstract")
      : element("p", { class: "muted" }, "This paper came without an abstract."),
    element("p", { class: "beside" }, ...(paper.pdfs ?? []).map(pdfButton), link),
    discussionOf(paper),
  );
  reader.querySelectorAll("textarea").forEach(fitHeight);
  if (isPaperInView()) markSeen(paper);
}

export function startReader() {
  when(["place", "all"], showPaper);
  when(["place"], () => {
    for (const pane of document.querySelectorAll("main, #reader, #panel")) pane.scrollTop = 0;
  });
}

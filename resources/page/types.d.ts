// What formats/handouts/page_data.py puts into the page, and the shapes that the scripts share.

type Fact = [
  id: string,
  change: string,
  kind: string,
  subject: string,
  key: string,
  owner: string,
  value: string | null,
  replaces: string[],
];
type Change = [id: string, reviewer: string, label: string, time: string];

interface Point {
  point: number;
  value: string;
  label: string;
}

interface Question {
  key: string;
  name: string;
  type: "text" | "number" | "scale" | "choice" | "choices" | "yes-no" | "date" | "link";
  help: string;
  section: string;
  isLong: boolean;
  isRequired: boolean;
  isConfidential: boolean;
  scale: string;
  points: Point[];
  // The first of its `ids` is the option's own, and the others were merged into it.
  options: { label: string; ids: string[] }[];
}

// A review, summary or comment by somebody else. Its `mark` changes whenever its content does.
interface Entry {
  mark: string;
  reviewer: string;
  html: string;
  time?: string;
}

interface Paper {
  id: string;
  number: string;
  heading: string;
  isDerived: boolean;
  byline: string;
  html: string;
  address: string;
  // A ballot has none of the rest. Work goes on the first of the `records`.
  records?: string[];
  isUnasked?: boolean;
  hasNotedConflict?: boolean;
  pdfs?: { name: string; digest: string }[];
  reviews?: Entry[];
  summaries?: Entry[];
  comments?: Entry[];
  lead?: string;
  youLead?: boolean;
}

interface Handout {
  // Names the work in the browser's storage.
  token: string;
  title: string;
  criteria: string;
  scale: string;
  points: Point[];
  papers: Paper[];
  members: string[];
  // A ballot is for no one person.
  person: Person | null;
}

interface Person {
  project: string;
  name: string;
  ids: string[];
  leader: string;
  round: string;
  deadline: string;
  reasons: string[];
  questions: Question[];
  asksRating: boolean;
  asksBids: boolean;
  reachesAuthors: boolean;
  // When the page was written, in UTC.
  made: string;
  readsFullText: boolean;
  inDiscussion: boolean;
  facts: Fact[];
  changes: Change[];
}

// The slots of one kind on a paper. New values go under the first of the keys.
interface Slot {
  paper: Paper;
  kind: string;
  keys: string[];
}

// biome-ignore lint/suspicious/noExplicitAny: it is JSON, whose shape depends on the kind of fact.
type Value = any;

// Keeps somebody's work and makes what they send back: Facts for a reviewer, and Ballot for a reading group.
interface Work {
  values(slot: Slot): Value[];
  keys(paper: Paper, kind: string): string[];
  write(slot: Slot, value: Value): void;
  revert(slot: Slot): void;
  isUnsent(): boolean;
  markSent(): void;
  reply(): Promise<{ name: string; type: string; text: string }>;
  load(text: string): Promise<number>;
}

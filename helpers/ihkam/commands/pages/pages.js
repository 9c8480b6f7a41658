// Reads a typed number, looks up what Python worked out for it, and keeps the learner's work.
// Every formula, verdict and word on the page comes from the export.

/**
 * @typedef {{top: bigint, bottom: bigint}} Ratio A number, exactly. `bottom` is positive.
 * @typedef {Ratio & {places: number | null}} Typed
 * @typedef {{answer: any, hints: number, solution: boolean}} Attempt
 * @typedef {{draft: any, checked: boolean, attempts: Attempt[], hints: number, solution: boolean,
 *   solved: boolean, heading: {name: string} | null}} Progress
 * @typedef {{key: string, heading: {name: string}, windows: number[],
 *   verdicts: Record<string, number>}} Exercise
 * @typedef {{plain: Record<string, string>, answer: string, decimal: string, longest: number,
 *   radii: Record<string, string[]>}} Reading
 */

/** @type {[{reading: Reading, lookups: Record<string, any>}, (string | number[])[]]} */
const [{ reading, lookups }, pieces] = JSON.parse(one(document, "#lookups").textContent);
const ANSWER = new RegExp(`^(?:${reading.answer})$`);
const DECIMAL = new RegExp(`^(?:${reading.decimal})$`);
const PREFIX = "ihkam.1.";
/** Work that the browser refused to keep. @type {Map<string, string>} */
const unsaved = new Map();
/** Each is called when work has changed, here or in another tab. @type {(() => void)[]} */
const watchers = [];

/** @type {(root: ParentNode, selector: string) => any} */
function one(root, selector) {
  return root.querySelector(selector);
}

/** @type {(root: ParentNode, selector: string) => any[]} */
const all = (root, selector) => [...root.querySelectorAll(selector)];

/** @type {(piece: number) => string} */
function markup(piece) {
  const content = pieces[piece];
  return typeof content === "string" ? content : content.map(markup).join("");
}

/** Show what the export wrote for these facts. @type {(root: Element, ...facts: any[]) => void} */
function reveal(root, ...facts) {
  if (unsaved.size) facts.push("unsaved");
  for (const part of all(root, "[data-when]")) part.hidden = !facts.includes(part.dataset.when);
}

/** @type {(form: HTMLFormElement, action: () => void) => void} */
function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

// Reading and matching a number. The tests hold this to wording/typed.py and `check`.

/** @type {(text: string) => Ratio & {places: number} | null} */
function readDecimal(text) {
  const { whole = "", part = "", power = "e0" } = DECIMAL.exec(text.trim())?.groups ?? {};
  if (!/\d/.test(whole + part)) return null;
  const shift = part.length - Number(power.slice(1));
  const places = Math.max(shift, 0);
  const top = BigInt(whole + part) * 10n ** BigInt(places - shift);
  return { top, bottom: 10n ** BigInt(places), places };
}

/** @type {(text: string) => Typed | null} */
function readNumber(text) {
  const { before, top = "", bottom, after } = ANSWER.exec(text.trim())?.groups ?? {};
  const number = readDecimal(top);
  if (!number || (before && (after || bottom !== undefined))) return null;
  if (before || after)
    return { ...number, bottom: number.bottom * 100n, places: number.places + 2 };
  if (bottom === undefined) return number;
  const divisor = readDecimal(bottom);
  if (!divisor?.top) return null;
  return { top: number.top * divisor.bottom, bottom: number.bottom * divisor.top, places: null };
}

/** @type {(written: string) => Ratio} */
function ratio(written) {
  const [top, bottom = 1n] = written.split("/").map(BigInt);
  return { top, bottom };
}

/** @type {(number: Typed, window: number) => boolean} */
function liesIn(number, window) {
  const [kind, written] = markup(window).split(" ");
  const radii = reading.radii[kind];
  const last = radii.length - 1;
  const radius = ratio(radii[number.places === null ? last : Math.min(number.places, last - 1)]);
  const centre = ratio(written);
  const gap = (number.top * centre.bottom - centre.top * number.bottom) * radius.bottom;
  return (gap < 0n ? -gap : gap) <= radius.top * number.bottom * centre.bottom;
}

/** The key of an answer's verdict. @type {(answer: string, windows: number[]) => string} */
function keyOf(answer, windows) {
  const letters = [...answer].map((letter) => reading.plain[letter] ?? letter);
  if (letters.every((letter) => letter === " ")) return "blank";
  if (!windows.length) return answer;
  const number = letters.length <= reading.longest && readNumber(letters.join(""));
  if (!number) return "unreadable";
  return windows.flatMap((window, at) => (liesIn(number, window) ? [at] : [])).join();
}

// Saved work: one entry for each exercise, so that two tabs never write over each other.

/** @type {(key: string) => Progress} */
function load(key) {
  const help = { hints: 0, solution: false };
  const blank = { draft: null, checked: false, attempts: [], solved: false, heading: null };
  try {
    const saved = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "");
    return { ...blank, ...help, ...saved, attempts: [...saved.attempts] };
  } catch {
    return { ...blank, ...help };
  }
}

/** @type {(key: string, changes: Partial<Progress>) => void} */
function save(key, changes) {
  const text = JSON.stringify({ ...load(key), ...changes });
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

function savedKeys() {
  const keys = new Set(unsaved.keys());
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of ours) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is refused, so all the work is in `unsaved`.
  }
  return [...keys].sort();
}

function announce() {
  for (const watcher of watchers) watcher();
}

/** @type {(round: string) => number[] | null} */
const handedIn = (round) => load(`quiz.${round}`).attempts[0]?.answer ?? null;

// The parts of a page.

/** @type {(root: HTMLElement, lookup: Exercise) => void} */
function exercise(root, { key, heading, windows, verdicts }) {
  const form = one(root, "form");
  const field = form.elements.answer;
  /** @type {(changes: Partial<Progress>) => void} */
  const record = (changes) => {
    save(key, { heading, ...changes });
    requestAnimationFrame(() => setTimeout(announce)); // The verdict is painted first.
  };
  /** @type {(checked: boolean) => boolean} */
  const show = (checked) => {
    const verdict = checked ? markup(verdicts[keyOf(field.value, windows)]) : "";
    one(root, ".verdict").innerHTML = verdict;
    const isRight = one(root, ".ihkam-right") !== null;
    reveal(root, load(key).solved && !isRight && "solved");
    return isRight;
  };
  form.oninput = () => {
    save(key, { draft: field.value, checked: false });
    show(false);
  };
  onSubmit(form, () => {
    const { attempts, hints, solution, solved } = load(key);
    const answer = windows.length ? field.value : Number(field.value);
    const isNew = attempts[attempts.length - 1]?.answer !== answer;
    if (isNew && keyOf(field.value, windows) !== "blank")
      attempts.push({ answer, hints, solution });
    record({ draft: field.value, checked: true, attempts, solved: show(true) || solved });
  });
  const saved = load(key);
  all(root, ".hint").forEach((hint, at) => {
    hint.open = at < saved.hints;
    hint.ontoggle = () => hint.open && at >= load(key).hints && record({ hints: at + 1 });
  });
  const solution = one(root, ".solution");
  solution.ontoggle = () => solution.open && record({ solution: true });
  field.value = saved.draft ?? "";
  if (saved.draft !== null) show(saved.checked);
}

/** @type {(root: HTMLElement, problems: [string, number, Exercise][]) => void} */
function drill(root, problems) {
  const [key, frame] = [`${root.dataset.name}`, one(root, "div")];
  let place = 0;
  /** @type {(name: string) => boolean} */
  const open = (name) => {
    const found = problems.findIndex((problem) => problem[0] === name);
    if (found < 0) return false;
    place = found;
    Object.assign(frame, { id: name, innerHTML: markup(problems[place][1]) });
    exercise(frame, problems[place][2]);
    one(root, ".previous").disabled = !problems[place - 1];
    one(root, ".next").disabled = !problems[place + 1];
    return true;
  };
  for (const [selector, by] of Object.entries({ ".previous": -1, ".next": 1 })) {
    one(root, selector).onclick = () => {
      open(problems[place + by][0]);
      save(key, { draft: frame.id });
      frame.focus({ preventScroll: true });
      root.scrollIntoView();
    };
  }
  // A link may name a problem that is not on the page until it has been opened.
  const follow = () => open(location.hash.slice(1)) && location.replace(location.hash);
  addEventListener("hashchange", follow);
  open(load(key).draft) || open(frame.id);
  follow();
}

/** @type {(root: HTMLElement, round: string, facts: () => any[]) => void} */
function quizRound(root, round, facts) {
  const [key, form] = [`quiz.${round}`, one(root, "form")];
  const groups = all(form, "fieldset");
  const fields = groups.map((group) => form.elements[one(group, "input").name]);
  const answers = () => fields.map((field) => Number(field.value));
  const isOver = () => Boolean(handedIn(round) ?? handedIn("exit"));
  const show = (notice = "") => {
    const saved = handedIn(round) ?? load(key).draft;
    fields.forEach((field, at) => {
      field.value = saved?.[at] ?? "";
      groups[at].disabled = isOver();
    });
    reveal(root, notice, !isOver() && "open", ...facts());
  };
  form.oninput = () => {
    if (!isOver()) save(key, { draft: answers() });
    show();
  };
  onSubmit(form, () => {
    const blank = answers().indexOf(0) + 1;
    if (blank) return show(`blank ${blank}`);
    if (!isOver()) save(key, { attempts: [{ answer: answers(), hints: 0, solution: false }] });
    announce();
    one(root, "[role=status]").focus();
  });
  watchers.push(show);
}

/** @type {(root: HTMLElement) => void} */
function entryRound(root) {
  const ending = () => (handedIn("exit") ? "shown" : "kept");
  quizRound(root, "entry", () => [handedIn("entry") ? ending() : handedIn("exit") && "too_late"]);
}

/** @type {(root: HTMLElement, lookup: {results: number, right: number[]}) => void} */
function exitRound(root, { results, right }) {
  /** @type {(round: string) => string[]} */
  const marks = (round) => {
    const answers = handedIn(round);
    const total = answers ? right.filter((number, at) => number === answers[at]).length : "none";
    const chosen = right.map((_, at) => `${round} ${at + 1} ${answers?.[at] ?? 0}`);
    return [...chosen, `${round} right ${total}`];
  };
  quizRound(root, "exit", () => {
    if (!handedIn("exit")) return [load("quiz.exit").draft ? "begun" : "shut"];
    one(root, ".results").innerHTML ||= markup(results);
    return ["begun", ...marks("entry"), ...marks("exit")];
  });
  one(root, ".begin").onclick = () => {
    save("quiz.exit", { draft: [] });
    announce();
    one(root, "input").focus();
  };
}

/** @type {(root: HTMLElement, lookup: {file: object, sure: string}) => void} */
function handIn(root, { file, sure }) {
  const [field, link] = [one(root, "input"), one(root, "[role=status] a")];
  /** @type {(saved: Progress) => unknown} */
  const isBegun = (saved) => saved.attempts.length || saved.hints || saved.solution;
  const begun = () =>
    savedKeys()
      .map(load)
      .filter((saved) => saved.heading && isBegun(saved));
  const work = () => ({
    exercises: begun().map(({ heading, attempts, hints, solution }) => {
      return { ...heading, attempts, hints, solution };
    }),
    quiz: { entry: handedIn("entry"), exit: handedIn("exit") },
  });
  let written = "";
  const show = (notice = "") => {
    const here = all(root.closest("article") ?? document, "[data-part=exercise]");
    const signs = new Map(here.map((part) => [part.dataset.name, "○"]));
    for (const saved of begun()) signs.set(saved.heading?.name, saved.solved ? "✓" : "↻");
    const chips = [...signs].map(([name, sign]) =>
      Object.assign(document.createElement("bdi"), {
        textContent: `${sign} ${name}`,
        className: sign,
      }),
    );
    one(root, ".progress").replaceChildren(...chips);
    const rounds = ["entry", "exit"].map(
      (round) => `${round} ${handedIn(round) ? "taken" : "open"}`,
    );
    const state = written === JSON.stringify(work()) ? "written" : written && "outdated";
    reveal(root, notice || state, ...rounds);
  };
  onSubmit(one(root, "form"), () => {
    const name = field.value.trim().replace(/\s+/g, " ");
    if (!name) return show("nameless");
    const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((n) =>
      (n % 16).toString(16),
    );
    const learner = load("hand-in").draft?.learner ?? digits.join("");
    save("hand-in", { draft: { name, learner } });
    written = JSON.stringify(work());
    const text = JSON.stringify({ ...file, name, learner, written: new Date(), ...work() });
    const words = name
      .replace(/\p{M}/gu, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 40);
    link.download = link.textContent = `ihkam-${words}-${learner.slice(0, 4)}.json`;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    one(root, "textarea").value = text;
    show();
    link.click();
  });
  one(root, ".forget").onclick = () => {
    if (!confirm(sure)) return;
    for (const key of savedKeys()) unsaved.delete(key) || localStorage.removeItem(PREFIX + key);
    location.reload();
  };
  field.value = load("hand-in").draft?.name ?? "";
  // The whole course in one file has a form on each lesson's page, and shows only one.
  watchers.push(() => root.offsetParent && show());
}

/** @type {(root: HTMLElement, tables: Record<string, number[]>) => void} */
function inboxes(root, tables) {
  const boxes = all(root, ".boxes > div");
  const homes = new Map(all(root, "[data-row]").map((card) => [card, card.parentNode]));
  const show = () => {
    const counts = boxes.map((_, row) =>
      boxes.map((box) => all(box, `[data-row="${row}"]`).length),
    );
    const [averages, working] = tables[counts.join()].map(markup);
    one(root, ".averages").innerHTML = averages;
    one(root, ".working").innerHTML = working;
  };
  for (const card of homes.keys()) {
    card.disabled = false;
    card.onclick = () => {
      (card.parentNode.nextElementSibling ?? boxes[0]).append(card);
      show();
      card.focus({ preventScroll: true });
    };
  }
  one(root, ".reset").onclick = () => {
    for (const [card, home] of homes) home.append(card);
    show();
  };
}

/** @type {Record<string, (root: HTMLElement, lookup: any) => void>} */
const parts = { exercise, drill, entryRound, exitRound, handIn, inboxes };
save("probe", {});
reveal(one(document, "header"));
for (const root of all(document, "[data-part]")) {
  parts[root.dataset.part]?.(root, lookups[root.dataset.name]);
}
for (const event of ["storage", "pageshow", "hashchange"]) addEventListener(event, announce);
document.documentElement.classList.add("scripted");
announce();

// Runs each time a widget's style sheet loads, which is `sheet`. display.py puts it there.

/** @param {HTMLElement} sheet */
// biome-ignore lint/correctness/noUnusedVariables: display.py adds the call.
function attend(sheet) {
  const root = sheet.closest(".ihkam-live");
  if (!(root instanceof HTMLElement)) return;
  if (root.dataset.reply === undefined) {
    root.addEventListener("keydown", keepKeys);
    root.addEventListener("keydown", groupOptions);
    watchKernel(root);
  } else if (root.dataset.reply !== sheet.dataset.reply) {
    root.classList.remove("ihkam-cut-off");
  }
  root.dataset.reply = sheet.dataset.reply;
}

/**
 * JupyterLab takes plain keys for its own commands: an arrow leaves a list, and "dd" deletes the
 * cell. Keys typed in a widget stop there, apart from Escape and shortcuts such as Ctrl+S.
 * @param {KeyboardEvent} event
 */
function keepKeys(event) {
  const inText = event.target instanceof HTMLInputElement && event.target.type === "text";
  const runsCell = event.shiftKey && event.key === "Enter" && !inText;
  if (!(event.ctrlKey || event.metaKey || event.altKey || runsCell || event.key === "Escape")) {
    event.stopPropagation();
  }
}

/**
 * Firefox's arrows move only among radio buttons that share a name, and ipywidgets gives none.
 * @param {KeyboardEvent} event
 */
function groupOptions({ target, key }) {
  if (!(target instanceof HTMLElement && key.startsWith("Arrow"))) return;
  const name = `options-${Math.random()}`;
  for (const option of target.closest(".widget-radio-box")?.querySelectorAll("input") ?? []) {
    option.name ||= name;
  }
}

/**
 * ipywidgets notices a restart, but not a shutdown or a lost server. So the widget gives way to
 * its static view as soon as the kernel is out of reach, until that same kernel replies.
 * @param {HTMLElement} root
 */
function watchKernel(root) {
  const notebook = root.closest(".jp-NotebookPanel");
  /** @param {Node} lamp */
  const isTrouble = (lamp) =>
    lamp instanceof HTMLElement &&
    lamp.matches(".jp-Notebook-ExecutionIndicator:not([data-status=idle], [data-status=busy])") &&
    // In a narrow window the lamp moves to a menu that lies outside any notebook.
    [notebook, null].includes(lamp.closest(".jp-NotebookPanel"));
  new MutationObserver((changes) => {
    if (!changes.some((change) => isTrouble(change.target))) return;
    root.classList.add("ihkam-cut-off");
    root.querySelector(".ihkam-roll-call")?.dispatchEvent(new Event("click"));
  }).observe(document.body, { subtree: true, attributeFilter: ["data-status"] });
}

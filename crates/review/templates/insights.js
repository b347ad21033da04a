// Shows the move that a link of the insights points to. Users' text is set as text.

/**
 * @typedef {object} Example
 * @property {string} board before the move
 * @property {number} number
 * @property {boolean} isBlacks
 * @property {boolean} isFlipped whether the player had Black
 * @property {string} occasion
 * @property {string} name
 * @property {string} kind its mark
 * @property {string | null} sign
 * @property {string} text
 * @property {string} played words such as `Nf3:g1f3`
 * @property {string} better
 */

class InsightsViewer {
  /** @type {Map<string, Example>} by their addresses */
  examples = new Map(Object.entries(JSON.parse(one(document, "#moves").textContent)));
  root = one(document, ".viewer");
  board = new Board(one(this.root, ".board"));
  /** @type {HTMLElement | undefined} the link to the move that is shown; a move may be in several rows */
  link;
  /** @type {HTMLElement[]} the buttons of the line that is shown */
  line = [];
  /** How many of its moves are made. The move itself is first shown as an arrow, with none made. */
  made = 0;
  /** @type {Map<HTMLElement, Scene>} */
  scenes = new Map();
  /** @type {Scene} */
  start = { board: "" };
  kind = "";

  constructor() {
    /** @type {Record<string, () => void>} */
    const actions = {
      back: () => this.step(this.line, this.made - 1),
      forward: () => this.step(this.line, this.made + 1),
      previous: () => this.go(-1),
      next: () => this.go(1),
      flip: () => this.board.turn(!this.board.isFlipped),
      close: () => this.close(),
    };
    const keys = { ArrowLeft: "back", ArrowRight: "forward", p: "previous", n: "next", f: "flip", Escape: "close" };
    listenForActions(keys, (action) => actions[action]?.());
    document.addEventListener("click", ({ target }) => {
      const link = target instanceof Element && target.closest(".links a");
      if (link instanceof HTMLElement) this.link = link;
    });
    new Address().follow((fields) => this.open(`game=${fields.get("game")}&ply=${fields.get("ply")}`));
  }

  /** @param {string} address of a move; for any other the board keeps its move, or takes the first */
  open(address) {
    const [links, wasOpen] = [all(document, ".links a"), this.root.classList.contains("open")];
    const isMeant = (/** @type {HTMLElement | undefined} */ link) => link?.getAttribute("href") === `#${address}`;
    this.link = [this.link, ...links].find(isMeant) ?? this.link ?? links[0];
    this.root.classList.toggle("open", isMeant(this.link));
    const example = this.examples.get(this.link?.getAttribute("href")?.slice(1) ?? "");
    if (!example) return;
    for (const link of all(document, ".links [aria-current]")) link.removeAttribute("aria-current");
    this.link?.setAttribute("aria-current", "true");
    this.show(example);
    // Where the viewer covers the page, the keys must go with it, and come back.
    const covers = getComputedStyle(this.root).position === "fixed";
    one(document, ".findings").inert = covers && isMeant(this.link);
    if (covers && isMeant(this.link) && !wasOpen) this.root.focus();
    if (covers && wasOpen && !isMeant(this.link)) this.link?.focus();
  }

  /** @param {Example} example */
  show(example) {
    const { board, name, kind, text } = example;
    const firstMove = (/** @type {string} */ line) => line.split(/[: ]/)[1] ?? "";
    this.start = {
      board,
      move: firstMove(example.played),
      better: firstMove(example.better),
      sign: example.sign ?? "",
    };
    this.kind = kind;
    this.scenes.clear();
    const [played, better] = [this.steps(example, example.played), this.steps(example, example.better)];
    const row = (/** @type {string} */ heading, /** @type {string} */ style, /** @type {HTMLElement[]} */ steps) =>
      steps.length
        ? [make("p", { className: `line ${style}` }, make("b", {}, heading), make("span", {}, ...steps))]
        : [];
    const verdict = kind ? [make("span", { className: "verdict" }, kind.charAt(0).toUpperCase() + kind.slice(1))] : [];
    one(this.root, ".note").replaceChildren(
      make("h2", {}, name, ...verdict),
      make("p", { className: "lesson" }, text),
      ...row("Played", "refutation", played),
      ...row("Better", "better", better),
    );
    setOrRemove(one(this.root, ".note"), "data-kind", kind);
    one(this.root, ".occasion").textContent = example.occasion;
    one(this.root, ".side").scrollTop = 0;
    this.root.hidden = false;
    this.board.isFlipped = example.isFlipped;
    this.step(played, 0);
  }

  /**
   * @param {Example} example
   * @param {string} words
   */
  steps({ board, number, isBlacks }, words) {
    /** @type {HTMLElement[]} */
    const line = [];
    for (const [index, word] of (words.match(/\S+/g) ?? []).entries()) {
      const [[name = "", move = ""], ply] = [word.split(":"), index + Number(isBlacks)];
      const prefix = ply % 2 === 0 ? `${number + ply / 2}. ` : index === 0 ? `${number}... ` : "";
      const onclick = () => this.step(line, index + 1);
      const step = make(
        "button",
        { type: "button", className: "step", tabIndex: index ? -1 : 0, onclick },
        prefix + name,
      );
      board = boardAfter(board, move);
      this.scenes.set(step, { board, move });
      line.push(step);
    }
    return line;
  }

  /**
   * @param {HTMLElement[]} line
   * @param {number} made
   */
  step(line, made) {
    if (made < 0 || made > line.length) return;
    const [step, slides] = [line[made - 1], line === this.line && made === this.made + 1];
    [this.line, this.made] = [line, made];
    for (const other of this.scenes.keys()) setOrRemove(other, "aria-current", other === step ? "step" : "");
    setOrRemove(one(this.root, ".stage"), "data-kind", step ? "" : this.kind);
    this.board.show((step && this.scenes.get(step)) ?? this.start, slides);
  }

  /** @param {number} by so many links of the row, in a circle */
  go(by) {
    const links = all(this.link?.closest(".links") ?? document, ".links a");
    this.link = links.at((links.indexOf(/** @type {HTMLElement} */ (this.link)) + by) % links.length);
    this.link?.closest("details")?.setAttribute("open", "");
    // One Back leaves the examples, however many were seen.
    const [address, isOpen] = [this.link?.getAttribute("href") ?? "#", this.root.classList.contains("open")];
    history[isOpen ? "replaceState" : "pushState"](null, "", address);
    this.open(address.slice(1));
  }

  close() {
    if (!this.root.classList.contains("open")) return;
    history.pushState(null, "", location.pathname);
    this.open("");
  }
}

new InsightsViewer();

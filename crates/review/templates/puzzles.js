// Goes through the puzzles of the page. Users' text is set as text.

/**
 * @typedef {object} Puzzle
 * @property {string} fen
 * @property {string} title the players
 * @property {string} occasion
 * @property {string} theme
 * @property {string} played what happened in the game
 * @property {string | null} task what is asked, if it is not just the best move
 * @property {Question[]} questions
 */

class Puzzles {
  /** @type {Puzzle[]} */
  puzzles = all(document, ".puzzle").map((script) => JSON.parse(script.textContent));
  root = one(document, "main");
  index = 0;
  address = new Address();
  board = new Board(one(this.root, ".board"));
  solver = new Solver(this.root, this.board, (isClean) => this.finish(isClean));
  /** @type {Record<string, string>} `solved` or `helped`, for the FEN of each puzzle that is done */
  results = this.withStorage(() => JSON.parse(localStorage.getItem("lossage puzzles") ?? "")) ?? {};
  links = this.puzzles.map((_, index) => make("a", { href: `#puzzle=${index + 1}` }, String(index + 1)));

  constructor() {
    this.root.hidden = this.puzzles.length === 0;
    one(document, ".none").hidden = !this.root.hidden;
    one(this.root, ".list").append(...this.links);
    /** @type {Record<string, () => void>} */
    const actions = {
      ...this.solver.actions,
      flip: () => this.solver.flip(),
      next: () => this.go(1),
      previous: () => this.go(-1),
    };
    const keys = { ArrowLeft: "back", ArrowRight: "forward", n: "next", p: "previous", f: "flip" };
    if (this.root.hidden) return;
    listenForActions({ ...keys, h: "hint", a: "solution", t: "retry" }, (action) => actions[action]?.());
    this.address.follow((fields) => this.open(Number(fields.get("puzzle")) - 1));
  }

  /**
   * A browser may deny storage to a file, and the results then last only as long as the page.
   * @template T
   * @param {() => T} use
   */
  withStorage(use) {
    try {
      return use();
    } catch {
      return undefined;
    }
  }

  /** @param {number} by */
  go(by) {
    history.pushState(null, "");
    this.open((this.index + by + this.puzzles.length) % this.puzzles.length);
  }

  /** @param {number} index of a puzzle; otherwise the first that is not done is opened */
  open(index) {
    const undone = this.puzzles.findIndex(({ fen }) => !this.results[fen]);
    this.index = this.puzzles[index] ? index : Math.max(0, undone);
    const { title, occasion, task, questions } = /** @type {Puzzle} */ (this.puzzles[this.index]);
    one(this.root, "h1").textContent = `Puzzle ${this.index + 1} of ${this.puzzles.length}`;
    one(this.root, ".occasion").replaceChildren(make("bdi", {}, title), ` · ${occasion}`);
    one(this.root, ".story").hidden = true;
    document.title = `Puzzle ${this.index + 1} · ${title}`;
    this.board.turn(Boolean(questions[0]?.isBlacks));
    this.solver.start(questions, task);
    this.address.write({ puzzle: this.index + 1 });
    this.showResults();
    one(this.root, ".table").scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isClean */
  finish(isClean) {
    const { fen, theme, played } = /** @type {Puzzle} */ (this.puzzles[this.index]);
    this.results[fen] = isClean ? "solved" : "helped";
    this.withStorage(() => localStorage.setItem("lossage puzzles", JSON.stringify(this.results)));
    one(this.root, ".story p").textContent = `Theme: ${theme}. ${played}`;
    one(this.root, ".story").hidden = false;
    one(this.root, ".story button").focus({ preventScroll: true });
    this.showResults();
  }

  showResults() {
    const results = this.puzzles.map(({ fen }) => this.results[fen] ?? "");
    this.links.forEach((link, index) => {
      link.className = results[index] ?? "";
      link.title = { solved: "Solved", helped: "Done, with help or a wrong try" }[link.className] ?? "";
      setOrRemove(link, "aria-current", index === this.index ? "page" : "");
      link.tabIndex = index === this.index ? 0 : -1;
    });
    const [done, solved] = [results.filter(Boolean), results.filter((result) => result === "solved")];
    one(document, ".tally").textContent = `${done.length} done, ${solved.length} at the first try`;
  }
}

new Puzzles();

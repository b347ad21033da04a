// Steps through the games of the page. All text is in the page already, or is set as text.

/**
 * What is known of a game before it is opened.
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} label its line in the menu
 * @property {string[]} players White's and Black's names; empty if unknown
 * @property {[heading: string, moves: [ply: number, name: string][]][][]} habits White's and Black's
 */

/**
 * Puts a game's markup, which the templates wrote, in the place of its packed form.
 * @param {HTMLElement} game
 */
async function unpack(game) {
  const packed = game.querySelector(".packed");
  if (!packed) return;
  const bytes = new Blob([Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0))]);
  packed.outerHTML = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

/** One game. A step is a button that holds a move: of the game, or of a line in one of its notes. */
class Viewer {
  ply = 0;
  isTrying = false;
  /** @type {Set<number>} the errors whose answers have been shown */
  answered = new Set();

  /**
   * @param {HTMLElement} game
   * @param {Report} report
   */
  constructor(game, report) {
    this.game = game;
    this.report = report;
    this.board = new Board(one(game, ".board"));
    this.steps = all(game, ".moves .step");
    this.notes = all(game, ".notes .note");
    this.step = one(game, ".moves .step");
    this.errors = this.steps.flatMap(({ dataset: { kind } }, ply) => (kind && kind !== "praise" ? [ply] : []));
    let board = game.dataset.board ?? "";
    this.boards = this.steps.map(({ dataset }) => {
      board = boardAfter(board, dataset.move ?? "");
      return board;
    });
    /** @type {Record<number, Question>} */
    this.questions = JSON.parse(one(game, ".questions").textContent);
    this.solver = new Solver(game, this.board, () => this.answered.add(this.ply));
    /** @type {Record<string, () => void>} */
    this.actions = {
      first: () => this.goTo(0),
      last: () => this.goTo(this.steps.length - 1),
      back: () => this.move(-1),
      forward: () => this.move(1),
      leave: () => this.goTo(this.ply),
      nextError: () => this.goTo(this.errors.find((ply) => ply > this.ply) ?? this.errors[0] ?? this.ply),
      previousError: () => this.goTo(this.errors.findLast((ply) => ply < this.ply) ?? this.errors.at(-1) ?? this.ply),
      flip: () => {
        this.solver.flip();
        report.sitWith(this.board.isFlipped);
      },
      retry: () => this.tryAgain(),
      solution: () => this.answered.add(this.ply) && this.goTo(this.ply),
    };
    for (const button of all(game, '[data-action$="Error"]')) button.toggleAttribute("disabled", !this.errors.length);
    game.addEventListener("click", ({ target }) => {
      const step = target instanceof Element && target.closest(".moves .step, .notes .step");
      if (!(step instanceof HTMLElement)) return;
      if (this.steps.includes(step)) this.goTo(this.steps.indexOf(step));
      else this.show(step);
    });
    for (const graph of all(game, ".graph")) this.listenToGraph(graph);
  }

  get note() {
    return /** @type {HTMLElement} */ (this.notes[this.ply]);
  }

  /** @param {string} action */
  obey(action) {
    ((this.isTrying && this.solver.actions[action]) || this.actions[action])?.();
  }

  /** @param {HTMLElement} graph */
  listenToGraph(graph) {
    /** @param {MouseEvent} event */
    const follow = ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      const plyWidth = width / (this.steps.length - 1);
      const pointed = (clientX - left) / plyWidth;
      // A dot is wider than a move of a long game.
      const distance = (/** @type {number} */ ply) => Math.abs(ply - pointed) * plyWidth;
      const dots = this.errors.filter((ply) => distance(ply) < 5);
      this.goTo(dots.sort((a, b) => distance(a) - distance(b))[0] ?? Math.round(pointed));
    };
    graph.addEventListener("click", follow);
    graph.addEventListener("pointermove", (event) => event.buttons === 1 && follow(event));
  }

  /** @param {number} by */
  move(by) {
    const run = this.step.closest(".run");
    if (!run) return this.goTo(this.ply + by);
    const steps = all(run, ":scope > .step");
    const next = steps[steps.indexOf(this.step) + by] ?? (by < 0 ? this.replacedBy(run) : undefined);
    if (next) this.show(next);
    else if (by < 0) this.goTo(this.ply);
  }

  /**
   * The move of a variation that a deeper one stands in for.
   * @param {Element} run
   */
  replacedBy(run) {
    let sibling = run.previousElementSibling;
    while (sibling && !sibling.matches(".step")) sibling = sibling.previousElementSibling;
    return /** @type {HTMLElement | null} */ (sibling);
  }

  /**
   * @param {HTMLElement} step of a line
   * @returns {string}
   */
  boardBefore(step) {
    const run = step.closest(".run") ?? step;
    const [steps, replaced] = [all(run, ":scope > .step"), this.replacedBy(run)];
    const start = replaced ? this.boardBefore(replaced) : (this.boards[this.ply - 1] ?? "");
    return steps
      .slice(0, steps.indexOf(step))
      .reduce((board, { dataset }) => boardAfter(board, dataset.move ?? ""), start);
  }

  /** @param {number} ply */
  goTo(ply) {
    const [step, left] = [this.steps[ply], this.steps[this.ply]];
    if (!step || !left) return;
    const [isNext, focused] = [ply === this.ply + 1, document.activeElement];
    this.setTrying(false);
    this.note.hidden = true;
    this.ply = ply;
    this.note.hidden = false;
    const isCovered = ply in this.questions && !this.answered.has(ply) && !this.report.answers.checked;
    this.note.classList.toggle("covered", isCovered);
    // The list is one stop for the Tab key.
    left.removeAttribute("aria-current");
    left.tabIndex = -1;
    step.setAttribute("aria-current", "step");
    (ply > 0 ? step : (this.steps[1] ?? step)).tabIndex = 0;
    if (ply > 1 && this.steps[1]) this.steps[1].tabIndex = -1;
    if (focused === left) step.focus({ preventScroll: true });
    this.show(step, isNext);
    one(this.game, ".notes").scrollTop = 0;
    const x = `${(100 * ply) / (this.steps.length - 1)}%`;
    for (const cursor of all(this.game, ".cursor")) for (const end of ["x1", "x2"]) cursor.setAttribute(end, x);
    // Only the list may scroll: on a phone, scrolling the page would hide the board.
    const list = one(this.game, ".moves");
    const top = step.offsetTop - list.scrollTop;
    if (top < 0 || top + step.offsetHeight > list.clientHeight) list.scrollTop = step.offsetTop - list.clientHeight / 2;
  }

  /**
   * @param {HTMLElement} step
   * @param {boolean} slides
   */
  show(step, slides = step !== this.step) {
    if (this.step.closest(".line")) this.step.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    this.step = step;
    const line = step.closest(".line");
    const { move = "", better, marks, kind, sign, share, score = "" } = step.dataset;
    const board = line ? boardAfter(this.boardBefore(step), move) : (this.boards[this.ply] ?? "");
    setOrRemove(one(this.game, ".stage"), "data-kind", kind);
    this.board.show({ board, move, better: this.note.matches(".covered") ? "" : better, marks, sign }, slides);
    one(this.note, ".score").textContent = score;
    this.showShare(share);
    this.showDetour(line ? `${one(line, "b").textContent}: ${step.textContent}` : "");
    this.report.record();
  }

  /** @param {string} [share] White's part of the bar, if it is known */
  showShare(share) {
    one(this.game, ".bar").classList.toggle("unknown", !share);
    if (share) one(this.game, ".bar div").style.height = `${share}%`;
  }

  /** @param {string} text what the board shows in the place of the game, if anything */
  showDetour(text) {
    one(this.game, ".detour span").textContent = text;
    one(this.game, ".detour").hidden = !text;
    one(this.game, ".legend").hidden = Boolean(text);
  }

  tryAgain() {
    const question = this.questions[this.ply];
    if (!question) return;
    this.setTrying(true);
    this.showShare();
    this.showDetour(`Instead of ${one(this.note, ".name").textContent}`);
    this.solver.start([question]);
    one(this.game, ".board").focus({ preventScroll: true });
    one(this.game, ".table").scrollIntoView({ block: "nearest" });
    this.report.record();
  }

  /** @param {boolean} isTrying */
  setTrying(isTrying) {
    this.isTrying = isTrying;
    this.solver.stop();
    for (const part of all(this.game, ".stepping, .notes")) part.hidden = isTrying;
    for (const part of all(this.game, ".solving, .solver")) part.hidden = !isTrying;
  }
}

/** All the games: the menu, the address, and what recurs among them. */
class Report {
  games = all(document, ".game");
  /** @type {Entry[]} */
  entries = this.games.map((game) => JSON.parse(one(game, ".entry-data").textContent));
  /** @type {Viewer[]} */
  viewers = [];
  index = 0;
  menu = /** @type {HTMLSelectElement} */ (one(document, "#games"));
  answers = /** @type {HTMLInputElement} */ (one(document, "#answers"));
  address = new Address();
  regular = this.mostFrequentPlayer();
  /** The player whose side the reader has turned the board to. */
  chosen = "";
  /** The recurring error whose links are unfolded. */
  unfolded = "";
  /** Keys and addresses wait their turn while a game is unpacked. */
  queue = Promise.resolve();

  constructor() {
    this.menu.append(...this.entries.map(({ label }, index) => new Option(`${index + 1}. ${label}`)));
    this.menu.hidden = this.games.length < 2;
    this.menu.addEventListener("change", () => {
      history.pushState(null, "");
      const fields = new URLSearchParams({ game: String(this.menu.selectedIndex + 1) });
      this.inTurn(() => this.open(fields));
    });
    this.answers.addEventListener("change", () => this.viewer?.goTo(this.viewer.ply));
    document.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".summary a")) scrollTo(0, 0);
    });
    const keys = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "previousError", ArrowDown: "nextError" };
    const more = { Home: "first", End: "last", Escape: "leave", f: "flip", t: "retry", h: "hint", a: "solution" };
    listenForActions({ ...keys, ...more }, (action) => this.inTurn(() => this.viewer?.obey(action)));
    this.address.follow((fields) => this.inTurn(() => this.open(fields)));
  }

  /** @param {() => void | Promise<void>} task */
  inTurn(task) {
    this.queue = this.queue.then(task).catch(reportError);
  }

  get viewer() {
    return this.viewers[this.index];
  }

  get players() {
    return this.entries[this.index]?.players ?? [];
  }

  mostFrequentPlayer() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const name of this.entries.flatMap(({ players }) => players)) counts.set(name, (counts.get(name) ?? 0) + 1);
    const people = [...counts].filter(([name]) => name && !name.startsWith("Lossage"));
    return people.sort(([, a], [, b]) => b - a)[0]?.[0] ?? "";
  }

  /** Whether the reader has, as far as can be told, the black men in this game. */
  isBlacks() {
    const known = [this.chosen, this.regular].find((name) => name && this.players.includes(name));
    return known ? this.players[0] !== known : Boolean(this.players[0]?.startsWith("Lossage"));
  }

  /** @param {boolean} isBlacks */
  sitWith(isBlacks) {
    this.chosen = this.players[Number(isBlacks)] ?? "";
    this.record();
  }

  /** @param {URLSearchParams} fields */
  async open(fields) {
    const number = (/** @type {string} */ name, /** @type {number} */ most) =>
      Math.max(0, Math.min(Math.trunc(Number(fields.get(name))) || 0, most));
    const index = Math.max(1, number("game", this.games.length)) - 1;
    const game = this.games[index];
    if (!game) return;
    document.body.ariaBusy = "true";
    await unpack(game);
    document.body.ariaBusy = null;
    this.viewer?.setTrying(false);
    for (const other of this.games) other.hidden = other !== game;
    this.index = this.menu.selectedIndex = index;
    document.title = `${this.entries[index]?.title} · Game review`;
    this.viewers[index] ??= new Viewer(game, this);
    const [viewer, side] = [this.viewers[index], fields.get("side")];
    if (side) this.chosen = this.players[Number(side === "black")] ?? "";
    if (fields.has("answers")) this.answers.checked = true;
    viewer.board.turn(side ? side === "black" : this.isBlacks());
    const ply = number("ply", viewer.steps.length - 1);
    if (fields.has("seen")) viewer.answered.add(ply);
    viewer.goTo(ply);
    const step = all(viewer.note, ".step")[number("step", Infinity) - 1];
    if (step) viewer.show(step, false);
    if (fields.has("try")) viewer.tryAgain();
    all(game, ".overall").forEach((list, side) => void this.listRecurring(list, this.players[side] ?? ""));
  }

  record() {
    if (!this.viewer) return;
    const { ply, note, step, board, answered, isTrying } = this.viewer;
    this.address.write({
      game: this.index + 1,
      ply,
      step: isTrying ? 0 : all(note, ".step").indexOf(step) + 1,
      side: board.isFlipped ? "black" : "white",
      seen: Number(answered.has(ply)),
      try: Number(isTrying),
      answers: Number(this.answers.checked),
    });
  }

  /**
   * Lists the errors that recur in the games of one player. Each unfolds into links.
   * @param {HTMLElement} list
   * @param {string} player
   */
  listRecurring(list, player) {
    /** @type {Map<string, { game: number, ply: number, name: string }[]>} */
    const places = new Map();
    let games = 0;
    this.entries.forEach(({ players, habits }, index) => {
      const own = player ? habits[players.indexOf(player)] : undefined;
      games += own ? 1 : 0;
      for (const [heading, moves] of own ?? []) {
        if (!places.has(heading)) places.set(heading, []);
        places.get(heading)?.push(...moves.map(([ply, name]) => ({ game: index + 1, ply, name })));
      }
    });
    const recurring = [...places].filter(([, moves]) => moves[0]?.game !== moves.at(-1)?.game);
    recurring.sort(([, a], [, b]) => b.length - a.length);
    const rows = recurring.slice(0, 8).map(([heading, moves]) => {
      const [key, links] = [`${player}: ${heading}`, make("p", {})];
      const row = make(
        "details",
        { open: key === this.unfolded },
        make("summary", {}, `${heading} (${moves.length})`),
        links,
      );
      row.addEventListener("toggle", () => {
        if (row.hasAttribute("open")) this.unfolded = key;
        else if (this.unfolded === key) this.unfolded = "";
        const link = (/** @type {(typeof moves)[number]} */ { game, ply, name }) =>
          make("a", { href: `#game=${game}&ply=${ply}` }, `Game ${game}, ${name}`);
        links.replaceChildren(...moves.map(link));
      });
      return row;
    });
    list.replaceChildren(make("h3", {}, `In all ${games} games of this player`), ...rows);
    list.hidden = rows.length === 0;
  }
}

new Report();

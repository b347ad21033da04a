// Steps through the games of the page. All text is in the page already, or is set as text.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function one(parent, selector) {
  const element = parent.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** One game. A step is a button that holds a position: a move of the game, or of a line in one of its notes. */
class Viewer {
  ply = 0;

  /** @param {HTMLElement} game */
  constructor(game) {
    this.game = game;
    this.board = new Board(one(game, ".board"));
    this.steps = all(game, ".moves .step");
    this.notes = all(game, ".note");
    this.step = one(game, ".moves .step");
    /** @type {Record<string, () => void>} */
    this.actions = {
      first: () => this.goTo(0),
      last: () => this.goTo(this.steps.length - 1),
      back: () => this.move(-1),
      forward: () => this.move(1),
      leaveLine: () => this.goTo(this.ply),
      nextError: () => this.goTo(this.errors().find((ply) => ply > this.ply) ?? this.errors()[0] ?? this.ply),
      previousError: () => this.goTo(this.errors().findLast((ply) => ply < this.ply) ?? this.ply),
      flip: () => {
        this.board.isFlipped = game.classList.toggle("flipped");
        this.show(this.step);
      },
    };
    one(game, '[data-action="nextError"]').toggleAttribute("disabled", this.errors().length === 0);
    game.addEventListener("click", ({ target }) => this.press(target instanceof Element && target.closest("button")));
    this.listenToGraph(one(game, ".graph"));
    for (const summary of all(game, ".summary[data-player]")) addHabitsOfAllGames(summary);
    this.goTo(0);
  }

  errors() {
    return this.steps.flatMap((step, ply) => (step.dataset.kind ? [ply] : []));
  }

  /** @param {HTMLElement | null | false} button */
  press(button) {
    if (!button) return;
    const { action, ply } = button.dataset;
    if (action) this.actions[action]?.();
    else if (ply) {
      this.goTo(Number(ply));
      one(this.game, ".stage").scrollIntoView({ block: "nearest" });
    } else if (this.steps.includes(button)) this.goTo(this.steps.indexOf(button));
    else this.show(button);
  }

  /** @param {HTMLElement} graph */
  listenToGraph(graph) {
    /** @param {MouseEvent} event */
    const follow = ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      const plyWidth = width / Math.max(1, this.steps.length - 1);
      const pointed = (clientX - left) / plyWidth;
      // A dot is wider than a move of a long game.
      const distance = (/** @type {number} */ ply) => Math.abs(ply - pointed) * plyWidth;
      const dots = this.errors().filter((ply) => distance(ply) < 5);
      this.goTo(dots.sort((a, b) => distance(a) - distance(b))[0] ?? Math.round(pointed));
    };
    graph.addEventListener("click", follow);
    graph.addEventListener("pointermove", (event) => event.buttons === 1 && follow(event));
  }

  /** @param {number} by */
  move(by) {
    const line = this.step.closest(".line");
    if (!line) return this.goTo(this.ply + by);
    const steps = all(line, ".step");
    const next = steps[steps.indexOf(this.step) + by];
    if (next) this.show(next);
    else if (by < 0) this.goTo(this.ply);
  }

  /** @param {number} ply */
  goTo(ply) {
    const step = this.steps[ply];
    if (!step) return;
    const isNext = ply === this.ply + 1;
    this.notes.forEach((note, index) => {
      note.hidden = index !== ply;
    });
    this.ply = ply;
    this.show(step, isNext);
    one(this.game, ".bar div").style.height = `${step.dataset.share}%`;
    const x = `${(100 * ply) / Math.max(1, this.steps.length - 1)}%`;
    for (const end of ["x1", "x2"]) one(this.game, ".cursor").setAttribute(end, x);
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
    this.step.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    this.step = step;
    const { board = "", move = "", better = "", marks = "", kind } = step.dataset;
    const sign = (kind && step.querySelector(".sign")?.textContent) || "";
    const { dataset } = one(this.game, ".stage");
    if (kind) dataset.kind = kind;
    else delete dataset.kind;
    this.board.show({ board, move, better, marks, sign }, slides);
  }
}

/**
 * Says what recurs over all the games of one player in the page.
 * @param {HTMLElement} summary
 */
function addHabitsOfAllGames(summary) {
  const games = all(document, ".summary").filter((other) => other.dataset.player === summary.dataset.player);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const habit of games.flatMap((game) => all(game, ".habit"))) {
    const times = habit.nextElementSibling?.childElementCount ?? 0;
    counts.set(habit.textContent, (counts.get(habit.textContent) ?? 0) + times);
  }
  const recurring = [...counts].filter(([, times]) => times > 1).sort(([, a], [, b]) => b - a);
  if (games.length < 2 || recurring.length === 0) return;
  const list = recurring.slice(0, 5).map(([habit, times]) => `${habit.toLowerCase()} (${times})`);
  const textContent = `In all ${games.length} games of this player: ${list.join(", ")}.`;
  summary.append(Object.assign(document.createElement("p"), { className: "hint overall", textContent }));
}

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousError",
  ArrowDown: "nextError",
  Home: "first",
  End: "last",
  Escape: "leaveLine",
  f: "flip",
  F: "flip",
};

function start() {
  const games = all(document, ".game");
  const chooser = /** @type {HTMLSelectElement} */ (one(document, "#games"));
  /** @type {Viewer[]} */
  const viewers = [];
  const choose = () => {
    games.forEach((game, index) => {
      game.hidden = index !== chooser.selectedIndex;
      if (game.hidden) return;
      viewers[index] ??= new Viewer(game);
      document.title = `${game.dataset.title} · Game review`;
    });
  };
  for (const [index, game] of games.entries()) chooser.add(new Option(`${index + 1}. ${game.dataset.title}`));
  chooser.hidden = games.length < 2;
  chooser.addEventListener("change", choose);
  document.addEventListener("keydown", (event) => {
    const action = viewers[chooser.selectedIndex]?.actions[KEYS[event.key] ?? ""];
    const isForTheChooser = event.target === chooser && !["ArrowLeft", "ArrowRight"].includes(event.key);
    if (!action || isForTheChooser || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  choose();
}

start();

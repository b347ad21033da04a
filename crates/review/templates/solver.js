// Lets the reader find moves. The page holds a judged try for every legal move, so it needs no rules of chess.

/**
 * A line is words such as `Nf3:g1f3`, and the try is its first move. The chances are the solver's, in percent.
 * @typedef {[grade: "solution" | "equal" | "wrong", chances: number, line: string, text: string]} Try
 */

/**
 * One turn of the solver.
 * @typedef {object} Question
 * @property {Scene} scene
 * @property {boolean} isBlacks
 * @property {number} number the number of the move
 * @property {string[]} hints the theme, the man and the move
 * @property {Try[]} tries the solution comes first, and the second move of its line leads to the next question
 */

/** @param {string} line */
function movesOf(line) {
  return line.split(" ").map((word) => {
    const [name = "", move = ""] = word.split(":");
    return { name, move };
  });
}

/** Takes a move by two taps, by dragging, or by the arrow keys and Enter. */
class MoveInput {
  /** @type {Record<string, [number, number]>} */
  static ARROWS = { ArrowLeft: [-100, 0], ArrowRight: [100, 0], ArrowUp: [0, -100], ArrowDown: [0, 100] };
  /** @type {Record<string, string>} */
  static NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
  /** @type {string[]} the legal moves; none while no move is asked for */
  moves = [];
  picked = "";
  hinted = "";
  cursor = "e4";
  isDragging = false;

  /**
   * @param {Board} board
   * @param {(move: string) => void} onMove
   */
  constructor(board, onMove) {
    this.board = board;
    this.onMove = onMove;
    this.svg = /** @type {SVGElement} */ (board.svg);
    this.chooser = make("div", { className: "promotion", hidden: true, role: "group", ariaLabel: "Promote to" });
    this.voice = make("p", { className: "unseen", ariaLive: "polite" });
    this.svg.after(this.chooser, this.voice);
    this.svg.addEventListener("pointerdown", (event) => this.grab(event));
    this.svg.addEventListener("pointermove", (event) => this.drag(event));
    this.svg.addEventListener("pointerup", (event) => this.drop(this.board.squareAt(this.point(event))));
    this.svg.addEventListener("pointercancel", () => this.drop(""));
    this.svg.addEventListener("keydown", (event) => this.obey(event.key) && event.preventDefault());
    this.chooser.addEventListener("keydown", (event) => this.obeyInChooser(event.key) && event.preventDefault());
  }

  /**
   * @param {string[]} moves
   * @param {string} hinted a square to ring
   */
  offer(moves, hinted = "") {
    Object.assign(this, { moves, hinted, picked: "", isDragging: false });
    this.chooser.hidden = true;
    this.svg.classList.toggle("open", moves.length > 0);
    this.svg.setAttribute("tabindex", moves.length > 0 ? "0" : "-1");
    this.svg.setAttribute("role", moves.length > 0 ? "application" : "img");
    this.paint();
  }

  paint() {
    for (const old of all(this.svg, ".picked, .target, .hinted, .focus")) old.remove();
    if (this.moves.length === 0) return;
    const men = menOf(this.board.scene.board);
    const ring = (/** @type {string} */ square, /** @type {number} */ r, /** @type {string} */ kind) => {
      const { x, y } = this.board.corner(square);
      draw(this.svg, "circle", { cx: x + 50, cy: y + 50, r, class: kind, "data-square": square });
    };
    if (this.hinted) ring(this.hinted, 45, "hinted");
    if (this.picked) {
      const tint = draw(this.svg, "rect", { ...this.board.corner(this.picked), width: 100, height: 100 });
      tint.classList.add("picked");
      this.svg.querySelector(".man")?.before(tint);
      const targets = this.moves.filter((move) => move.startsWith(this.picked)).map((move) => move.slice(2, 4));
      for (const to of new Set(targets)) men.get(to) === " " ? ring(to, 15, "target") : ring(to, 45, "target capture");
    }
    const { x, y } = this.board.corner(this.cursor);
    draw(this.svg, "rect", { x: x + 4, y: y + 4, width: 92, height: 92, class: "focus" });
  }

  /** @param {PointerEvent} event */
  point({ clientX, clientY }) {
    const { left, top, width } = this.svg.getBoundingClientRect();
    return { x: ((clientX - left) * 800) / width, y: ((clientY - top) * 800) / width };
  }

  /** @param {PointerEvent} event */
  grab(event) {
    if (event.button !== 0 || this.moves.length === 0) return;
    this.svg.classList.remove("keyed");
    this.touch(this.board.squareAt(this.point(event)));
    this.isDragging = this.picked !== "";
    if (!this.isDragging) return;
    this.svg.setPointerCapture(event.pointerId);
    this.svg.append(this.pickedMan());
  }

  pickedMan() {
    return one(this.svg, `.man[data-square="${this.picked}"]`);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!this.isDragging) return;
    const [{ x, y }, home] = [this.point(event), this.board.corner(this.picked)];
    this.pickedMan().setAttribute("transform", `translate(${x - home.x - 50} ${y - home.y - 50})`);
  }

  /** @param {string} square */
  drop(square) {
    if (!this.isDragging) return;
    this.isDragging = false;
    this.pickedMan().removeAttribute("transform");
    if (square !== this.picked) this.moveTo(square);
  }

  /** @param {string} square */
  touch(square) {
    if (!square || this.moveTo(square)) return;
    this.picked = this.moves.some((move) => move.startsWith(square)) ? square : "";
    this.cursor = square;
    this.paint();
  }

  /**
   * A king castles by going to its rook, or to its square if no plain move leads there.
   * @param {string} square
   */
  moveTo(square) {
    const own = this.moves.filter((move) => this.picked && square !== this.picked && move.startsWith(this.picked));
    const plain = own.filter((move) => move.length < 8 && move.slice(2, 4) === square);
    const move = plain[0] ?? own.find((move) => move.length === 8 && [2, 4].includes(move.indexOf(square || "-", 2)));
    if (plain.length > 1) this.askPromotion(this.picked + square);
    else if (move) this.onMove(move);
    return move !== undefined;
  }

  /** @param {string} move */
  askPromotion(move) {
    const buttons = [..."qrbn"].map((letter) => {
      const button = make("button", { type: "button", ariaLabel: MoveInput.NAMES[letter], value: letter });
      const svg = button.appendChild(draw(this.svg, "svg", { viewBox: "0 0 100 100" }));
      draw(svg, "use", { href: `#${letter}`, class: `man ${move.endsWith("8") ? "white" : "black"}` });
      return button;
    });
    // The tap that opens the chooser ends in a click, which must not choose.
    let isMeant = false;
    this.chooser.onpointerdown = () => {
      isMeant = true;
    };
    this.chooser.onclick = ({ target, detail }) => {
      if (detail > 0 && !isMeant) return;
      const letter = target instanceof Element && target.closest("button")?.value;
      this.closeChooser();
      if (letter) this.onMove(move + letter);
    };
    this.chooser.replaceChildren(...buttons);
    this.chooser.hidden = false;
    buttons[0]?.focus();
  }

  closeChooser() {
    this.offer(this.moves, this.hinted);
    this.svg.focus({ preventScroll: true });
  }

  /** @param {string} key */
  obeyInChooser(key) {
    const { nextElementSibling, previousElementSibling } = document.activeElement ?? this.chooser;
    const neighbour = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
    const named = all(this.chooser, "button").find((button) => button.getAttribute("value") === key.toLowerCase());
    if (neighbour instanceof HTMLElement) neighbour.focus();
    if (key === "Escape") this.closeChooser();
    named?.click();
    return named !== undefined || key === "Escape" || key in MoveInput.ARROWS;
  }

  /** @param {string} key */
  obey(key) {
    const arrow = MoveInput.ARROWS[key];
    if (this.moves.length === 0) return false;
    if (arrow) {
      const { x, y } = this.board.corner(this.cursor);
      this.cursor = this.board.squareAt({ x: x + arrow[0], y: y + arrow[1] }) || this.cursor;
    } else if (key === "Enter" || key === " ") this.touch(this.cursor);
    else if (key === "Escape" && this.picked) this.picked = "";
    else return false;
    const letter = menOf(this.board.scene.board).get(this.cursor) ?? " ";
    const man = letter === " " ? "" : `, ${letter < "a" ? "white" : "black"} ${MoveInput.NAMES[letter.toLowerCase()]}`;
    this.voice.textContent = this.cursor + man + (this.picked === this.cursor ? ", picked up" : "");
    this.svg.classList.add("keyed");
    this.paint();
    return true;
  }
}

/** Asks the questions of a puzzle one after another, in the markup of `parts.html`. */
// biome-ignore lint/correctness/noUnusedVariables: each page's own script follows in the same module
class Solver {
  /** How long a move stands before the reply to it, in milliseconds. */
  static PAUSE = 550;
  /** @type {Question[]} */
  questions = [];
  /** @type {string | null} */
  task = null;
  turn = 0;
  hints = 0;
  /** @type {"asking" | "refuting" | "replying" | "done"} */
  state = "done";
  /** No try was wrong, and no help was taken. */
  isClean = true;
  /** @type {{ button: HTMLElement, scene: Scene }[]} the line under the feedback */
  steps = [];
  step = -1;
  timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {(isClean: boolean) => void} onEnd
   */
  constructor(root, board, onEnd) {
    this.root = root;
    this.board = board;
    this.onEnd = onEnd;
    // A touch of the board takes a wrong try back. It is heard first, so that it can go on to pick up a man.
    board.svg.addEventListener("pointerdown", () => this.state === "refuting" && this.ask());
    board.svg.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter" && this.state === "refuting") this.ask();
    });
    this.input = new MoveInput(board, (move) => this.attempt(move));
    this.field = /** @type {HTMLInputElement} */ (one(root, ".entry input"));
    /** @type {Record<string, () => void>} */
    this.actions = {
      hint: () => this.hint(),
      solution: () => this.giveUp(),
      retry: () =>
        this.state === "done" ? this.start(this.questions, this.task) : this.state === "refuting" && this.ask(),
      back: () => this.showStep(this.step - 1),
      forward: () => this.showStep(this.step + 1),
    };
    one(root, ".entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.type(this.field.value);
    });
  }

  get question() {
    return /** @type {Question} */ (this.questions[this.turn]);
  }

  /**
   * @param {Question[]} questions
   * @param {string | null} task
   */
  start(questions, task = null) {
    Object.assign(this, { questions, task, turn: 0, hints: 0, isClean: true });
    this.ask();
  }

  stop() {
    this.enter("done");
  }

  /** @param {Solver["state"]} state */
  enter(state) {
    clearTimeout(this.timer);
    this.state = state;
    this.input.offer([]);
    one(this.root, ".entry").hidden = state === "done";
    const isOff = { hint: state === "done", solution: state === "done", retry: state === "asking" };
    const focused = document.activeElement;
    for (const [action, off] of Object.entries(isOff)) {
      const button = one(this.root, `.solving [data-action="${action}"]`);
      button.toggleAttribute("disabled", off);
      if (off && button === focused) this.input.svg.focus({ preventScroll: true });
    }
  }

  /** @param {string} praise for the move before */
  ask(praise = "", slides = false) {
    const { scene, isBlacks, hints, tries } = this.question;
    const moves = tries.map(([, , line]) => movesOf(line)[0]?.move ?? "");
    this.enter("asking");
    const task = this.turn > 0 ? "Go on: find the next move." : (this.task ?? "Find the best move.");
    const given = hints.slice(0, this.hints).join(" ");
    this.say("", `${isBlacks ? "Black" : "White"} to move`, "", given || `${praise} ${task}`);
    this.draw({ ...scene, better: this.hints > 2 ? moves[0] : "" }, "", slides);
    this.input.offer(moves, this.hints === 2 ? moves[0]?.slice(0, 2) : "");
  }

  /** Turns the board with all that is drawn on it. */
  flip() {
    this.input.drop("");
    this.board.turn(!this.board.isFlipped);
    this.input.paint();
  }

  hint() {
    if (this.state === "done" || this.state === "replying") return;
    this.hints = Math.min(this.hints + 1, this.question.hints.length);
    this.isClean = false;
    this.ask();
  }

  giveUp() {
    if (this.state === "done") return;
    this.isClean = false;
    this.finish("Solution");
  }

  /** @param {string} text in algebraic notation or in coordinates */
  type(text) {
    if (this.state === "replying" || !text.trim()) return;
    const bare = (/** @type {string} */ name) => name.replaceAll("0", "O").replace(/^\s*\d+\.+|[\sx+#=!?-]/g, "");
    const [typed, legal] = [bare(text), this.question.tries.flatMap(([, , line]) => movesOf(line).slice(0, 1))];
    const lower = typed.toLowerCase();
    const coordinates = (/** @type {string} */ move) =>
      move.length === 8 ? [move.slice(0, 4), move.slice(0, 2) + move.slice(4, 6)] : [move];
    const found =
      legal.find(({ name }) => bare(name) === typed) ??
      legal.find(({ name, move }) => bare(name).toLowerCase() === lower || move === lower) ??
      legal.find(({ move }) => coordinates(move).includes(lower));
    this.field.value = "";
    if (found) return this.attempt(found.move);
    this.ask();
    one(this.root, ".feedback .lesson").textContent = `“${text.trim()}” names no legal move here, or more than one.`;
  }

  /** @param {string} move */
  attempt(move) {
    const { tries } = this.question;
    const found = tries.find(([, , line]) => movesOf(line)[0]?.move === move);
    if (!found) return;
    const [grade, chances, line, text] = found;
    const name = `${this.number(this.question, 0)}${movesOf(line)[0]?.name}`;
    if (grade === "wrong") {
      this.isClean = false;
      this.enter("refuting");
      const best = tries[0]?.[1] ?? 0;
      const fall = best - chances > 2 ? `Your chances: about ${chances}%, against ${best}% with the best move. ` : "";
      this.say("wrong", name, "Not the best", text, `${fall}Touch the board to try again.`);
      this.showLine("Then", this.question, line, 0, "×");
      this.timer = window.setTimeout(() => this.showStep(1), Solver.PAUSE);
    } else if (grade === "equal") {
      this.enter("done");
      this.say("right", name, "Just as good", text);
      this.showLine("Line", this.question, line, 0, "✓");
      this.onEnd(this.isClean);
    } else if (this.turn + 1 < this.questions.length) {
      this.enter("replying");
      this.say("right", name, "Right", "");
      this.draw({ board: boardAfter(this.question.scene.board, move), move, sign: "✓" }, "right", false);
      const reply = `${name} is right. The reply is ${this.number(this.question, 1)}${movesOf(line)[1]?.name}.`;
      [this.turn, this.hints] = [this.turn + 1, 0];
      this.timer = window.setTimeout(() => this.ask(reply, true), Solver.PAUSE);
    } else this.finish("Solved");
  }

  /** @param {string} verdict */
  finish(verdict) {
    const first = /** @type {Question} */ (this.questions[0]);
    const words = this.questions.flatMap(({ tries }, turn) => {
      const line = tries[0]?.[2].split(" ") ?? [];
      return turn + 1 < this.questions.length ? line.slice(0, 2) : line;
    });
    const line = words.join(" ");
    this.enter("done");
    this.say("right", `${this.number(first, 0)}${movesOf(line)[0]?.name}`, verdict, first.tries[0]?.[3] ?? "");
    this.showLine("Line", first, line, 2 * this.turn, verdict === "Solved" ? "✓" : "");
    this.onEnd(this.isClean);
  }

  /**
   * The number before the move that comes so many plies after a question.
   * @param {Question} question
   * @param {number} plies
   */
  number({ number, isBlacks }, plies) {
    const ply = plies + Number(isBlacks);
    return `${number + (ply >> 1)}${ply % 2 ? "..." : "."}\u00a0`;
  }

  /**
   * @param {string} kind
   * @param {string} heading
   * @param {string} verdict
   * @param {string} text
   */
  say(kind, heading, verdict, text, aside = "") {
    const badge = verdict ? [" ", make("span", { className: "verdict" }, verdict)] : [];
    one(this.root, ".feedback").replaceChildren(
      make("h2", {}, heading, ...badge),
      make("p", { className: "lesson" }, text.trim().replace(/(\d\.+) (?=\w+[\d-])/g, "$1\u00a0")),
      make("p", { className: "hint", hidden: !aside }, aside),
    );
    setOrRemove(one(this.root, ".solver .note"), "data-kind", kind);
    one(this.root, ".solver").scrollTop = 0;
    this.steps = [];
  }

  /**
   * @param {string} heading
   * @param {Question} question where the line starts
   * @param {string} line
   * @param {number} shown the move that the board shows, and that gets the sign
   * @param {string} sign
   */
  showLine(heading, question, line, shown, sign) {
    let { board } = question.scene;
    this.steps = movesOf(line).map(({ name, move }, index) => {
      board = boardAfter(board, move);
      const number = index === 0 || (index + Number(question.isBlacks)) % 2 === 0 ? this.number(question, index) : "";
      const properties = { type: "button", className: "step", tabIndex: index === 0 ? 0 : -1 };
      const button = make("button", { ...properties, onclick: () => this.showStep(index) }, number + name);
      return { button, scene: { board, move, sign: index === shown ? sign : "" } };
    });
    const moves = make("span", {}, ...this.steps.flatMap(({ button }) => [button, " "]));
    const paragraph = make("p", { className: "line", hidden: this.steps.length < 2 }, make("b", {}, heading), moves);
    one(this.root, ".feedback .lesson").after(paragraph);
    this.showStep(shown, false);
  }

  /** @param {number} index */
  showStep(index, slides = true) {
    const step = this.steps[index];
    if (!step) return;
    clearTimeout(this.timer);
    this.step = index;
    for (const { button } of this.steps) setOrRemove(button, "aria-current", button === step.button ? "step" : "");
    this.draw(step.scene, step.scene.sign ? (this.state === "refuting" ? "wrong" : "right") : "", slides);
  }

  /**
   * @param {Scene} scene
   * @param {string} kind
   * @param {boolean} slides
   */
  draw(scene, kind, slides) {
    setOrRemove(one(this.root, ".stage"), "data-kind", kind);
    this.board.show(scene, slides);
  }
}

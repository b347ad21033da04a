// Draws a position. A square is 100 units wide.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script follows in the same module

/**
 * A move is written `g1f3` or `e7e8q`. Castling is the king's move and then the rook's: `e1g1h1f1`.
 * @typedef {object} Scene
 * @property {string} board the first field of FEN
 * @property {string} [move] the move that led here
 * @property {string} [better] a move that is drawn as a green arrow
 * @property {string} [marks] words such as `c3:pinned`
 * @property {string} [sign] the glyph of the move
 */

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, name, attributes) {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  return parent.appendChild(element);
}

/** @param {string} board */
function menOf(board) {
  const cells = board.replace(/\d/g, (run) => " ".repeat(Number(run))).replaceAll("/", "");
  return new Map([...cells].map((letter, index) => ["abcdefgh".charAt(index % 8) + (8 - (index >> 3)), letter]));
}

/**
 * The board after a legal move, or after a null move, which is empty.
 * @param {string} board
 * @param {string} move
 */
function boardAfter(board, move) {
  const men = menOf(board);
  const [from, to, rookFrom, rookTo] = move.match(/[a-h][1-8]/g) ?? [];
  if (!from || !to) return board;
  const [man = " ", rook = " "] = [men.get(from), men.get(rookFrom ?? "")];
  if (/p/i.test(man) && men.get(to) === " ") men.set(to.charAt(0) + from.charAt(1), " ");
  men.set(from, " ");
  if (rookFrom && rookTo) men.set(rookFrom, " ").set(rookTo, rook);
  const promoted = man === "P" ? move.slice(4).toUpperCase() : move.slice(4);
  return [...men.set(to, move.length === 5 ? promoted : man).values()].join("");
}

class Board {
  isFlipped = false;
  /** @type {Scene} */
  scene = { board: "" };

  /** @param {Element} svg */
  constructor(svg) {
    this.svg = svg;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} slides whether the man that moved is seen to move
   */
  show(scene, slides = false) {
    this.scene = scene;
    const { board, move = "", better = "", marks = "", sign = "" } = scene;
    const [from, to] = [move.slice(0, 2), move.slice(2, 4)];
    const marked = marks.split(" ").map((word) => ({ square: word.slice(0, 2), kind: word.slice(3) }));
    const men = menOf(board);
    this.svg.replaceChildren();
    for (const square of men.keys()) this.square(square);
    for (const square of move ? [from, to] : []) this.fill(square, "trail");
    for (const { square } of marked.filter(({ kind }) => kind === "check")) this.fill(square, "check");
    // An arrow that is only a reminder stays under the men.
    if (move && !sign) this.arrow(move, "played");
    for (const [square, letter] of men) {
      const man = letter !== " " && this.man(letter, square);
      if (man && slides && square === to) this.slide(man, from, to);
    }
    if (move && sign) this.arrow(move, "played");
    if (better) this.arrow(better, "better");
    this.marks(marked.filter(({ kind }) => kind && kind !== "check"));
    if (move && sign) this.badge(to, sign);
  }

  /** @param {boolean} isFlipped whether Black is at the bottom */
  turn(isFlipped) {
    this.isFlipped = isFlipped;
    this.svg.parentElement?.classList.toggle("flipped", isFlipped);
    this.show(this.scene);
  }

  /**
   * The square under a point of the drawing, or nothing beside the board.
   * @param {{ x: number, y: number }} point
   */
  squareAt({ x, y }) {
    if (Math.min(x, y) < 0 || Math.max(x, y) >= 800) return "";
    const [column, row] = [Math.floor(x / 100), Math.floor(y / 100)];
    return this.isFlipped ? "hgfedcba".charAt(column) + (row + 1) : "abcdefgh".charAt(column) + (8 - row);
  }

  /** @param {string} square */
  corner(square) {
    const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
    return this.isFlipped ? { x: 700 - 100 * file, y: 100 * rank } : { x: 100 * file, y: 700 - 100 * rank };
  }

  /**
   * @param {string} square
   * @param {string} kind
   */
  fill(square, kind) {
    draw(this.svg, "rect", { ...this.corner(square), width: 100, height: 100, class: kind });
  }

  /** @param {string} square */
  square(square) {
    const { x, y } = this.corner(square);
    this.fill(square, (x + y) % 200 === 0 ? "light" : "dark");
    if (x === 0) draw(this.svg, "text", { x: 4, y: y + 21 }).textContent = square.charAt(1);
    if (y === 700) draw(this.svg, "text", { x: x + 84, y: 794 }).textContent = square.charAt(0);
  }

  /**
   * @param {string} letter
   * @param {string} square
   */
  man(letter, square) {
    const side = letter === letter.toUpperCase() ? "white" : "black";
    const href = `#${letter.toLowerCase()}`;
    return draw(this.svg, "use", { ...this.corner(square), href, class: `man ${side}`, "data-square": square });
  }

  /**
   * @param {Element} man
   * @param {string} from
   * @param {string} to
   */
  slide(man, from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [this.corner(from), this.corner(to)];
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    man.animate({ transform }, { duration: 140, easing: "ease-out" });
  }

  /**
   * @param {string} move
   * @param {string} kind
   */
  arrow(move, kind) {
    const [from, to] = [this.corner(move.slice(0, 2)), this.corner(move.slice(2, 4))];
    const [tail, tip] = [22, Math.hypot(to.x - from.x, to.y - from.y) - 20];
    // In Chess960 a king may castle without moving.
    if (tip < tail) return;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    draw(this.svg, "path", {
      d: `M${tail} -7H${tip - 30}V-20L${tip} 0L${tip - 30} 20V7H${tail}z`,
      transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`,
      class: `arrow ${kind}`,
      "data-move": move.slice(0, 4),
    });
  }

  /** @param {{ square: string, kind: string }[]} marks */
  marks(marks) {
    marks.forEach(({ square, kind }, index) => {
      const { x, y } = this.corner(square);
      const earlier = marks.slice(0, index).filter((mark) => mark.square === square).length;
      const place = { x: x + 18, y: y + 18 + 32 * earlier, "data-square": square };
      draw(draw(this.svg, "use", { ...place, href: `#${kind}`, class: `mark ${kind}` }), "title", {}).textContent =
        kind;
    });
  }

  /**
   * @param {string} square
   * @param {string} sign
   */
  badge(square, sign) {
    const { x, y } = this.corner(square);
    const transform = `translate(${Math.min(x + 88, 779)} ${Math.max(y + 12, 21)})`;
    const badge = draw(this.svg, "g", { class: "badge", transform });
    draw(badge, "circle", { r: 19 });
    draw(badge, "text", {}).textContent = sign;
  }
}

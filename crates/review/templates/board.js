// Draws a position. A square is 100 units wide.

/**
 * @typedef {object} Scene
 * @property {string} board the first field of FEN
 * @property {string} move from square to square, or empty
 * @property {string} better likewise
 * @property {string} marks words such as `c3:pinned`
 * @property {string} sign the glyph of the move, or empty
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
  return [...cells].map((letter, index) => ({ letter, square: "abcdefgh".charAt(index % 8) + (8 - (index >> 3)) }));
}

// biome-ignore lint/correctness/noUnusedVariables: report.js follows in the same script
class Board {
  isFlipped = false;

  /** @param {Element} svg */
  constructor(svg) {
    this.svg = svg;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} slides whether the man that moved is seen to move
   */
  show({ board, move, better, marks, sign }, slides) {
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    const marked = marks.split(" ").map((word) => ({ square: word.slice(0, 2), kind: word.slice(3) }));
    const men = menOf(board);
    this.svg.replaceChildren();
    for (const { square } of men) this.square(square);
    for (const square of move ? [from, to] : []) this.fill(square, "trail");
    for (const { square } of marked.filter(({ kind }) => kind === "check")) this.fill(square, "check");
    // An arrow that is only a reminder stays under the men.
    if (move && !better) this.arrow(move, "played");
    for (const { letter, square } of men.filter(({ letter }) => letter !== " ")) {
      const man = this.man(letter, square);
      if (slides && square === to) this.slide(man, from, to);
    }
    if (better) {
      this.arrow(move, "played");
      this.arrow(better, "better");
    }
    this.marks(marked.filter(({ kind }) => kind && kind !== "check"));
    if (sign) this.badge(to, sign);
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
    const [shade, ink] = (x + y) % 200 === 0 ? ["light", "dark"] : ["dark", "light"];
    this.fill(square, shade);
    if (x === 0) draw(this.svg, "text", { x: 4, y: y + 19, class: ink }).textContent = square.charAt(1);
    if (y === 700) draw(this.svg, "text", { x: x + 85, y: 794, class: ink }).textContent = square.charAt(0);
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
    const [from, to] = [this.corner(move.slice(0, 2)), this.corner(move.slice(2))];
    const [tail, tip] = [22, Math.hypot(to.x - from.x, to.y - from.y) - 20];
    // In Chess960 a king may castle without moving.
    if (tip < tail) return;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    draw(this.svg, "path", {
      d: `M${tail} -7H${tip - 30}V-20L${tip} 0L${tip - 30} 20V7H${tail}z`,
      transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`,
      class: `arrow ${kind}`,
      "data-move": move,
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

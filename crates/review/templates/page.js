// What every page needs: elements, keys, and an address that follows the reader.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script follows in the same module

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

/**
 * A new element. Strings among its children are text, whatever they hold.
 * @param {string} name
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

/**
 * Sets an attribute, or removes it if the value is empty.
 * @param {Element} element
 * @param {string} name
 * @param {string | undefined} value
 */
function setOrRemove(element, name, value) {
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/**
 * Gives `obey` the name of the action that a key or a button with `data-action` stands for. A closed menu leaves
 * these keys to the page; Space and Enter open it.
 * @param {Record<string, string>} keys
 * @param {(action: string) => void} obey
 */
function listenForActions(keys, obey) {
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isTyped = event.target instanceof Element && event.target.matches("[type=text]") && event.key !== "Escape";
    if (!action || isTyped || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    obey(action);
  });
  document.addEventListener("click", ({ target }) => {
    const action = target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
    if (action) obey(action);
  });
}

/** The part of the address after `#`, such as `game=3&ply=41`. It is what a reload, Back and a bookmark return to. */
class Address {
  /** Browsers refuse a page that rewrites its address 100 times in 10 seconds, as a held key would. */
  static BURST = 40;
  static PAUSE = 200;
  busyUntil = 0;
  timer = 0;

  /** @param {(fields: URLSearchParams) => void} open is called for each address that the reader goes to */
  follow(open) {
    const read = () => {
      clearTimeout(this.timer);
      open(new URLSearchParams(location.hash.slice(1)));
    };
    addEventListener("hashchange", read);
    read();
  }

  /**
   * Rewrites the address, with no entry in the history. Empty fields are left out.
   * @param {Record<string, string | number>} fields
   */
  write(fields) {
    const filled = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    const rewrite = () => {
      this.busyUntil = Math.max(this.busyUntil, performance.now()) + Address.PAUSE;
      history.replaceState(null, "", `#${new URLSearchParams(filled)}`);
    };
    const wait = this.busyUntil - Address.BURST * Address.PAUSE - performance.now();
    clearTimeout(this.timer);
    if (wait > 0) this.timer = window.setTimeout(rewrite, wait);
    else rewrite();
  }
}

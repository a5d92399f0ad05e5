// What SDL gets wrong about keys, the clipboard, focus and touch in a page.

/**
 * The letter that a key has for shortcuts: where the layout puts it or, on a layout with another alphabet, where
 * a US keyboard has it. Empty for any other key.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^\p{L}$/u.test(key) && /^Key[A-Z]$/.test(code) ? code.slice(3).toLowerCase() : "";
}

/**
 * SDL takes every key for the game. These are left to the browser.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser(event) {
  if (["F5", "F6", "F11", "F12"].includes(event.key)) return true;
  if (event.altKey && !event.ctrlKey) return event.metaKey || event.key.startsWith("Arrow");
  if (event.metaKey) return !/^[acdgosxyz]$/.test(letterOf(event));
  // Pasting, reloading, the address bar, tabs, zoom and the developer tools.
  const isBrowsers = /^[vrlntwqij]$/.test(letterOf(event)) || /^(Tab|[-+=])$/.test(event.key);
  return event.ctrlKey && !event.altKey && (isBrowsers || event.code.startsWith("Digit"));
}

/**
 * Gives SDL a whole press of Ctrl and a key. macOS never reports the release of a key that is pressed with Cmd.
 * @param {KeyboardEvent} event
 */
function pressWithControl({ key, code, keyCode, ctrlKey }) {
  const send = (/** @type {string} */ type, /** @type {KeyboardEventInit} */ which) =>
    dispatchEvent(new KeyboardEvent(type, { ...which, ctrlKey: true }));
  const control = { key: "Control", code: "ControlLeft", keyCode: 17, location: 1 };
  if (!ctrlKey) send("keydown", control);
  send("keydown", { key, code, keyCode });
  send("keyup", { key, code, keyCode });
  if (!ctrlKey) send("keyup", control);
}

/** Make it before SDL starts, so that it hears each event first. */
export class PageInput {
  pastedText = "";
  touchWasCancelled = false;
  #onGesture = () => {};

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => this.#shareKey(event), true);
    addEventListener("paste", (event) => {
      this.pastedText = (event.clipboardData?.getData("text") ?? "").trim();
    });
    for (const type of ["touchend", "touchcancel"]) {
      addEventListener(type, () => (this.touchWasCancelled = type === "touchcancel"), true);
    }
    // SDL cancels the click that would have given a frame the keyboard.
    canvas.addEventListener("pointerdown", () => focus());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * Call it once SDL has started, so that SDL has had each event by then.
   * @param {() => void} onGesture
   */
  reportGestures(onGesture) {
    this.#onGesture = onGesture;
    for (const type of ["mouseup", "touchend", "touchcancel"]) addEventListener(type, onGesture);
    addEventListener("keydown", (event) => event.isTrusted && onGesture());
  }

  /** @param {KeyboardEvent} event */
  #shareKey(event) {
    if (!event.isTrusted) return;
    const isBrowsers = belongsToBrowser(event);
    if (!isBrowsers && !event.metaKey) return;
    event.stopImmediatePropagation();

    if (!isBrowsers) {
      event.preventDefault();
      pressWithControl(event);
      this.#onGesture();
    } else if (letterOf(event) === "v" && !event.altKey) {
      // SDL would cancel the real key, and the paste event with it. The game's next frame comes after that event.
      pressWithControl(event);
    }
  }
}

// What is shown in place of the game: while it loads, when it cannot run, and after it has ended.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {number} share From 0 to 1. */
export function showLoaded(share) {
  element("loading", HTMLProgressElement).value = share;
}

export function showGame() {
  element("cover", HTMLElement).hidden = true;
}

/** @param {string} text */
export function showEnd(text) {
  element("message", HTMLElement).textContent = text;
  element("loading", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
  const again = element("again", HTMLButtonElement);
  again.hidden = false;
  again.onclick = () => location.reload();
}

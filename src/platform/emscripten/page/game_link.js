import { bringIn } from "./arrivals.js";
import { showEnd } from "./cover.js";
import { fragmentFor, holdsScene, sceneIn } from "./scene_link.js";

/** In the order of PageEvent::Type in platform/page.hpp. */
const PageEvent = { file: 0, linkedScene: 1, notice: 2, error: 3, leftFullscreen: 4, storage: 5, link: 6 };

/** The least of a few steps of the clock, rounded to what browsers use. */
function measureClockStepMs() {
  let least = Infinity;
  for (let steps = 0, last = performance.now(); steps < 8;) {
    const now = performance.now();
    if (now === last) continue;
    least = Math.min(least, now - last);
    last = now;
    ++steps;
  }
  return Number(least.toPrecision(1));
}

/** @param {Blob} content */
function temporaryUrl(content) {
  const url = URL.createObjectURL(content);
  setTimeout(() => URL.revokeObjectURL(url), 10 * 60_000);
  return url;
}

/** The page as the game sees it: platform/page.hpp, which says what each call is for. */
export class GameLink {
  /** @type {{ type: number, text: string }[]} */
  events = [];
  clockStepMs = measureClockStepMs();
  locks;
  store;
  input;
  #files;

  /**
   * @param {import("./salvo.js").FileSystem} files
   * @param {import("./file_store.js").FileStore} store
   * @param {import("./input.js").PageInput} input
   * @param {import("./tab_locks.js").TabLocks} locks
   */
  constructor(files, store, input, locks) {
    this.input = input;
    this.#files = files;
    this.store = store;
    this.locks = locks;
    addEventListener("hashchange", () => this.openLinkInAddress());
    addEventListener("beforeunload", (event) => store.isFailing && event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files);
    });
    addEventListener("fullscreenchange", () => document.fullscreenElement || this.#post(PageEvent.leftFullscreen));
  }

  /**
   * @param {() => boolean} frame False after the last.
   * @param {() => void} gesture
   */
  startFrames(frame, gesture) {
    let isRunning = true;
    /** @param {() => boolean} work */
    const run = (work) => {
      if (!isRunning) return;
      let lastWords = "You have left the game.";
      try {
        if (work()) return;
      } catch (failure) {
        console.error(failure);
        lastWords = "Salvo has stopped, most likely for want of memory. What you had saved is kept.";
      }
      isRunning = false;
      this.store.save();
      showEnd(lastWords);
    };
    const step = () => run(frame);
    this.input.reportGestures(() =>
      run(() => {
        gesture();
        return true;
      }),
    );

    const animate = () => {
      if (!document.hidden) step();
      if (isRunning) requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
    // A hidden tab is given no frames. One more lets the game see that it is hidden, and save.
    addEventListener("visibilitychange", () => {
      if (!document.hidden) return;
      step();
      this.store.save();
    });
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = temporaryUrl(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  /** @param {string} html */
  openInNewTab(html) {
    if (open(temporaryUrl(new Blob([html], { type: "text/html" })))) return;
    this.download("salvo-report.html", new TextEncoder().encode(html));
    this.#post(PageEvent.notice, "The browser would not open a tab, so the report is downloaded.");
  }

  pickFile() {
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    picker.onchange = () => this.#open(picker.files);
    picker.click();
  }

  /** @param {string} text */
  async copyText(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      this.showError("The browser does not let this page copy text.");
    }
  }

  /** @param {string} sceneText */
  async copyLinkTo(sceneText) {
    const linking = fragmentFor(sceneText).then((fragment) => new URL(fragment, location.href).href);
    try {
      // The clipboard is asked now, inside the gesture, and gets the text when that is ready.
      const text = linking.then((link) => new Blob([link], { type: "text/plain" }));
      text.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      this.#post(PageEvent.notice, "Copied a link that holds this scene.");
    } catch {
      await linking.then(
        (link) => {
          history.replaceState(null, "", link);
          this.#post(PageEvent.notice, "The link is in the address bar. Copy it from there.");
        },
        (failure) => this.#showFailure(failure),
      );
    }
  }

  /** @param {boolean} fullscreen */
  async setFullscreen(fullscreen) {
    try {
      await (fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      this.#post(PageEvent.leftFullscreen); // As at the start, before any click has allowed it.
    }
  }

  async openLinkInAddress() {
    const fragment = location.hash;
    const holdsPlay = fragment.startsWith("#play=");
    if (holdsPlay) this.#post(PageEvent.link, location.href);
    // A link opens once. Left in the address, a reload would open it over the player's own work.
    if (holdsPlay || holdsScene(fragment)) history.replaceState(null, "", location.pathname + location.search);
    try {
      const scene = await sceneIn(fragment);
      if (scene !== undefined) this.#post(PageEvent.linkedScene, scene);
    } catch (failure) {
      this.#showFailure(failure);
    }
  }

  /** @param {string} text */
  showError(text) {
    this.#post(PageEvent.error, text);
  }

  /** @param {string} text Empty once all is well again. */
  warnOfStorage(text) {
    this.#post(PageEvent.storage, text);
  }

  /** @param {FileList | null | undefined} given */
  async #open(given) {
    if (!given?.length) return;
    try {
      this.#post(PageEvent.file, await bringIn(this.#files, [...given]));
    } catch (failure) {
      this.#showFailure(failure);
    }
  }

  /** @param {unknown} failure */
  #showFailure(failure) {
    this.showError(failure instanceof Error ? failure.message : "That could not be opened.");
  }

  /** @param {number} type */
  #post(type, text = "") {
    this.events.push({ type, text });
  }
}

import { bringIn } from "./arrivals.js";
import { showEnd } from "./cover.js";
import { fragmentFor, sceneIn } from "./scene_link.js";

/** In the order of PageEvent::Type in platform/page.hpp. */
const PageEvent = { file: 0, linkedScene: 1, notice: 2, error: 3, leftFullscreen: 4 };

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
  #files;
  #store;

  /**
   * @param {import("./salvo.js").FileSystem} files
   * @param {import("./file_store.js").FileStore} store
   * @param {import("./tab_locks.js").TabLocks} locks
   */
  constructor(files, store, locks) {
    this.#files = files;
    this.#store = store;
    this.locks = locks;
    addEventListener("hashchange", () => this.openSceneInAddress());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files);
    });
    addEventListener("fullscreenchange", () => document.fullscreenElement || this.#post(PageEvent.leftFullscreen));
  }

  /** @param {() => boolean} frame False after the last. */
  startFrames(frame) {
    let isRunning = true;
    const step = () => {
      if (!isRunning) return;
      let lastWords = "You have left the game.";
      try {
        if (frame()) return;
      } catch (failure) {
        console.error(failure);
        lastWords = "Salvo has stopped, most likely for want of memory. Your files are kept.";
      }
      isRunning = false;
      this.#store.save();
      showEnd(lastWords);
    };
    const animate = () => {
      if (!document.hidden) step();
      if (isRunning) requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
    // A hidden tab is given no frames. One more lets the game see that it is hidden, and save.
    addEventListener("visibilitychange", () => {
      if (!document.hidden) return;
      step();
      this.#store.save();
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
    const link = new URL(location.href);
    try {
      link.hash = await fragmentFor(sceneText);
    } catch (failure) {
      this.#showFailure(failure);
      return;
    }
    try {
      await navigator.clipboard.writeText(link.href);
      this.#post(PageEvent.notice, "Copied a link that holds this scene.");
    } catch {
      history.replaceState(null, "", link);
      this.#post(PageEvent.notice, "The link is in the address bar. Copy it from there.");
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

  async openSceneInAddress() {
    try {
      const scene = await sceneIn(location.hash);
      if (scene !== undefined) this.#post(PageEvent.linkedScene, scene);
    } catch (failure) {
      this.#showFailure(failure);
    }
  }

  /** @param {string} text */
  showError(text) {
    this.#post(PageEvent.error, text);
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

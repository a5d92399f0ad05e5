// Loads the program, gives it the files that this browser has kept, and starts it.
import { element, showEnd, showGame, showLoaded } from "./cover.js";
import { FileStore } from "./file_store.js";
import { GameLink } from "./game_link.js";
import { PageInput } from "./input.js";
import createSalvo from "./salvo.js";
import { TabLocks } from "./tab_locks.js";

async function fetchProgram() {
  const response = await fetch("salvo.wasm");
  if (!response.ok || !response.body) throw new Error(`salvo.wasm: the server answered ${response.status}`);
  // A server that compresses gives a smaller length than arrives, and the bar then fills early.
  const length = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(piece, output) {
      loaded += piece.length;
      if (length > 0) showLoaded(loaded / length);
      output.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) {
    showEnd(
      "Salvo needs WebGL, and this browser has none. Turn on hardware acceleration in its settings, or try another browser.",
    );
    return;
  }
  const canvas = element("canvas", HTMLCanvasElement);
  canvas.addEventListener("webglcontextlost", () => showEnd("The browser has taken away Salvo's graphics."));
  const input = new PageInput(canvas);

  const salvo = await createSalvo({ canvas, wasmBinary: await fetchProgram() });
  const store = new FileStore(salvo.FS, (text) => link.warnOfStorage(text));
  const link = new GameLink(salvo.FS, store, input, await TabLocks.create());
  await store.open();
  await link.openLinkInAddress();
  // A touch counts as leave to play sound only as it ends, and SDL asks only as it begins.
  addEventListener("pointerup", () => salvo.SDL2?.audioContext?.resume());

  salvo.page = link;
  salvo._salvo_connect_page();
  if (salvo.callMain([]) !== 0) throw new Error("the browser's console has the reason");
  Object.assign(canvas, { layout: () => JSON.parse(salvo.UTF8ToString(salvo._salvo_layout())) });
  showGame();
}

start().catch((failure) => showEnd(`Salvo could not start: ${failure.message}.`));

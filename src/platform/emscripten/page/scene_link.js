// A scene in a link: "#scene=", and then its text, gzipped, in URL-safe Base64. A fragment is never
// sent to the server, and gzip's checksum tells a link that was cut short.

const prefix = "#scene=";
/** Every current browser takes an address of this many characters. */
const longestFragment = 60_000;
const largestSceneBytes = 16 << 20;

/** @param {string} fragment */
export function holdsScene(fragment) {
  return fragment.startsWith(prefix);
}

/**
 * @param {string} sceneText
 * @returns {Promise<string>} Rejects with a sentence for the player if the scene is too large.
 */
export async function fragmentFor(sceneText) {
  const packed = new Blob([sceneText]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = prefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (fragment.length > longestFragment) {
    throw new RangeError(
      `This scene is too large for a link: it takes ${fragment.length.toLocaleString("en")} characters, and a link may have ${longestFragment.toLocaleString("en")}. Download it from the editor, and send the file.`,
    );
  }
  return fragment;
}

/**
 * @param {string} fragment
 * @returns {Promise<string | undefined>} The scene's text, if the fragment is meant to hold one.
 *   Rejects with a sentence for the player if it cannot be read.
 */
export async function sceneIn(fragment) {
  if (!holdsScene(fragment)) return undefined;
  const tooLarge = new RangeError("The link's scene is larger than a link may hold. Ask for it as a file.");
  if (fragment.length > longestFragment) throw tooLarge;
  let size = 0;
  const limit = new TransformStream({
    transform(piece, output) {
      size += piece.length;
      if (size > largestSceneBytes) throw tooLarge;
      output.enqueue(piece);
    },
  });
  try {
    const packed = atob(fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
    return await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).text();
  } catch {
    throw size > largestSceneBytes
      ? tooLarge
      : new Error("The link is damaged, or was cut short. Ask for it again, whole.");
  }
}

// Files that the player picks or drops, copied to where the game can read them.
import { dataFolder } from "./file_store.js";

/** The game needs several times a log's size, and a tab has 2 GB. */
const largestFileMb = 256;
/** In memory only, so a reload empties it. */
const visitorsFolder = "/opened";

/**
 * A scene is kept, since it may be edited and saved, and it never replaces another.
 * @param {import("./salvo.js").FileSystem} files
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function placeFor(files, name, bytes) {
  const stem = /^(.+)\.toml$/i.exec(name)?.[1];
  if (stem === undefined) return `${visitorsFolder}/${name}`;
  for (let copy = 1; ; ++copy) {
    const path = `${dataFolder}/scenes/${stem}${copy > 1 ? `_${copy}` : ""}.toml`;
    if (!files.analyzePath(path).exists) return path;
    const there = files.readFile(path);
    if (there.length === bytes.length && there.every((byte, i) => byte === bytes[i])) return path;
  }
}

/**
 * @param {import("./salvo.js").FileSystem} files
 * @param {File[]} given At least one. A recording may come with its description.
 * @returns {Promise<string>} The path to open. Rejects with a sentence for the player.
 */
export async function bringIn(files, given) {
  const main = given.find((file) => !file.name.endsWith(".json")) ?? given[0];
  let mainPath = "";
  for (const file of given.filter(({ name }) => name === main.name || name === `${main.name}.json`)) {
    if (file.size > largestFileMb << 20) {
      throw new RangeError(
        `${file.name}: in a browser a file may be at most ${largestFileMb} MB, and this one is larger.`,
      );
    }
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) throw new Error(`${file.name} cannot be read. Is it a folder?`);
    const bytes = new Uint8Array(content);
    const path = placeFor(files, file.name, bytes);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes, { canOwn: true });
    if (file === main) mainPath = path;
  }
  return mainPath;
}

// Files that the player picks or drops, copied to where the game can read them.
/** The game needs several times a log's size, and a tab has 2 GB. */
const largestFileMb = 256;
/** In memory only, so a reload empties it. The game copies what is to be kept. */
const visitorsFolder = "/opened";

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
    const path = `${visitorsFolder}/${file.name}`;
    files.mkdirTree(visitorsFolder);
    files.writeFile(path, bytes, { canOwn: true });
    if (file === main) mainPath = path;
  }
  return mainPath;
}

// Runs the site's program as a command, under Node.js: node tests/web/salvo.js SITE [ARGUMENT...]
// It sees only the current folder, so name files by relative paths.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [site, ...words] = process.argv.slice(2);
// As data, since Node.js takes a .js file outside a package for a script and not a module.
const script = readFileSync(resolve(site, "salvo.js"), "utf8").replaceAll(
  "import.meta.url",
  JSON.stringify(pathToFileURL(resolve(site, "salvo.js"))),
);
globalThis.require = createRequire(import.meta.url);
const { default: createSalvo } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

const salvo = await createSalvo();
salvo.FS.mkdir("/here");
salvo.FS.mount(salvo.FS.filesystems.NODEFS, { root: "." }, "/here");
salvo.FS.chdir("/here");
process.exitCode = salvo.callMain(words);

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // Emscripten gives it the names in runtime.d.ts, and the type checker sees that it uses no other.
  { files: ["**/imports.js"], rules: { "no-undef": "off" } },
];

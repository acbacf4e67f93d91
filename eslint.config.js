import js from "@eslint/js";
import globals from "globals";

const pages = ["src/pages/**"];

export default [
  { ignores: ["**/target/", "**/dist/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: pages, languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  { files: [...pages, "tests/**"], languageOptions: { globals: globals.browser } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/web/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];

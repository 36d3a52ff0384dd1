import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["web/**"], languageOptions: { globals: globals.browser } },
    // Parts of a test run in the page.
    { files: ["tests/web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

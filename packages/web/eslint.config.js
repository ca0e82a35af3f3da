import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "prefer-const": "error",
      // Text from plugins, links and backups must never be read as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["src/montecarlo_web/static/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["src/montecarlo_web/runtime/**"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Text from links and files must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["site/**"], languageOptions: { globals: globals.browser } },
  // Tests also hold functions that run in the page.
  { ignores: ["site/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

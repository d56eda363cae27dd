import js from "@eslint/js";

const readOnly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: readOnly("console process URL") } },
  // The web page's script. tsc knows a browser's names, and reports any that is not one.
  { files: ["src/**"], rules: { "no-undef": "off" } },
];

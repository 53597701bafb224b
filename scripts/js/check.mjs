// Lints and type-checks the project's JavaScript, but for the files in unchecked.txt. Those are
// only read, for the types that TypeScript can infer from them.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import ts from "typescript";

const LINT = [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
];
const TYPES = {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2023.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts", "lib.webworker.d.ts"],
  types: [],
};

const lines = (text) => text.split(/\r?\n/).filter(Boolean);

async function lintFaults(files) {
  const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: LINT });
  const results = await eslint.lintFiles(files);
  return (await eslint.loadFormatter("stylish")).format(results);
}

function typeFaults(files) {
  const program = ts.createProgram(files.map((file) => resolve(file)), TYPES);
  const faults = files.flatMap((file) => {
    const source = program.getSourceFile(resolve(file));
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  });
  return ts.formatDiagnostics(faults, ts.createCompilerHost(TYPES));
}

const unchecked = lines(readFileSync("scripts/js/unchecked.txt", "utf8"));
const listing = ["ls-files", "--cached", "--others", "--exclude-standard", "*.js"];
const files = lines(execFileSync("git", listing, { encoding: "utf8" })).filter(
  (file) => existsSync(file) && !unchecked.includes(file),
);
const faults = [
  ...unchecked.filter((file) => !existsSync(file)).map((file) => `unchecked.txt: ${file} is gone`),
  ...(files.length ? [await lintFaults(files), typeFaults(files)] : []),
].filter(Boolean);

console.log(faults.join("\n") || `JavaScript files checked: ${files.length}`);
process.exitCode = faults.length ? 1 : 0;

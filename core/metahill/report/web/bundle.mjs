// node bundle.mjs OUT, in the folder that holds node_modules: writes the page's script and style, the script of
// `metahill figure`, and the licence of every library that went into them.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {typeof import("esbuild")} */
const { buildSync } = createRequire(resolve("package.json"))("esbuild");
const out = process.argv[2];
const manifestIn = (/** @type {string} */ folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
// An alias is looked up from the current folder, so the libraries are the build's own, whatever lies beside the sources.
const alias = Object.fromEntries(Object.keys(manifestIn(".").dependencies).map((name) => [name, name]));

/** @type {(entry: string, name: string, platform: "browser" | "node") => string[]} the files that it read */
const bundle = (entry, name, platform) =>
  Object.keys(
    buildSync({
      entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
      outfile: join(out, name),
      platform,
      bundle: true,
      minify: true,
      metafile: true,
      target: "es2022",
      loader: { ".woff2": "dataurl" },
      alias,
      tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    }).metafile.inputs,
  );

const files = [
  ...bundle("page/main.tsx", "page.js", "browser"),
  ...bundle("styles/page.css", "page.css", "browser"),
  ...bundle("figure.ts", "figure.cjs", "node"),
];
const libraries = new Set(files.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
// A library may have built its own dependencies into its files.
for (const folder of libraries) {
  for (const name of Object.keys(manifestIn(folder).dependencies ?? {}))
    libraries.add([join(folder, "node_modules", name)].find(existsSync) ?? join("node_modules", name));
}
const notices = [...libraries].map((folder) => {
  const { name, version } = manifestIn(folder);
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file`);
  return `== ${name} ${version} ==\n\n${readFileSync(join(folder, licence), "utf8").trim()}\n`;
});
writeFileSync(join(out, "licences.txt"), [...new Set(notices)].sort().join("\n"));

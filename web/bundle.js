// For the build: bundle the scripts and styles into a folder, and print the npm packages used.

import { readdirSync } from "node:fs";
import { argv, stdout } from "node:process";
import { build } from "esbuild";

const [outdir, manifest] = argv.slice(2);
const common = { bundle: true, minify: true, target: "es2022" };

const scripts = await build({
  ...common,
  metafile: true,
  entryPoints: ["js/site.js", "js/worker.js"],
  outdir,
  format: "esm",
  splitting: true,
  define: { MANIFEST: manifest },
});

const sheets = ["katex/dist/katex.css", ...readdirSync("style").map((name) => `./style/${name}`)];
const styles = await build({
  ...common,
  metafile: true,
  stdin: {
    contents: sheets.map((sheet) => `@import "${sheet}";`).join(""),
    loader: "css",
    resolveDir: ".",
  },
  outfile: `${outdir}/site.css`,
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
});

const inputs = Object.keys({ ...scripts.metafile.inputs, ...styles.metafile.inputs });
const packages = inputs.flatMap(
  (path) => path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? [],
);
stdout.write(JSON.stringify([...new Set(packages)].sort()));

// For the build: add bytecode to a zip file of Python, with the Python that the browser will run.
// Compiling on each visit would double the time that Python takes to start.

import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const [file, sources] = argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/in.zip", readFileSync(file));
pyodide.globals.set("with_sources", sources === "keep");
pyodide.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("/in.zip") as old, zipfile.ZipFile("/out.zip", "w") as new:
    for name in old.namelist():
        files = {name: old.read(name)}
        if name.endswith(".py"):
            code = compile(files[name], name, "exec", dont_inherit=True)
            unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
            if with_sources:
                files[importlib.util.cache_from_source(name)] = unchecked + marshal.dumps(code)
            else:
                files = {name + "c": unchecked + marshal.dumps(code)}
        for name, content in files.items():
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
`);
writeFileSync(file, pyodide.FS.readFile("/out.zip"));

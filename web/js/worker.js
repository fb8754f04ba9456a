// The worker: loads Pyodide, NumPy and mlpkit from this site, then answers the page's calls.

/* global MANIFEST */
/**
 * What is in python/. The build fills it in.
 * @type {{pyodide: string, lock: any, archives: string[], sizes: Record<string, number>,
 *   data: Record<string, string>}}
 */
// @ts-expect-error: defined by bundle.js
const manifest = MANIFEST;

const FOLDER = new URL("../python/", import.meta.url).href;
const PACKAGES = "/mlpkit-site";
const fromNetwork = fetch.bind(self);
const total = Object.values(manifest.sizes).reduce((sum, size) => sum + size);
let loaded = 0;

/** The browser's store of our large files, less those of older builds. It needs HTTPS. */
const store = (async () => {
  const cache = await caches.open(`mlpkit ${FOLDER}`);
  for (const { url } of await cache.keys()) {
    if (!(url.slice(FOLDER.length) in manifest.sizes)) await cache.delete(url);
  }
  return cache;
})().catch(() => undefined);

/**
 * One of the large files, from the store if it is there. Its name changes when it does.
 * @param {string} name
 */
async function load(name) {
  const cache = await store;
  const stored = await cache?.match(FOLDER + name);
  const response = stored ?? (await fromNetwork(FOLDER + name));
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      loaded += chunk.length;
      postMessage({ loaded: loaded / total });
      next.enqueue(chunk);
    },
  });
  const headers = {
    "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "application/zip",
  };
  const content = await new Response(response.body.pipeThrough(counter)).blob();
  if (content.size !== manifest.sizes[name]) throw new Error(`${name} is not whole`);
  if (!stored) cache?.put(FOLDER + name, new Response(content)).catch(() => {});
  return new Response(content, { headers });
}

/**
 * Download a data file while Python waits, and say whether that worked.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string} name
 * @param {string} file
 */
function fetchData(pyodide, name, file) {
  const request = new XMLHttpRequest();
  request.open("GET", FOLDER + manifest.data[name], false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return false;
  }
  if (request.status === 200) pyodide.FS.writeFile(file, new Uint8Array(request.response));
  return request.status === 200;
}

async function start() {
  const files = Object.fromEntries(Object.keys(manifest.sizes).map((name) => [name, load(name)]));
  const whole = Promise.all(Object.values(files)); // Pyodide would wait for ever for a lost file
  // Pyodide fetches its own files, and this hands it the ones that are already on their way.
  self.fetch = (url, options) =>
    files[String(url).slice(FOLDER.length)] ?? fromNetwork(url, options);

  const indexURL = `${FOLDER}${manifest.pyodide}/`;
  /** @type {Promise<import("pyodide").PyodideAPI>} */
  const loading = import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL, lockFileContents: manifest.lock, packageBaseUrl: indexURL }),
  );
  const [pyodide] = await Promise.all([loading, whole]);
  for (const name of manifest.archives) {
    pyodide.unpackArchive(await (await files[name]).arrayBuffer(), "zip", { extractDir: PACKAGES });
  }
  pyodide.pyimport("sys").path.append(PACKAGES);
  const page = pyodide.pyimport("browser.page");
  page.start(
    (/** @type {string} */ event, /** @type {string} */ detail) => postMessage({ event, detail }),
    fetchData.bind(null, pyodide),
    Object.keys(manifest.data),
  );
  postMessage({ ready: true });
  return page.call;
}

const started = start();
started.catch((error) => {
  console.warn(error);
  postMessage({ failed: true });
});

self.onmessage = async ({ data: { id, name, values } }) => {
  const call = await started.catch(() => undefined);
  if (!call) return;
  try {
    postMessage({ id, result: call(name, values) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};

// Runs Python away from the page. python.js starts this, and diceclass/site/browser/calls.py answers its calls.

let call; // calls.call, once Python has started
const latePacks = new Map(); // those that have come, by path, and still compressed
let fetchingAhead; // can break off that download

// A reason that is fit to show a reader as it stands.
class Plain extends Error {}

function missing(file) {
  const name = file.path.split("/").at(-1);
  return new Plain(`A file (${name}) could not be downloaded. Check your connection, and reload the page.`);
}

// The build compresses each pack, so that no host has to.
async function download(file, root) {
  const counted = new TransformStream({
    transform(chunk, onward) {
      postMessage({ arrived: chunk.length });
      onward.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(new URL(file.path, root));
    if (!response.ok) throw missing(file);
    const stream = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw missing(file);
  }
}

// Resolves to whether the pack is here. It is kept in memory, since a host may forbid the browser's cache.
async function fetchAhead({ path, bytes }, root) {
  if (latePacks.has(path)) return true;
  fetchingAhead = new AbortController();
  try {
    const response = await fetch(new URL(path, root), { signal: fetchingAhead.signal });
    const pack = await response.arrayBuffer();
    if (response.ok && pack.byteLength === bytes) latePacks.set(path, pack); // and not a network's sign-in page
  } catch {
    // The page tries again, unless Python has fetched it meanwhile.
  }
  return latePacks.has(path);
}

// An import in Python cannot wait for a promise, so this blocks, which a worker may do.
function downloadNow({ path, bytes }, root) {
  if (latePacks.has(path)) return latePacks.get(path);
  fetchingAhead?.abort(); // it would only compete for the link
  postMessage({ heldUp: true });
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, root), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    if (request.status === 200 && request.response.byteLength === bytes) latePacks.set(path, request.response);
  } catch {
    // Python says so.
  }
  postMessage({ heldUp: false });
  return latePacks.get(path);
}

async function script(file, root) {
  try {
    return await import(new URL(file.path, root));
  } catch {
    throw missing(file);
  }
}

// Python calls C functions through a small module that uses wasm-gc, which hangs or crashes iOS 18 (Pyodide's issues
// 5428 and 5670). If that module does not compile, it uses JavaScript instead. In a worker an iPad cannot be told
// from a Mac, so this is done for all of WebKit.
function withoutTrampoline(Module) {
  if (!navigator.userAgent.includes("AppleWebKit") || navigator.userAgent.includes("Chrome/")) return Module;
  return new Proxy(Module, {
    construct(target, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError("wasm-gc");
      return new target(bytes);
    },
  });
}

// Pyodide fetches its two large files by name, and waits for ever if it cannot use the WebAssembly. So it is
// handed both from memory, and a failure is caught on the way. That also makes the host's types not matter.
async function startPyodide({ loadPyodide }, glue, lock, wasm, library) {
  const { fetch } = self;
  const { instantiateStreaming, Module } = WebAssembly;
  WebAssembly.Module = withoutTrampoline(Module);
  self.fetch = async (address) => {
    if (String(address).endsWith(".wasm")) return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
    return new Response(library);
  };
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      const options = { createPyodideModule: glue.default, lockFileContents: lock, env: { TQDM_DISABLE: "1" } };
      loadPyodide({ ...options, indexURL: "./", packageBaseUrl: "./" }).then(resolve, reject);
    });
  } finally {
    self.fetch = fetch;
    Object.assign(WebAssembly, { instantiateStreaming, Module });
  }
}

async function start(config, root) {
  const packs = ["wasm", "python", "dicelib", "course"].map((name) => download(config.start[name], root));
  const scripts = [script(config.loader, root), script(config.glue, root)];
  const [loader, glue, wasm, library, dicelib, course] = await Promise.all([...scripts, ...packs]);
  const pyodide = await startPyodide(loader, glue, config.lock, wasm, library);
  pyodide.pyimport("gc").set_threshold(50_000); // imports make many objects and little garbage
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(dicelib, "zip", { extractDir });
  pyodide.unpackArchive(course, "zip");
  const inBrowser = pyodide.pyimport("diceclass.site.browser.calls");
  inBrowser.start(
    JSON.stringify(config.late),
    (pack) => downloadNow(config.late[pack], root),
    (message) => postMessage({ posted: JSON.parse(message) }),
  );
  call = inBrowser.call;
}

function reasonFor(error) {
  if (error instanceof Plain) return error.message;
  if (error instanceof WebAssembly.CompileError) return "This browser cannot run Python. Try a newer browser.";
  return "Python has stopped, perhaps for lack of memory. Close some other tabs, and reload the page.";
}

self.onmessage = async ({ data: { id, config, ahead, root, name, values } }) => {
  try {
    if (config) {
      await start(config, root);
      postMessage({ id });
    } else if (ahead) {
      postMessage({ id, result: await fetchAhead(ahead, root) });
    } else {
      postMessage({ id, ...JSON.parse(call(name, ...values)) });
    }
  } catch (error) {
    console.error(error);
    postMessage({ stopped: reasonFor(error) });
  }
};

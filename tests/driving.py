"""Start real servers on loopback, and drive JupyterLab in Chromium."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil

ROOT = Path(__file__).resolve().parents[1]
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A test's page closes long before optimising its code would pay. Benchmarks leave this out.
SHORT_LIVED = [
    "--js-flags=--no-turbofan --single-threaded-gc --no-wasm-tier-up --no-wasm-dynamic-tiering"
    " --no-wasm-inlining --no-wasm-inlining-call-indirect"
]
LOOPBACK_ONLY = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
RAW_LATEX = re.compile(r"\\[a-zA-Z]{2,}|\$|\^\{|\*\*")
NOTEBOOK = "jupyterapp.shell.currentWidget"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def end(process, patience=20):
    """End a process and all that it started: ask, wait, and then insist."""
    family = []
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(patience)
    for member in [process, *family]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


@contextmanager
def server(arguments, port, log, **environment):
    """Run `python ARGUMENTS` until the block ends, once it answers on the port."""
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        **environment,
    }
    with log.open("w") as file:
        process = subprocess.Popen([sys.executable, *arguments], env=env, stdout=file, stderr=file, cwd=log.parent)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):  # a course is built first
            assert process.poll() is None, log.read_text()
            try:
                direct.open(f"http://127.0.0.1:{port}/", timeout=10).close()
                break
            except urllib.error.HTTPError:
                break
            except OSError:
                time.sleep(0.1)
        yield process
    finally:
        end(process)


@contextmanager
def jupyterlab(folder, scratch, without=(), **environment):
    """Serve a folder with JupyterLab, less the parts named, and yield its address."""
    wanted = {
        "notebook-extension/tracker": {"windowingMode": "none"},
        "apputils-extension/notification": {"fetchNews": "false"},
    }
    for name, values in wanted.items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    extension = scratch / "data/labextensions/dicelib"  # the checkout's, whichever is installed
    shutil.copytree(ROOT / "dicelib/views/js/lab", extension / "static")
    shutil.move(extension / "static/package.json", extension)
    unused = {f"@jupyterlab/{name}-extension": True for name in without}
    (file := scratch / "config/labconfig/page_config.json").parent.mkdir(parents=True)
    file.write_text(json.dumps({"disabledExtensions": unused, "buildCheck": False}))
    port = free_port()
    arguments = [
        *("-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--IdentityProvider.token=test", f"--ServerApp.root_dir={folder}"),
        *(
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",  # it spends seconds looking for language servers
    ]
    homes = {
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTER_CONFIG_PATH": str(scratch / "config"),
        "JUPYTER_PATH": str(scratch / "data"),
    }
    with server(arguments, port, scratch / "lab.log", **homes, **environment):
        yield f"http://127.0.0.1:{port}"


def excerpt(path, is_wanted):
    """Some code cells of a notebook, each after the statements that lead up to it."""
    statements = []
    for source in (cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"):
        if is_wanted(source):
            yield "\n".join([*statements, source])
            statements = []
        else:
            statements += [ast.unparse(each) for each in ast.parse(source).body if not isinstance(each, ast.Expr)]


class Notebook:
    """One notebook, open in a page. JupyterLab is loaded only if the page does not have it yet."""

    def __init__(self, page, address, name):
        self.page = page
        page.set_default_timeout(90_000)
        if page.url.startswith(address):
            self.command("docmanager:open", path=name)
        else:
            page.goto(f"{address}/lab/tree/{name}?token=test&reset")
        self.wait_until_idle()

    def wait_until_idle(self):
        kernel = f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"({kernel})?.status === 'idle' && ({kernel}).connectionStatus === 'connected'", polling=100
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def run_all(self):
        """Run every cell. The command does nothing, silently, until the notebook and its kernel are ready."""
        self.page.evaluate(
            f"async () => {{ await {NOTEBOOK}.context.ready; await {NOTEBOOK}.sessionContext.ready; "
            f"await jupyterapp.restored; await {NOTEBOOK}.revealed }}"
        )
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        self.page.wait_for_function(
            "!document.querySelector('.jp-Notebook').innerText.includes('Loading widget')", polling=200
        )
        return self

    @contextmanager
    def reading(self, name):
        """Show another notebook in this page, with no kernel. Opening it hidden spares a layout for each cell."""
        hiding = self.page.add_style_tag(content=".jp-Notebook { display: none !important }")
        self.command("docmanager:open", path=name, kernelPreference={"shouldStart": False, "canStart": False})
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.context.ready; await {NOTEBOOK}.revealed }}")
        hiding.evaluate("(style) => style.remove()")
        yield
        self.page.evaluate(f"{NOTEBOOK}.dispose()")

    def sources(self):
        return self.page.evaluate(f"[...{NOTEBOOK}.model.cells].map(cell => cell.sharedModel.getSource())")

    def save(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.context.save() }}")

    def restart(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        self.wait_until_idle()

    def close(self):
        """Close every notebook in the page, unsaved, and stop their kernels."""
        self.page.evaluate(
            """async () => {
              await jupyterapp.serviceManager.sessions.shutdownAll();
              for (const widget of [...jupyterapp.shell.widgets("main")]) if (widget.context) widget.dispose();
            }"""
        )

    def faults(self):
        """Everything on the page that a learner should never see."""
        marks = ".dl-fault, mjx-merror, [data-mime-type$='jupyter.stderr'], [data-mime-type$='jupyter.error']"
        found = self.page.locator(marks).all_inner_texts()
        text = "\n".join(self.page.locator(".jp-RenderedMarkdown, .jp-OutputArea").all_inner_texts())
        phrases = ("Traceback", "model not found", "Error displaying widget", "VBox(", "object at 0x")
        return found + [phrase for phrase in phrases if phrase in text] + RAW_LATEX.findall(text)

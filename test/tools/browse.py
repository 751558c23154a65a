"""usage: browse.py PAGE ACTION...

Opens a file in headless Chromium, which it drives through a pipe, and does each action:

    key:NAME    presses a key             type:TEXT   types
    open:PAGE   loads it, with any #...   go:N        goes N pages forward; 0 reloads
    width:N     sets the screen's width   save:DIR    waits for a download, and keeps it there
    shot:FILE   saves a screenshot        pdf:FILE    prints
    run:SCRIPT  runs a shell script, while the browser stays open
    any other   JavaScript, whose value is printed

Exits 1 if the page threw an exception or the browser logged an error, such as a refused fetch.
"""
import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9}
LOADED = "Page.loadEventFired"
PATIENCE = 120


class Browser:
    def __init__(self, profile):
        flags = FLAGS + [f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.getuid() == 0)
        # Chromium wants its pipe on descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=open(f"{profile}/log", "w"))
        self.log, self.downloads = Path(profile, "log"), Path(profile, "downloads")
        self.unread, self.events, self.session = b"", [], {}

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            if not more:
                sys.exit(f"Chromium ended early:\n{self.log.read_text()}")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"{params}: {reply}")
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def take(self, method, **wanted):
        """Waits for an event that has not been taken yet."""
        while not (found := [each for each in self.seen(method) if wanted.items() <= each.items()]):
            self.receive()
        self.events.remove(next(each for each in self.events if each.get("params") is found[0]))
        return found[0]

    def start(self):
        self.call("Browser.setDownloadBehavior", behavior="allowAndName", eventsEnabled=True,
                  downloadPath=str(self.downloads))
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Runtime", "Log", "Page":
            self.call(f"{domain}.enable")
        self.resize(1280)

    def resize(self, width):
        self.call("Emulation.setDeviceMetricsOverride", width=int(width), height=900,
                  deviceScaleFactor=1, mobile=False)

    def load(self, method, **params):
        self.events = [each for each in self.events if each.get("method") != LOADED]
        reply = self.call(method, **params)
        if method == "Page.reload" or "loaderId" in reply:
            self.take(LOADED)
            self.evaluate("typeof ready === 'object' && ready")  # The report's typed marks.

    def open(self, address):
        page, mark, fragment = address.partition("#")
        self.load("Page.navigate", url=Path(page).resolve().as_uri() + mark + fragment)

    def go(self, pages):
        if int(pages) == 0:
            self.load("Page.reload")
        else:
            self.evaluate(f"""new Promise((done) => {{
                onpopstate = () => done(); history.go({pages}) }})""")

    def save(self, folder):
        begun = self.take("Browser.downloadWillBegin")
        self.take("Browser.downloadProgress", guid=begun["guid"], state="completed")
        shutil.copy(self.downloads / begun["guid"], Path(folder, begun["suggestedFilename"]))

    def capture(self, method, file):
        Path(file).write_bytes(base64.b64decode(self.call(method)["data"]))

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                          awaitPromise=True)
        return reply["result"].get("value")

    def press(self, key):
        control, key = key.startswith("Ctrl+"), key.removeprefix("Ctrl+")
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0), modifiers=2 * control)

    def act(self, action):
        verb, _, rest = action.partition(":")
        verbs = {"key": self.press, "open": self.open, "go": self.go, "width": self.resize,
                 "save": self.save,
                 "type": lambda text: self.call("Input.insertText", text=text),
                 "run": lambda script: subprocess.run(script, shell=True, check=True),
                 "shot": lambda file: self.capture("Page.captureScreenshot", file),
                 "pdf": lambda file: self.capture("Page.printToPDF", file)}
        if verb in verbs:
            verbs[verb](rest)
        elif (value := self.evaluate(action)) is not None:
            print(value)

    def errors(self):
        logged = [each for each in self.seen("Log.entryAdded") if each["entry"]["level"] == "error"]
        return self.seen("Runtime.exceptionThrown") + logged

    def close(self):
        self.process.terminate()
        self.process.wait()


def main(page, *actions):
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("Chromium did not answer"))
    signal.alarm(PATIENCE)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.start()
            browser.open(page)
            for action in actions:
                browser.act(action)
        finally:
            browser.close()
    if browser.errors():
        sys.exit(str(browser.errors()))


main(*sys.argv[1:])

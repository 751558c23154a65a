"""usage: browse.py PAGE ACTION...

Opens a file in headless Chromium, which it drives through a pipe, and does each action:

    key:NAME    presses a key            type:TEXT   types
    shot:FILE   saves a screenshot       any other   JavaScript, whose value is printed

Exits 1 if the page threw an exception or the browser logged an error, such as a refused fetch.
"""
import base64
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9}
LOADED = "location.protocol == 'file:' && document.readyState == 'complete'"
PATIENCE = 120


class Browser:
    def __init__(self, profile):
        flags = FLAGS + [f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.getuid() == 0)
        # Chromium wants its pipe on descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=open(f"{profile}/log", "w"))
        self.log = Path(profile, "log")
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

    def open(self, page):
        target = self.call("Target.createTarget", url=Path(page).resolve().as_uri())
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Log.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1280, height=900,
                  deviceScaleFactor=1, mobile=False)
        while not self.evaluate(LOADED):
            pass

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                          awaitPromise=True)
        return reply["result"].get("value")

    def press(self, key):
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def act(self, action):
        verb, _, rest = action.partition(":")
        if verb == "key":
            self.press(rest)
        elif verb == "type":
            self.call("Input.insertText", text=rest)
        elif verb == "shot":
            Path(rest).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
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
            browser.open(page)
            for action in actions:
                browser.act(action)
        finally:
            browser.close()
    if browser.errors():
        sys.exit(str(browser.errors()))


main(*sys.argv[1:])

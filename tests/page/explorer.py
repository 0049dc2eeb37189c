"""A server of our own, and its page in a browser."""

import json
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode


class Explorer:
    def __init__(self, program, browser):
        self.browser = browser
        self.server = subprocess.Popen(
            [program, "serve", "--port", "0", "--no-open"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            # A shell's background job ignores Ctrl-C, and passes that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.url = self.server.stdout.readline().strip()

    def close(self):
        self.server.kill()
        self.server.communicate()

    def ticks(self):
        """The processor time that the server has used."""
        return sum(map(int, Path(f"/proc/{self.server.pid}/stat").read_text().split()[13:15]))

    def settle(self):
        """Waits for every answer, and for the address to follow."""
        for _ in range(2):
            time.sleep(0.1)
            self.browser.until(
                "!document.querySelector('[aria-busy=true]') && (pinned.hidden || standing.textContent !== '…')"
            )
        self.browser.next_frame()

    def open(self, **state):
        self.browser.open(f"{self.url}#{urlencode(state)}")
        self.settle()

    def type(self, name, text):
        self.browser.type(name, text)
        self.settle()

    def push(self, name):
        self.browser.push(name)
        self.settle()

    def choose(self, name, value):
        """Sets a menu or a slider."""
        self.browser.element(name, f"value = {json.dumps(value)}")
        for kind in ("input", "change"):
            self.browser.element(name, f"dispatchEvent(new Event('{kind}'))")
        self.settle()

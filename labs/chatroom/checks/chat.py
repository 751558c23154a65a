"""Starts the student's server afresh for each check, and talks to it as its clients."""
from __future__ import annotations

import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

from makegrade import Checks

ADDRESS = ("127.0.0.1", 7341)
PATIENCE = 5  # Seconds for any one answer, which is ample on a busy machine too.
BUILD = "gcc -Wall -pthread -Isupport -o server server.c room.c support/listen.c"
LOG = Path("server.log")


class Client:
    def __init__(self, name: str, connection: socket.socket) -> None:
        self.name, self.connection = name, connection
        self._input = connection.makefile("rb")

    def send(self, text: str) -> None:
        self.connection.sendall(text.encode())

    def read(self) -> str:
        """The next line, or nothing if the server has hung up."""
        try:
            return self._input.readline(200).decode(errors="replace")
        except socket.timeout:
            raise AssertionError(f"{self.name} waited {PATIENCE} s for a line") from None

    def expect(self, line: str) -> None:
        got = self.read()
        assert got, f"{self.name} expected {line!r}, but the server hung up"
        assert got == line, f"{self.name} expected {line!r}, but got {got!r}"

    def close(self) -> None:
        self._input.close()
        self.connection.close()


class Server(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        # Not on our standard output, where the server could print check lines of its own.
        with LOG.open("wb") as log:
            self._run = subprocess.Popen(["grade-run", "--timeout", "15", "--", "./server"],
                                         stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.callback(self._run.wait)
        self.callback(self._run.terminate)

    def connect(self, name: str) -> Client:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            status = self._run.poll()
            if status == 125:
                fault(LOG.read_text(errors="replace"))
            assert status is None, f"your server ended, with status {status}"
            try:
                client = Client(name, socket.create_connection(ADDRESS, PATIENCE))
            except ConnectionRefusedError:
                time.sleep(0.01)
                continue
            self.callback(client.close)
            return client
        raise AssertionError(f"your server did not listen on port {ADDRESS[1]}")

    def join(self, *names: str) -> list[Client]:
        members: list[Client] = []
        for name in names:
            members.append(self.connect(name))
            members[-1].send(f"{name}\n")
            for member in members:
                member.expect(f"{name} joined\n")
        return members


def alone(server: Server) -> None:
    ada, = server.join("ada")
    ada.send("anyone here?\n")
    ada.expect("ada: anyone here?\n")


def pair(server: Server) -> None:
    members = server.join("ada", "bob")
    for speaker in members:
        speaker.send("hello\n")
        for member in members:
            member.expect(f"{speaker.name}: hello\n")


def taken_name(server: Server) -> None:
    ada, = server.join("ada")
    other = server.connect("the second ada")
    other.send("ada\n")
    other.expect("name taken\n")
    assert not other.read(), "the server did not hang up on the second ada"
    ada.send("still here\n")
    ada.expect("ada: still here\n")


def leaving(server: Server) -> None:
    ada, bob = server.join("ada", "bob")
    bob.close()
    ada.expect("bob left\n")
    server.join("bob")


def pieces(server: Server) -> None:
    ada, = server.join("ada")
    ada.send("one\ntwo\nthr")
    ada.expect("ada: one\n")
    ada.expect("ada: two\n")
    ada.send("ee\n")
    ada.expect("ada: three\n")


def crowd(server: Server) -> None:
    members = server.join(*(f"guest{number}" for number in range(20)))
    for turn in range(10):
        for member in members:
            member.send(f"{turn}\n")
        first, *others = [[member.read() for _ in members] for member in members]
        said = [f"{member.name}: {turn}\n" for member in members]
        assert sorted(first) == sorted(said), "guest0 did not hear each line exactly once"
        assert all(heard == first for heard in others), "two guests heard different conversations"


CHECKS: list[tuple[int, str, Callable[[Server], None]]] = [
    (2, "One client joins and talks", alone),
    (4, "Two clients hear each other", pair),
    (2, "A name that is taken is refused", taken_name),
    (3, "Leaving is announced, and frees the name", leaving),
    (3, "Lines may arrive in pieces, or several at once", pieces),
    (6, "Twenty clients all hear the same conversation", crowd),
]


def fault(message: str) -> None:
    """Ends the step without a score, since the student's code is not to blame."""
    print(message, file=sys.stderr)
    sys.exit(2)


def failure_of(talk: Callable[[Server], None]) -> str:
    with Server() as server:
        try:
            talk(server)
            return ""
        except AssertionError as error:
            failure = str(error)
        except OSError:
            failure = "the server broke off a connection, or stopped reading from it"
    return f"{failure}\n{LOG.read_text(errors='replace')[-1000:]}".strip()


def main() -> None:
    with socket.socket() as probe:
        if probe.connect_ex(ADDRESS) == 0:
            fault(f"Port {ADDRESS[1]} is in use. If your own server is still running, stop it.")
    build = subprocess.run(["grade-run", "--", *BUILD.split()], stdout=subprocess.PIPE,
                           stderr=subprocess.STDOUT, errors="replace")
    if build.returncode in (125, 127):
        fault(build.stdout)
    checks = Checks()
    if build.returncode:
        checks.zero(sum(check[0] for check in CHECKS), "The server compiles", build.stdout)
        return
    obstacle = ""
    for points, name, talk in CHECKS:
        failure = obstacle or failure_of(talk)
        checks.that(not failure, points, name, failure)
        # Each later check would only wait for the same answer.
        if failure and talk in (alone, pair):
            obstacle = obstacle or f'not tried until "{name}" passes'


main()

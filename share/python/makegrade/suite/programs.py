"""Runs the programs that tests start under grade-run, as student code."""
from __future__ import annotations

import errno
import json
import os
import shutil
import subprocess
import sys
from typing import Any, Mapping, NoReturn, Sequence

from ..failures import blame, stop
from ..process import interpreter_reads
from ..work import WORK
from . import paths

_IN_FOLDER = ("/bin/sh", "-c", 'cd "$0" && exec "$@"')


class Programs:
    def __init__(self, timeout: float, only_lists: bool = False) -> None:
        """While the tests are only listed, each program does nothing, and succeeds."""
        self.endings: list[str] = []  # Of those that crashed or passed a limit.
        self.started = 0
        self._timeout = timeout
        self._only_lists = only_lists
        runner = "true" if only_lists else "grade-run"
        self._runner = shutil.which(runner) or stop(f"{runner} is not on PATH")
        self._environment = dict(os.environ)
        self._running: dict[subprocess.Popen[Any], int] = {}  # The pipe of each one's status.

    def install(self) -> None:
        """The other ways, such as os.popen, os.spawnv, asyncio's and pexpect's, end in these."""
        popen: Any = subprocess.Popen
        self._start, self._reap = popen._execute_child, popen._handle_exitstatus
        self._execve, self._posix_spawnp = os.execve, os.posix_spawnp
        popen._execute_child = lambda *args: self._start_child(*args)
        popen._handle_exitstatus = lambda *args, **keywords: self._reap_child(*args, **keywords)
        replacements = {"system": self._system, "execv": self._exec, "execve": self._exec,
                        "posix_spawn": self._spawn, "posix_spawnp": self._spawn}
        vars(os).update(replacements)

    def end_all(self) -> None:
        for child in list(self._running):
            child.terminate()
            child.wait()

    def _command(self, program: Any, argv: Sequence[Any], folder: Any,
                 environment: Mapping[Any, Any] | None, *options: str) -> list[str]:
        """Of the environment, student code gets only what the test has changed."""
        self.started += 1
        if self._only_lists:
            return [self._runner]
        variables = {os.fsdecode(name): os.fsdecode(value) for name, value in
                     (os.environ if environment is None else environment).items()}
        changed = [f"{name}={value}" for name, value in variables.items()
                   if self._environment.get(name) != value and name != "PYTEST_CURRENT_TEST"]
        start = paths.students_folder(os.path.abspath(paths.place(folder or ".")))
        words = [paths.in_work(os.fsdecode(word)) for word in (program, *argv[1:])]
        _require(words[0], start, variables.get("PATH"))
        if words[0] == shutil.which(os.path.basename(words[0])) != sys.executable:
            words[0] = os.path.basename(words[0])  # pexpect found it on the checker's PATH.
        if changed:
            words = ["env", *map(paths.in_work, changed), *words]
        if start != WORK:
            words = [*_IN_FOLDER, start, *words]
        return [self._runner, "--timeout", f"{self._timeout:f}", *interpreter_reads(), *options,
                "--", *words]

    def _start_child(self, child: subprocess.Popen[Any], args: Any, executable: Any,
                     preexec_fn: Any, close_fds: bool, pass_fds: Any, cwd: Any, env: Any,
                     startupinfo: Any, creationflags: int, shell: bool, *rest: Any) -> None:
        argv = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
        if shell:
            argv = ["/bin/sh", "-c", *argv]
        reader, writer = os.pipe()
        try:
            command = self._command(executable or argv[0], argv, cwd, env, "--status", str(writer))
            self._start(child, command, None, preexec_fn, True, (*pass_fds, writer), WORK,
                        self._environment, startupinfo, creationflags, False, *rest)
        except BaseException:
            os.close(reader)
            raise
        finally:
            os.close(writer)
        os.set_blocking(reader, False)
        self._running[child] = reader

    def _reap_child(self, child: subprocess.Popen[Any], *args: Any, **keywords: Any) -> None:
        """Gives the program's own return code, which is negative if a signal ended it."""
        self._reap(child, *args, **keywords)
        if child not in self._running:
            return
        with open(self._running.pop(child), "rb", buffering=0) as pipe:
            status = json.loads(pipe.read() or "{}")
        if status.get("launched") is False:
            stop(f"grade-run could not run a test's program: {status['ending']}")
        if status.get("exited") is False:
            self.endings.append(status["ending"])
            code = status["status"]
            child.returncode = 128 - code if code > 128 else -9 if code == 124 else code

    def _system(self, command: Any) -> int:
        sys.stdout.flush()
        code = subprocess.call(command, shell=True)
        return code << 8 if code >= 0 else -code

    def _exec(self, program: Any, argv: Any, environment: Any = None) -> NoReturn:
        self._execve(self._runner, self._command(program, argv, None, environment),
                     self._environment)

    def _spawn(self, program: Any, argv: Any, environment: Any, **options: Any) -> int:
        if program != "grade-run":  # As student() starts it.
            argv, environment = self._command(program, argv, None, environment), self._environment
        return self._posix_spawnp(self._runner, argv, environment, **options)


def _require(program: str, folder: str, search: str | None) -> None:
    """Raises what starting it would have, which a test may be ready for."""
    if os.path.exists(os.path.join(folder, program)) if "/" in program else \
            shutil.which(program, path=search):
        return
    error = FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), program)
    if "/" in program:
        raise blame(error, f"there is no program {os.path.relpath(program)}")
    raise MissingTool(*error.args, program)


class MissingTool(FileNotFoundError):
    """The machine's fault, unless the test catches it."""

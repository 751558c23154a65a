"""An IPython kernel inside the worker, with jupyter_client's manager and client beside it.

Cells and the checker's calls then run in one thread, on the same objects, and under the same
limits. No port is opened, and the checker reads nothing but the worker's replies.
"""
from __future__ import annotations

import os
import sys
from typing import Any, Callable

from .. import worker
from ..traits import packaged_class
from ..work import WORK, library
from .outputs import Outputs
from .watchdog import Watchdog

_FOLDERS = ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "MPLCONFIGDIR")
# Only an editor's debugger and completion use these, and they are slow to import.
_UNUSED = ("debugpy", "jedi")


def _let_cells_await(kernel: Any) -> None:
    """In such a cell, ipykernel 7 asks about a thread that only a server's kernel has."""
    execute = kernel.do_execute

    async def do_execute(*args: object, **keywords: object) -> object:
        kernel.shell_channel_thread = library("types").SimpleNamespace(parent_thread=None)
        try:
            return await execute(*args, **keywords)
        finally:
            kernel.shell_channel_thread = None

    kernel.do_execute = do_execute


class _Kernel:
    def __init__(self, scratch: str) -> None:
        os.environ.update(dict.fromkeys(_FOLDERS, scratch),
                          MPLBACKEND="module://matplotlib_inline.backend_inline")
        unused: Any = dict.fromkeys(set(_UNUSED) - set(sys.modules))
        sys.modules.update(unused)
        settings = library("traitlets.config").Config(
            HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
        manager = library("ipykernel.inprocess").InProcessKernelManager(config=settings)
        manager.start_kernel()
        _let_cells_await(manager.kernel)
        for name in unused:
            del sys.modules[name]
        self.shell, self.client, self.outputs = manager.kernel.shell, manager.client(), Outputs()
        self.client.start_channels()
        self.client.iopub_channel.call_handlers = self.outputs.hear

    def enter(self, module: Any) -> None:
        """Each notebook has variables of its own."""
        if self.shell.user_module is not module:
            self.shell.user_module, self.shell.user_ns = self.shell.prepare_user_module(module)
            self.shell.ns_table.update(user_global=vars(module), user_local=vars(module))
            self.shell.init_user_ns()
        sys.modules["__main__"] = module


_kernels: list[_Kernel] = []  # IPython allows one.
_watchdog = Watchdog()
_set_aside: dict[str, dict[str, object]] = {}  # The variable of each name, if there was one.


class Worker(worker.Worker):
    """What the worker becomes."""

    def _run(self, function: Callable[..., object], operands: tuple[object, ...],
             names: tuple[str, ...]) -> object:
        with _watchdog:
            return super()._run(function, operands, names)

    def _traits(self, value: object) -> str:
        """Also its classes that packages define, for isinstance(ax, Axes) in a test."""
        names = (f"{cls.__module__}:{cls.__name__}" for cls in type(value).__mro__)
        return f"{super()._traits(value)} {','.join(filter(packaged_class, names))}"


def new_notebook(scratch: str | None) -> object:
    """The module that will hold its variables. scratch stands in for the user's own settings."""
    _kernels[:] = _kernels or [_Kernel(scratch or library("tempfile").mkdtemp())]
    module = type(sys)("__main__")
    _kernels[0].enter(module)
    return module


def allow(seconds: float) -> str:
    """Sets the limit of the calls to come, and says why any was interrupted under the last one."""
    overrun, _watchdog.overrun = _watchdog.overrun, ""
    _watchdog.seconds = seconds
    return overrun


def replace(module: object, name: str, value: object) -> None:
    """Until put_back(). What it replaces need not be something that could go to the checker."""
    _set_aside[name] = {name: vars(module)[name]} if name in vars(module) else {}
    setattr(module, name, value)


def put_back(module: object, name: str) -> None:
    if name in _set_aside:  # A new kernel has not.
        vars(module).pop(name, None)
        vars(module).update(_set_aside.pop(name))


def run_cell(_: str, module: object, place: str, source: str) -> tuple[object, str]:
    """Its outputs, and what it raised. The first operand names the notebook for the session."""
    kernel = _kernels[0]
    kernel.enter(module)
    os.environ["IPYKERNEL_CELL_NAME"] = f"{WORK}/{place}"
    kernel.shell.last_execution_result = None
    kernel.client.execute(source, allow_stdin=False)
    kernel.client.get_shell_msg()
    result: Any = kernel.shell.last_execution_result
    error = result and (result.error_before_exec or result.error_in_exec)
    if type(error).__name__ == "StdinNotImplementedError":
        error = EOFError("EOF when reading a line").with_traceback(error.__traceback__)
    return kernel.outputs.take(), "" if error is None else worker.explain(error)

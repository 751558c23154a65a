import os
import sys
from pathlib import Path

assert f"Pid:\t{os.getpid()}\n" in Path("/proc/self/status").read_text()
assert "[stack]" in Path(f"/proc/{os.getpid()}/maps").read_text()
assert os.path.samefile("/proc/self/exe", sys.executable) and "1" in os.listdir("/proc/self/fd")
assert "MemTotal" in Path("/proc/meminfo").read_text() and Path("/proc/cpuinfo").read_text()
print("ok")

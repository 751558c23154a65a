import getpass
import os
import platform
import socket

assert socket.getservbyname("http") == 80 and socket.getprotobyname("tcp") == 6
assert platform.freedesktop_os_release()["ID"]
assert getpass.getuser() and os.access(os.path.expanduser("~"), os.W_OK)
print("ok")

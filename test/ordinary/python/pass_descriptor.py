import os
import socket

left, right = socket.socketpair()
reader, writer = os.pipe()
socket.send_fds(left, [b"take this"], [writer])
_, (received,), _, _ = socket.recv_fds(right, 16, 1)
os.write(received, b"passed")
assert os.read(reader, 16) == b"passed"
print("ok")

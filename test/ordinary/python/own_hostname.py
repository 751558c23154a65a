import socket

server = socket.create_server((socket.gethostname(), 0))
client = socket.create_connection((socket.gethostname(), server.getsockname()[1]), timeout=5)
client.sendall(b"hello")
assert server.accept()[0].recv(5) == b"hello"
print("ok")

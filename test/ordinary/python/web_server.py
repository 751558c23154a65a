import http.client
import http.server
import threading

server = http.server.HTTPServer(("localhost", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.handle_request).start()
client = http.client.HTTPConnection("localhost", server.server_port)
client.request("GET", "/python/web_server.py")
assert client.getresponse().read().startswith(b"import")
print("ok")

const http = require("http");

const server = http.createServer((request, response) => response.end("ok\n"));
server.listen(0, () => {
  const place = { host: "localhost", family: 4, port: server.address().port, agent: false };
  http.get(place, (response) => {
    response.pipe(process.stdout);
    server.close();
  });
});

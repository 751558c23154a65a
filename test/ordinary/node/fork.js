const { fork } = require("child_process");

if (process.send) process.send("ok", () => process.disconnect());
else fork(__filename).on("message", (message) => console.log(message));

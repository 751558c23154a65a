const fs = require("fs");
const os = require("os");

const folder = fs.mkdtempSync(`${os.tmpdir()}/${os.userInfo().username}-`);
const watcher = fs.watch(folder, () => {
  watcher.close();
  fs.rmSync(folder, { recursive: true });
  console.log("ok");
});
fs.mkdirSync(`${folder}/new`);

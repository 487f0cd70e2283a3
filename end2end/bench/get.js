// The baseline for `triplet get host,path`. It leaves the path encoded, which is less work.
const { createReadStream, writeSync } = require("node:fs");

(async () => {
  let rest = "";
  for await (const chunk of createReadStream(process.argv[2], { encoding: "utf8", highWaterMark: 1 << 18 })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    let rows = "";
    for (const line of lines) {
      const url = URL.parse(line);
      if (url) rows += `${url.hostname}\t${url.pathname}\n`;
    }
    writeSync(1, rows);
  }
})();

// The baseline for `triplet inspect --json`: each line's parts and parameters, as JSON.
const fs = require("node:fs");
const lines = fs.readFileSync(process.argv[2], "utf8").split("\n").filter(Boolean);
const describe = (/** @type {string} */ line) => {
  const url = URL.parse(line);
  if (!url) return "null";
  const { href, protocol, username, password, hostname, port, pathname, search, hash } = url;
  const parameters = [...url.searchParams];
  return JSON.stringify({ href, protocol, username, password, hostname, port, pathname, search, hash, parameters });
};
fs.writeFileSync(1, lines.map(describe).join("\n"));

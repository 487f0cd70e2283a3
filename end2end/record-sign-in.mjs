// Signs in to a small site on loopback, and saves Chromium's traffic as a HAR file. Prints the secrets that it planted.
// Arguments: Chromium's path, and the file to write.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const [password, session, csrf, code, token, key] = Array.from({ length: 6 }, () => randomBytes(12).toString("hex"));
const html = { "Content-Type": "text/html" };

await using server = createServer((request, response) => {
  switch (request.url?.split("?")[0]) {
    case "/":
      response.writeHead(200, html);
      return response.end(`<form method="post" action="/login"><input type="hidden" name="csrf_token" value="${csrf}">
        <input name="user" value="pat"><input type="password" name="password"><button>Sign in</button></form>`);
    case "/login":
      response.writeHead(302, { Location: `/callback?code=${code}&state=home`, "Set-Cookie": `sid=${session}; HttpOnly` });
      return response.end();
    case "/token":
      response.writeHead(200, { "Content-Type": "application/json" });
      return response.end(JSON.stringify({ access_token: token, expires_in: 3600 }));
    default:
      response.writeHead(200, html);
      return response.end("<p>Welcome</p>");
  }
});

await once(server.listen(0, "127.0.0.1"), "listening");
const [executablePath, path] = process.argv.slice(2);
await using browser = await chromium.launch({ executablePath, args: ["--no-proxy-server"] });
await using context = await browser.newContext({ recordHar: { path } });
const page = await context.newPage();
await page.goto(`http://127.0.0.1:${/** @type {{ port: number }} */ (server.address()).port}/`);
await page.fill("[name=password]", password);
await page.click("button");
await page.waitForURL("**/callback*");
await page.evaluate(async ({ code, key }) => {
  const answer = await fetch("/token", { method: "POST", body: JSON.stringify({ grant_type: "authorization_code", code }) });
  const headers = { Authorization: `Bearer ${(await answer.json()).access_token}`, "X-Api-Key": key };
  await (await fetch("/me", { headers })).text();
}, { code, key });
console.log(JSON.stringify([password, session, csrf, code, token, key]));

// Serves a page of this folder on loopback, and opens it in Chromium.

import { spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const LIMIT_MS = 600_000;

// The page finds each of `folders` under its name, and `data` as JSON at /data. What it posts to
// /picture/NAME goes to `save`, and all else is printed. The process ends when it posts to /done or /failed.
export async function show({ page, folders, data, flags, save }) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "three-"));
  process.on("exit", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 9 }));
  const served = { page: import.meta.dirname, ...folders };
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url, "http://localhost");
    const [, folder, ...rest] = decodeURIComponent(url.pathname).split("/");
    const file = folder in served && !rest.includes("..") ? path.join(served[folder], ...rest) : "";
    if (request.method === "POST") {
      const body = Buffer.concat(await request.toArray());
      if (folder === "picture") save(rest.at(-1), body);
      else console.log(body.toString());
      if (folder === "done" || folder === "failed") end(folder === "done" ? 0 : 1);
    } else if (folder === "data") {
      response.write(JSON.stringify(data));
    } else if (fs.existsSync(file)) {
      response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
      response.write(fs.readFileSync(file));
    } else {
      response.statusCode = 404;
    }
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

  const browser = spawn("chromium", [
    ...flags, "--no-sandbox",
    "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${profile}`, `http://127.0.0.1:${server.address().port}/page/${page}`,
  ], { stdio: "ignore" });
  let status = 1;
  browser.on("exit", () => process.exit(status));
  setTimeout(() => end(1), LIMIT_MS);

  function end(result) {
    status = result;
    browser.kill();
  }
}

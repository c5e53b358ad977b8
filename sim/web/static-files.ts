import { readFileSync, readdirSync, statSync, existsSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join, sep } from "node:path";
import { lookup } from "mrmime";
import { packagePath } from "../../support/package-files.ts";

/** Every file under `folder`, by the path of its URL. */
function readFolder(folder: string): [path: string, bytes: Buffer][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [encodeURI(`/${name.replaceAll(sep, "/")}`), readFileSync(join(folder, name))]);
}

/**
 * Serves a built page. The folder is read once, here, so a request never names a path on disk,
 * and a rebuild cannot hand a browser half of each version. `extra` adds or replaces files.
 */
export function staticFiles(
  page: "simulator" | "console",
  extra: Iterable<readonly [path: string, bytes: Buffer]> = [],
): RequestListener {
  const folder = packagePath("dist", "web", page);
  if (!existsSync(folder)) throw new Error("the page is not built. Run `npm run build` first.");
  const files = new Map([...readFolder(folder), ...extra]);
  return (request, response) => {
    const path = (request.url ?? "/").split("?")[0].replace(/\/$/, "/index.html");
    const file = files.get(path);
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { Allow: "GET, HEAD" }).end();
    } else if (!file) {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    } else {
      const type = lookup(path) ?? "application/octet-stream";
      response.writeHead(200, {
        "Content-Type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
        "Content-Length": file.length,
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
      });
      response.end(file);
    }
  };
}

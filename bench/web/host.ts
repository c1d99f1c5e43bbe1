// A static host at the far end of a slow line. Like most, it gzips text and leaves other files alone.
import { readFileSync, readdirSync } from "node:fs";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };
const BYTES_A_MILLISECOND = 9_000_000 / 8 / 1000;
const DELAY = 60;
const PACKET = 16_384;

export const mediaTypeOf = (path: string): string => TYPES[extname(path)] ?? "text/plain";

export interface Served {
  body: Buffer;
  headers: Record<string, string>;
}

export function gzipped(body: Buffer, type: string): Served {
  return { body: gzipSync(body, { level: 9 }), headers: { "content-type": type, "content-encoding": "gzip" } };
}

/** The files of a built site, by name. */
export function filesOf(site: string): Map<string, Served> {
  const served = (name: string): [string, Served] => {
    const body = readFileSync(`${site}/${name}`);
    return [name, name.endsWith(".xz") ? { body, headers: {} } : gzipped(body, mediaTypeOf(name))];
  };
  return new Map(readdirSync(site).filter((name) => extname(name) !== "").map(served));
}

export async function serveSlowly(files: Map<string, Served>): Promise<{ address: string; close(): void }> {
  // All responses share the line, packet by packet.
  let busyUntil = 0;
  const send = async ({ body, headers }: Served, response: ServerResponse): Promise<void> => {
    await sleep(DELAY);
    response.writeHead(200, headers);
    let sentAt = performance.now();
    for (let sent = 0; sent < body.length; sent += PACKET) {
      const packet = body.subarray(sent, sent + PACKET);
      sentAt = busyUntil = Math.max(busyUntil, sentAt) + packet.length / BYTES_A_MILLISECOND;
      await sleep(sentAt - performance.now());
      response.write(packet);
    }
    response.end();
  };
  const server = createServer((request, response) => {
    const file = files.get(new URL(request.url ?? "", "http://host").pathname.slice(1) || "index.html");
    void (file ? send(file, response) : response.writeHead(404).end());
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close().closeAllConnections() };
}

// The text of a share link: raw DEFLATE, then base64url.
import { bytesOfBase64 } from "../../wasm/web/unpack";

export async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Stops as soon as more than `limit` bytes have come out, and gives `undefined`: a short link can unpack to gigabytes. */
export async function unpack(packed: string, limit: number): Promise<string | undefined> {
  const bytes = bytesOfBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  // The decompressor turns a whole chunk into output at once, so the chunks are kept small.
  let sent = 0;
  const input = new ReadableStream<BufferSource>({
    pull: (stream): void => (sent < bytes.length ? stream.enqueue(bytes.subarray(sent, (sent += 1024))) : stream.close()),
  });
  const reader = input.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > limit) return reader.cancel().then(() => undefined);
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

// The wasm travels as xz, which is a quarter smaller than gzip and needs nothing of the host.
import xz from "xz-decompress";

export function bytesOfBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** It unpacks as the bytes come, and has the type that `WebAssembly.compileStreaming` asks for. */
export function unpackingWasm(packed: Response): Response {
  const bytes = packed.body ?? new Blob().stream();
  return new Response(new xz.XzReadableStream(bytes), { headers: { "content-type": "application/wasm" } });
}

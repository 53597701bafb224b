// The compressed files that app/packs.py writes.

const BLOCK = 512;

export async function unpacked(name) {
  const response = await fetch(new URL(`packs/${name}.pack`, import.meta.url));
  if (!response.ok) throw new Error(`${name}.pack: ${response.status}`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

export async function imported(name) {
  const address = URL.createObjectURL(new Blob([await unpacked(name)], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

export function writeFile(files, path, bytes) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes, { canOwn: true });
}

/** Write a tar archive into `folder` of Python's `files`. */
export function extract(files, tar, folder) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (start, length) => decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [folder, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const [size, time] = [parseInt(field(124, 12), 8), parseInt(field(136, 12), 8) * 1000];
    writeFile(files, path, tar.subarray(at + BLOCK, at + BLOCK + size));
    files.utime(path, time, time);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

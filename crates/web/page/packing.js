// Bytes as text, for requests; and data as text, for links.

/** @param {Blob} blob */
export async function toBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** JSON, deflated, in the base 64 that suits a link. @param {object} data */
export async function pack(data) {
  const packed = new Blob([JSON.stringify(data)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = await toBase64(await new Response(packed).blob());
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export async function unpack(text) {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  } catch {
    throw new Error("This link is damaged, or was cut short.");
  }
}

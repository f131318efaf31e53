/** Reads a module in a browser. */
export async function read(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`tilepath cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}

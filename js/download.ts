/** Fetches a file, or throws an error that names it. */
export async function download(address: string | URL): Promise<Response> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new Error(`Could not load ${address}`, { cause });
  });
  if (!response.ok) throw new Error(`Could not load ${address}: HTTP ${response.status}`);
  return response;
}

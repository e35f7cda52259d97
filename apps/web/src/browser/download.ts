import { checkFile, damaged, type Manifest, MANIFEST_FILE, parseManifest } from '@birte/onnx/reading';
import { messageOf, UserError } from '@birte/platform';
import type { Progress } from './messages.ts';

export interface Downloaded {
  manifest: Manifest;
  files: Map<string, Uint8Array<ArrayBuffer>>;
}

async function fetchFile<Content>(
  url: URL,
  cache: 'default' | 'no-cache',
  read: (response: Response) => Promise<Content>,
): Promise<Content> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // A single-page app's server gives its page for any path that it lacks.
    if (response.headers.get('content-type')?.startsWith('text/html'))
      throw new Error('the server answered with a web page');
    return await read(response);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot fetch ${url.href.split('?')[0]}: ${messageOf(error)}. Give the URL of a folder that \`birte export\` wrote. Another origin must allow it with CORS.`,
    );
  }
}

/** Fetches an export's files, and checks each against its checksum. */
export async function download(
  folder: string,
  onProgress: (progress: Progress) => void,
): Promise<Downloaded> {
  if (!crypto.subtle)
    throw new UserError(
      'birte checks its downloads, which a browser allows only under https or on localhost.',
    );
  const text = await fetchFile(new URL(MANIFEST_FILE, folder), 'no-cache', (response) => response.text());
  const manifest = parseManifest(text, folder);
  const total = Object.values(manifest.files).reduce((sum, { bytes }) => sum + bytes, 0);
  let loaded = 0;
  onProgress({ loaded, total });

  async function receive(name: string, { body }: Response): Promise<Uint8Array<ArrayBuffer>> {
    const content = new Uint8Array(manifest.files[name].bytes);
    const reader = body!.getReader();
    let bytes = 0;
    for (let part; !(part = await reader.read()).done; bytes += part.value.length) {
      if (bytes + part.value.length > content.length)
        throw damaged(folder, `${name} has more than the ${content.length} bytes that it should`);
      content.set(part.value, bytes);
      onProgress({ loaded: (loaded += part.value.length), total });
    }
    const sha256 = new Uint8Array(await crypto.subtle.digest('SHA-256', content)).toHex();
    checkFile(manifest, name, { bytes, sha256 }, folder);
    return content;
  }

  const files = Object.entries(manifest.files).map(async ([name, { sha256 }]) => {
    // With the checksum in its URL, no cache can answer with the file of an earlier export.
    const url = new URL(`${name}?${sha256.slice(0, 16)}`, folder);
    return [name, await fetchFile(url, 'default', (response) => receive(name, response))] as const;
  });
  return { manifest, files: new Map(await Promise.all(files)) };
}

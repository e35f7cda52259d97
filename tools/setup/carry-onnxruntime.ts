// ONNX Runtime for Node goes inside the package. As a dependency, its install script would fetch the CUDA
// libraries on Linux, and fail the whole install where it cannot. Its builds for processors need no script.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..', '..');

/** Source maps, types, and a second copy of the library for macOS. */
const UNUSED = /(\.map|\.d\.ts|libonnxruntime\.\d+\.\d+\.\d+\.dylib)$/;

export function carryOnnxRuntime(dist: string): void {
  for (const [name, ...folders] of [
    ['onnxruntime-node', 'dist', 'bin'],
    ['onnxruntime-common', 'dist'],
  ]) {
    const [from, to] = [join(root, 'node_modules', name), join(dist, 'node_modules', name)];
    for (const folder of folders)
      cpSync(join(from, folder), join(to, folder), { recursive: true, filter: (file) => !UNUSED.test(file) });
    const { version, license, author, type, main, exports } = JSON.parse(
      readFileSync(join(from, 'package.json'), 'utf8'),
    );
    writeFileSync(
      join(to, 'package.json'),
      JSON.stringify({ name, version, license, author, type, main, exports }),
    );
    // Its licence is MIT, as ours is, and its packages leave the text out.
    const licence = readFileSync(join(root, 'LICENSE'), 'utf8');
    writeFileSync(
      join(to, 'LICENSE'),
      licence.replace(/^Copyright .*/m, 'Copyright (c) Microsoft Corporation'),
    );
  }
}

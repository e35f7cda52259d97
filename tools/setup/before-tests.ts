import { execFileSync } from 'node:child_process';

/** Installs the native parts once, before the test files start side by side. */
export default function setup(): void {
  execFileSync(process.execPath, ['bin/birte.js', 'doctor', '--install'], { stdio: 'inherit' });
}

#!/usr/bin/env node
import { existsSync } from 'node:fs';

// A checkout has the builder and runs its current sources. An installed package has only dist/.
const builder = new URL('../tools/setup/build.js', import.meta.url);
if (existsSync(builder)) await (await import(builder.href)).buildIfStale();
await import('../dist/cli.js');

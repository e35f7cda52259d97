#!/usr/bin/env node
import { locate } from './locate.js';

await import(locate('apps/cli/src/cli.entry.ts', 'cli.entry.js'));

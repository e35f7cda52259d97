// npm's `prepare` step, for a tarball or an install from a git URL.
// npm also runs it for `npm ci` and for every `npx birte` in a checkout, which need no build.
if (!['ci', 'exec'].includes(process.env.npm_command ?? '')) await import('./build.ts');

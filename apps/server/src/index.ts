export { checkExposure } from './access.ts';
export { startServer } from './server.ts';

export { checkExposure } from './access';
export { startServer } from './server';

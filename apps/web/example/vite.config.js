// Vite's dev server would move birte/web away from its worker and binaries.
export default { optimizeDeps: { exclude: ['birte'] } };

import { defineConfig } from "vite";

export default defineConfig({
  // The server may stand under any sub-path.
  base: "./",
  build: {
    emptyOutDir: true,
    // The Content-Security-Policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});

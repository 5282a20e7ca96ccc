import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The font's licence must go wherever the font does, and Vite lists only those of scripts. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync("node_modules/@fontsource-variable/baloo-2/LICENSE");
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

export default defineConfig({
  // The server may be mounted under any sub-path.
  base: "./",
  plugins: [fontLicence],
  build: {
    // The oldest browsers that docs/playing.md promises. biome.json keeps the CSS within them.
    target: ["chrome111", "firefox115", "safari16.4", "ios16.4"],
    license: { fileName: "licences.txt" },
    emptyOutDir: true,
    // The Content-Security-Policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});

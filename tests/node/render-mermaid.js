// Renders Mermaid files at Mermaid's default limits, each to FILE.svg.
//
//     node render-mermaid.js FILE...
import { readFileSync, writeFileSync } from "node:fs";
import mermaid from "mermaid";

for (const name of process.argv.slice(2)) {
  try {
    const { svg } = await mermaid.render("diagram", readFileSync(name, "utf8"));
    writeFileSync(`${name}.svg`, svg);
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}

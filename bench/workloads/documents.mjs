// Node workload: builds, serialises, compresses and parses documents.
import { deflateSync } from "node:zlib";

let total = 0;
for (let round = 0; round < 60; round++) {
  const rows = Array.from({ length: 20000 }, (_, id) => ({ id, name: `row ${id * round}` }));
  rows.sort((a, b) => a.name.localeCompare(b.name));
  const text = JSON.stringify(rows);
  total += deflateSync(text).length + JSON.parse(text).length;
}
console.log(total);

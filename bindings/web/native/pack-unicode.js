// Rewrites utf8proc_data.c so that it compresses to under half the size: node pack-unicode.js FILE
//
// Each table is stored by columns, as differences, with the low bytes apart from the high ones, and
// is put back when the module starts. The case mappings, which the library never uses, are dropped.
// The bits are inverted, since wasm-opt cuts out runs of zeros, in a way that compresses badly.
import { readFileSync } from 'node:fs';

const CASE_COLUMNS = [5, 6, 7, 8];

function toRows(type, body) {
  const cells = (text) => text.match(/\w+/g);
  if (type !== 'utf8proc_property_t') return cells(body).map((cell) => [cell]);
  return body
    .match(/{.*?}/g)
    .map((row) => cells(row).map((cell, i) => (CASE_COLUMNS.includes(i) ? 'UINT16_MAX' : cell)));
}

function pack(type, name, rows) {
  const columns = rows[0].map((_, column) => column);
  const steps = columns.flatMap((column) =>
    rows.map((row, i) => `(uint16_t)~(${row[column]} - ${rows[i - 1]?.[column] ?? 0})`),
  );
  const shape = `[${columns.length}][${rows.length}]`;
  return `
#pragma clang diagnostic ignored "-Wmissing-braces"
static ${type} ${name}[${rows.length}];
static const uint8_t ${name}_low${shape} = {${steps.map((step) => `${step} & 255`).join(',\n')}};
static const uint8_t ${name}_high${shape} = {${steps.map((step) => `${step} >> 8`).join(',\n')}};

__attribute__((constructor)) static void unpack_${name}(void) {
    uint16_t row[${columns.length}] = {0};
    for (int i = 0; i < ${rows.length}; i++) {
        for (int column = 0; column < ${columns.length}; column++) {
            row[column] += ~(${name}_low[column][i] | ${name}_high[column][i] << 8);
        }
        ${name}[i] = (${type}){${columns.map((column) => `row[${column}]`).join(', ')}};
    }
}`;
}

const source = readFileSync(process.argv[2], 'utf8');
for (const [, type, name, body] of source.matchAll(/static const (\w+) (\w+)\[\] = {(.*?)};/gs)) {
  console.log(pack(type, name, toRows(type, body)));
}

import { cpus } from 'node:os';
import { runCommand } from '../../capture/lib/command.js';
import { align } from '../../capture/report/table.js';
import { InputError } from '../../web/replay/json-file.js';
import { unknownName } from '../../web/replay/typed-text.js';
import { SUITES } from './suites.js';
import type { Cell, Table } from './timing.js';

const NAMES = [...Object.keys(SUITES), 'drawing'];

function formatCell(cell: Cell | undefined): string {
  if (typeof cell !== 'number' || Number.isInteger(cell)) return String(cell ?? '');
  return Math.abs(cell) >= 100 ? cell.toFixed(0) : cell.toPrecision(3);
}

function formatTable({ title, rows }: Table): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return `${title}\n${align([columns, ...rows.map((row) => columns.map((name) => formatCell(row[name])))])}\n`;
}

async function* runInNode(names: readonly string[]): AsyncGenerator<Table> {
  for (const name of names) yield await SUITES[name as keyof typeof SUITES]();
}

await runCommand({
  name: 'bench',
  summary: 'Times the solver beside its peers. Run nothing else meanwhile.',
  flags: {
    only: { value: 'A,B', help: `Any of: ${NAMES.join(', ')}. The last needs --browser.` },
    browser: { help: 'Run in Chromium. Default: in Node.' },
    json: { help: 'Print JSON, and nothing else, on standard output.' },
  },
  async run({ only, browser, json }) {
    const available = browser ? NAMES : Object.keys(SUITES);
    const names = only?.split(',') ?? available;
    const unknown = names.find((name) => !available.includes(name));
    if (unknown === 'drawing') throw new InputError('drawing needs --browser.');
    if (unknown !== undefined)
      throw new InputError(unknownName('suite', unknown, available, 'The benchmark'));

    const machine = {
      processor: cpus()[0]?.model,
      runtime: browser ? 'Chromium' : `Node ${process.version}`,
    };
    console.error(`${machine.processor}, ${machine.runtime}\n`);
    const suites: Record<string, Table> = {};
    const run = browser ? (await import('./in-browser.js')).runInBrowser : runInNode;
    for await (const table of run(names)) {
      suites[names[Object.keys(suites).length] ?? ''] = table;
      (json ? console.error : console.log)(formatTable(table));
    }
    // Jolt keeps idle workers, which would hold the process open.
    process.stdout.write(json ? `${JSON.stringify({ ...machine, suites })}\n` : '', () =>
      process.exit(0),
    );
  },
});
